import pytest

from meisho.glossary.entries import Entry
from meisho.glossary.matching import Glossary

TERMS = """
京都 金 本願寺 伏見 伏見稲荷大社 清水 仁和寺 渡月橋
喫茶あおい 宝ヶ池 龍安寺 JR奈良線 料金 クスノキ 京談（きょうだん）
"""
GLOSSARY = Glossary(Entry(term, "English") for term in TERMS.split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("伏見稲荷大社は伏見にある", ["伏見稲荷大社", "伏見"]),
        ("東京都から来る", []),
        ("金曜日の料金", ["料金"]),
        ("金を塗る", ["金"]),
        ("西本願寺の門", []),
        ("京都の東本願寺", ["京都"]),
        ("清水寺の舞台", []),
        ("京都駅と京都市内", ["京都", "京都"]),
        ("仁和寺前で降りる", ["仁和寺"]),
        ("今仁和寺にいる", ["仁和寺"]),
        ("喫茶あおいで休む", ["喫茶あおい"]),
        ("宝ケ池と竜安寺", ["宝ケ池", "竜安寺"]),
        ("ＪＲ　奈良線に乗る", ["ＪＲ　奈良線"]),
        ("仁和寺（にんなじ）へ", ["仁和寺（にんなじ）"]),
        ("渡月（とげつ）橋を渡る", ["渡月（とげつ）橋"]),
        ("料金（こども）", ["料金"]),
        ("楠（クスノキ）の木", ["クスノキ"]),
        ("古くは京談（きょうだん）とも。", ["京談（きょうだん）"]),
        ("\x00🌸 仁和寺", ["仁和寺"]),
    ],
)
def test_terms_are_found_as_typed(text, expected):
    assert [match.span.of(text) for match in GLOSSARY.find(text)] == expected


def test_a_term_inside_another_name_is_reported_but_not_applied():
    assert [(match.entry.source, match.inside) for match in GLOSSARY.survey("西本願寺")] == [
        ("本願寺", "西本願寺")
    ]


def test_the_earlier_entry_wins_unless_a_later_one_has_the_exact_spelling():
    glossary = Glossary([Entry("斉藤", "Saito"), Entry("斉藤", "Saitou"), Entry("齊藤", "Saitoh")])
    assert [match.entry.target for match in glossary.find("斉藤と齊藤")] == ["Saito", "Saitoh"]


@pytest.mark.parametrize(
    ("term", "text", "found"),
    [
        ("霞ヶ関", "霞が関から乗る", ["霞が関"]),
        ("自由が丘", "自由ヶ丘の店", ["自由ヶ丘"]),
        ("一の谷", "一ノ谷の戦い", ["一ノ谷"]),
        ("御朱印", "ご朱印を頂く", ["ご朱印"]),
        ("お守り", "御守りを買う", ["御守り"]),
        ("灯籠", "灯篭がある", ["灯篭"]),
        ("木ノ下", "木の下で休む", []),
        ("御手洗", "お手洗はこちら", []),
    ],
)
def test_a_term_finds_its_other_spellings_but_not_a_phrase_that_sounds_like_it(term, text, found):
    assert [match.span.of(text) for match in Glossary([Entry(term, "X")]).find(text)] == found
