"""What is written by rule. No model is needed, and the judge must accept every line."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from meisho.checks.checker import Checker
from meisho.checks.source import Source
from meisho.drafting.joining import join_drafts
from meisho.drafting.labels import labels_by_section, sections_of
from meisho.drafting.rule_drafts import lay_out
from meisho.glossary.entries import Entry
from meisho.glossary.matching import Glossary

TERMS = {"本館": "Honkan Hall", "清水寺": "Kiyomizudera Temple", "奈良": "Nará", "湯葉": "yuba"}
CHECKER = Checker(Glossary(Entry(*pair) for pair in TERMS.items()))


def by_rule(japanese, checker=CHECKER):
    """None if a model would have to read any of it."""
    parts = lay_out(checker.read(japanese))
    return None if any(isinstance(part, Source) for _span, part in parts) else join_drafts(japanese, parts)


WRITTEN = """
休 館 日　月 曜 日 → Closed on Mondays
お 問 い 合 わ せ → Inquiries
コ－ヒ－　450円 → Coffee 450 yen
ＴＥＬ　０７５－０００－０１２３ → TEL 075-000-0123
ＡＢＣ－１２３ → ABC-123
㈪～㈮ → Monday–Friday
当店のうどんは、えびと卵を使用しています。 → The udon noodles contain shrimp and eggs.
原材料：寒天、小豆 → Ingredients: agar and red beans
電話（　）　　－ → Phone (  ) ____-____
月水金は午前中のみ営業 → Open in the morning only on Mondays, Wednesdays and Fridays
5月は19時まで、その他の月は17時まで開館 → Open until 19:00 in May and until 17:00 during the rest of the year
祝日は休まず営業します。 → Open as usual on public holidays.
一部に小麦・卵を含む → Some ingredients contain wheat and eggs
火水金 → Tuesday, Wednesday, Friday
4・5・10・11月は無休 → Open daily in April, May, October and November
定休日は毎週水曜日と第3木曜日です。 → Closed on Wednesdays and the 3rd Thursday.
2月、8月を除く第3日曜に開催します。 → Held on the 3rd Sunday, except in February and August.
休館日：月曜日（祝日の場合は翌日） → Closed: Mondays (or the next day if it is a public holiday)
月曜日本館は休館です。 → The Honkan Hall is closed on Mondays.
平日は18時まで、土曜は20時まで営業。 → Open until 18:00 on weekdays and until 20:00 on Saturdays.
9:00～17:00（12～2月は16:00まで） → 9:00–17:00 (December–February: until 16:00)
土休日は運休します。 → No service on Saturdays, Sundays and holidays.
チェックインは15時から、チェックアウトは10時です。 → Check-in is from 15:00 and check-out is at 10:00.
男性は3,000円、女性は2,500円です。 → The price is 3,000 yen for men and 2,500 yen for women.
入館料は大人500円、幼児は無料です。 → Admission is 500 yen for adults and free for preschoolers.
雨の日は入園料が1割安くなります。 → Admission is 10% off on rainy days.
小人（6歳～18歳未満）100円 → Children (ages 6–17) 100 yen
大人五〇〇円　小人二五〇円 → Adults: 500 yen / Children: 250 yen
卵・乳・小麦を含みます。 → Contains eggs, milk and wheat.
アレルゲン：えび、かに、そば → Allergens: shrimp, crab and buckwheat
うどん・そば → Udon noodles, Soba noodles
原材料名：小麦粉、湯葉、食塩 → Ingredients: wheat flour, yuba and salt
この料理には豚肉とアルコールを使用していません。 → This dish contains no pork or alcohol.
ペット可 → Pets allowed
ドローン禁止 → No drones
清掃中 → Cleaning in progress
スズメバチに注意！ → Beware of hornets!
庭園以外での撮影は禁止です。 → Photography is prohibited except in the garden.
館内での飲食・喫煙はご遠慮下さいませ。 → No eating, drinking or smoking in the building, please.
ご理解とご協力の程、よろしくお願い申し上げます。 → Thank you for your understanding and cooperation.
1号車から3号車までは自由席です。 → Cars 1 to 3 are non-reserved.
1日フリー乗車券は車内では販売しておりません。 → 1-day passes are not sold on board.
〒604-0000 京都市中京区青葉町1丁目2番3号 → 1-2-3 Aoba-cho, Nakagyo Ward, Kyoto City 604-0000
住所：奈良県奈良市青葉町406-1 → Address: 406-1 Aoba-cho, Nará City, Nará Prefecture
東京都台東区浅草二丁目3-1 青葉ビル3F → 3F Aoba Building, 2-3-1 Asakusa, Taito Ward, Tokyo
広島県廿日市市宮島町99番地の5 → 99-5 Miyajima-cho, Hatsukaichi City, Hiroshima Prefecture
大人（　）名　子供（　）名 → Adults (  ) Children (  )
氏名＿＿＿　年齢（　）歳 → Name ______ Age (  ) years old
申込日　令和　　年　　月　　日 → Application date Year ____ Month ____ Day ____
ア．大人　イ．子供 → a. Adults b. Children
イ．和室　ロ．洋室 → a. Japanese-style room b. Western-style room
天ぷら定食・・・・・・1,200円 → Tempura set meal ... 1,200 yen
お手洗い Toilets → Toilets
Emergency Exit／非常口 → Emergency Exit
足元にご注意ください Please watch your step → Please watch your step
清水寺 Kiyomizu-dera → Kiyomizudera Temple
料金 Fee 500円 → Fee 500 yen
無料 Wi-Fi → Free Wi-Fi
撮影禁止 Photo → No photography Photo
"""


@pytest.mark.parametrize("row", WRITTEN.strip().splitlines(), ids=lambda row: row.partition(" → ")[2][:30])
def test_a_fixed_shape_is_written_by_rule_and_passes_the_checks(row):
    japanese, english = row.split(" → ")
    draft = by_rule(japanese)
    assert draft.after == english
    assert not CHECKER.check(japanese, english).findings
    assert all(term.target_span.of(english) == term.target for term in draft.terms)
    assert len(draft.terms) == len(CHECKER.read(japanese).terms)


@pytest.mark.parametrize(
    "japanese",
    [
        "消費税を含みます。",
        "牛・豚・鶏",
        "ごま豆腐を含みます。",
        "京都市の人口147",
        "市民の森2",
        "撮影禁止ではありません。",
        "月曜日は休館ですか？",
        "私は（　　）に同意します。",
    ],
)
def test_what_only_looks_fixed_is_left_to_the_model(japanese):
    assert by_rule(japanese) is None


def test_the_model_reads_only_the_topic_of_a_timetable():
    parts = lay_out(
        CHECKER.read("展望デッキは4月から10月は21時まで、11月から3月は19時までご利用いただけます。")
    )
    assert [part.text if isinstance(part, Source) else part.after for _span, part in parts] == [
        "展望デッキ",
        ": ",
        "Open until 21:00 from April to October and until 19:00 from November to March.",
    ]


def test_the_model_reads_only_the_name_of_a_dish():
    parts = lay_out(CHECKER.read("季節のおまんじゅうには、卵・乳が含まれます。"))
    assert [part.text for _span, part in parts if isinstance(part, Source)] == ["季節のおまんじゅう"]
    assert parts[-1][1].after == "Contains eggs and milk."


def test_the_glossary_comes_before_a_stock_phrase():
    assert by_rule("撮影禁止", Checker(Glossary([Entry("撮影", "filming")]))) is None


def test_every_stock_phrase_is_found_and_passes_the_checks():
    checker, faults = Checker(), []
    for _section, spellings, _english in sections_of("labels.tsv"):
        for label in spellings.split("|"):
            draft = by_rule(label, checker)
            if found := ["not found"] if draft is None else checker.check(label, draft.after).findings:
                faults.append((label, draft and draft.after, found[0]))
    assert not faults


def test_every_hole_of_a_pattern_can_be_filled():
    rows = list(sections_of("patterns.tsv"))
    of_slots = "term the_term time times date dates month weekday weekdays nth_weekday days_off price percent"
    of_slots += " price_with_payers age age_range people nights count floor"
    of_slots += " duration vehicles car cars pass placeholder"
    known = {*of_slots.split(), "food", "allergen", *labels_by_section(), *(section for section, *_ in rows)}
    for _section, japanese, english in rows:
        holes = re.findall(r"\{(\w+)", japanese)
        assert {hole.rstrip("2") for hole in holes} <= known, japanese
        assert set(re.findall(r"\{(\w+)", english)) <= {*holes, "is", "contains"}, japanese


WORDS = [
    "月曜日",
    "4月",
    "3日",
    "17時",
    "500円",
    "本館",
    "卵",
    "京都市",
    "青葉町",
    "1丁目",
    "Exit",
    "休館",
    "ア．",
]
WORDS += ["は", "まで", "を除く", "を含む", "です", "（　）", "年", "禁止", *"。、・～（） 　：-名1\ufffc"]


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=9))
def test_the_parts_cover_any_text_in_order(words):
    text = "".join(words)
    parts = lay_out(CHECKER.read(text))
    assert "".join(span.of(text) for span, _part in parts) == text
