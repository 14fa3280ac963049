from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from meisho.checks.checker import Checker
from meisho.checks.values import find_in_english
from meisho.english.writing import write_alone
from meisho.facts.reader import find_facts
from meisho.facts.style import Clock, HouseStyle, Yen


def errors(japanese, english):
    return [
        finding for finding in Checker().check(japanese, english).findings if finding.kind == "missing-fact"
    ]


def alone(text, style=None):
    return [write_alone(fact, style or HouseStyle()) for fact in find_facts(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("料金は1億2万円", ["100,020,000 yen"]),
        ("①１，０００円", ["①", "1,000 yen"]),
        ("\\800と千円札", ["800 yen", "1,000 yen"]),
        (
            "大人500円、小・中学生 300円",
            ["Adults: 500 yen", "Elementary and junior high school students: 300 yen"],
        ),
        ("1枚300円、お一人様2,000円、11個500円", ["300 yen each", "2,000 yen per person", "11", "500 yen"]),
        ("約三百五十万人が来る", ["about 3.5 million people"]),
        ("3～5万円", ["30,000–50,000 yen"]),
        ("500～1万円", ["500–10,000 yen"]),
        ("2割引で1時間半", ["20%", "1.5 hours"]),
        ("徒歩十分です。十分に注意", ["10 minutes"]),
        ("平成18年と令和元年とH30年", ["2006", "2019", "2018"]),
        ("慶長8年（1603年）と1937年（昭和12年）9月", ["1603", "September 1937"]),
        ("（１７７４年/安永３年）と（昭和12年／1937年）", ["1774", "1937"]),
        ("慶應三年", ["1867"]),
        ("二〇二七年一二月二五日", ["December 25, 2027"]),
        ("4/1(木)と1/2", ["Thursday, April 1", "1/2"]),
        ("4月1日～10日、2027年5月3日～5日", ["April 1–10", "May 3–5, 2027"]),
        ("4～6月", ["April–June"]),
        ("四月中旬に咲き、十一月末に散る", ["mid-April", "November"]),
        ("3月下旬～4月の上旬、2027年5月初旬", ["late March–early April", "early May 2027"]),
        ("4月上旬～中旬、5月中旬から下旬", ["early to mid-April", "mid- to late May"]),
        ("28系統、3番線、バス4番のりば、2番出口", ["Route 28", "Platform 3", "Platform 4", "Exit 2"]),
        ("市バス26番か5番のバスに乗る", ["No. 26", "No. 5"]),
        ("2系統に分かれ、バスは3系統あり、4系統の写本が残る", ["2", "3", "4"]),
        ("月～金、土日", ["Monday–Friday", "Saturday", "Sunday"]),
        ("午後1時から3時まで", ["1:00 p.m.", "3:00 p.m."]),
        ("午前10時～4時", ["10:00 a.m.–4:00 p.m."]),
        ("9～17時、25:00、夜8時半", ["9:00–17:00", "1:00", "8:30 p.m."]),
        ("詳しくはhttps://example.org/a_1?b=2。", ["https://example.org/a_1?b=2"]),
        ("０７５ー０００ー０１２３まで", ["075-000-0123"]),
        ("A1出口のFree Wi-Fi", ["A1", "Free Wi-Fi"]),
        ("満開👨‍👩‍👧です", ["👨‍👩‍👧"]),
        ("三条の二年坂と千本鳥居、三十三間堂、五重塔、七五三、五月雨", []),
        ("数百人、万一、一人で、一時的、関西一円から、徒歩で十分に、八百万の神、七里の渡し", []),
        ("毎月第2月曜日と5月第1日曜日", ["2nd Monday", "May", "1st Sunday"]),
        ("樹齢1,500年の杉", ["1,500"]),
        ("昭和40年代と昭和60年代", ["1965–1974", "1985–1989"]),
        ("正午～午後2時", ["noon–2:00 p.m."]),
        ("2、3分歩き、1、2階へ", ["2–3 minutes", "1", "2nd floor"]),
        ("昼の部 11:00～ 夜の部 18:00～", ["11:00 onwards", "18:00 onwards"]),
        ("8/13～8/16", ["8/13–8/16"]),
        (
            "大人800円～（税込）、11:30～、4月1日～",
            ["Adults: 800 yen and up", "11:30 onwards", "April 1 onwards"],
        ),
        ("夜間（～21:00）、日の出～17:00、9:00～日没", ["until 21:00", "17:00", "9:00"]),
        ("全長2キロの参道、重さ30キロの石", ["2 km", "30 kg"]),
        ("厚さ2ミリの板、350ミリの缶", ["2 mm", "350 ml"]),
        ("大人一、二〇〇円、全長三・五キロ", ["Adults: 1,200 yen", "3.5 km"]),
        ("三七七六メートル、三・四階、電話〇七五―〇〇〇―〇一二三", ["3776 m", "4th floor", "075-000-0123"]),
        (
            "1月2日（月・休）と5月6日（振休・水）",
            ["Monday, January 2 (public holiday)", "Wednesday, May 6 (public holiday)"],
        ),
        ("5月3日㈷、5/4（祝）", ["May 3 (public holiday)", "May 4 (public holiday)"]),
        ("4・5・10月と3、6～7月", ["April", "May", "October", "March", "June–July"]),
        ("4月3日㈯、4日㈰と5月3～5日", ["Saturday, April 3", "Sunday, April 4", "May 3–5"]),
        ("4月3日から5日まで、6月3日から5日間", ["April 3", "April 5", "June 3", "5 days"]),
        ("平20.4.1、昭35年、昭和35 年頃、最大3年", ["April 1, 2008", "1960", "1960", "3"]),
        ("昭和3年から4年にかけて、平成3～5年、同9年", ["1928", "1929", "1991–1993", "1997"]),
        ("昭和3年から4年かけて", ["1928", "4"]),
        ("令和5年4月1日から6年3月31日まで", ["April 1, 2023", "March 31, 2024"]),
        ("９：００ー１７：００、月ー金", ["9:00–17:00", "Monday–Friday"]),
        ("火水金と土休日", ["Tuesday", "Wednesday", "Friday", "Saturdays, Sundays and holidays"]),
        ("定休日　火・水", ["Tuesday", "Wednesday"]),
        ("月日が流れ、水木しげる、土木の日", []),
        ("第2・第4火曜日と最終日曜日", ["2nd and 4th Tuesdays", "last Sunday"]),
        ("四、五十人が十二、三分で五、六百円", ["40–50 people", "12–13 minutes", "500–600 yen"]),
        ("川が二分され、勝負は五分五分", []),
        ("七分咲き、1日フリー乗車券、1～3号車、101号室", ["70%", "1-day pass", "Cars 1–3", "Room 101"]),
        ("6歳～18歳未満", ["ages 6–17"]),
        ("零下5度、泉温42度、800立方メートル、28m2、30㎥", ["-5°C", "42°C", "800 m³", "28 m²", "30 m³"]),
        ("04996-7-0000、青葉町10番25号、柳井市姫田99-5", ["04996-7-0000", "10-25", "99-5"]),
        ("市内から10-15分", ["10–15 minutes"]),
        ("200坪、四畳半、6尺、3平方キロ", ["200 tsubo", "4.5 tatami mats", "6 shaku", "3 km²"]),
    ],
)
def test_facts_are_worked_out(text, expected):
    assert alone(text) == expected


def test_house_style():
    assert alone("500円 17:00 3時", HouseStyle(Yen.SIGN, Clock.TWELVE)) == ["¥500", "5:00 p.m.", "3:00"]
    assert alone("500円 午後5時", HouseStyle(Yen.CODE, Clock.TWENTY_FOUR)) == ["JPY 500", "17:00"]


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("チェックインは16時、チェックアウトは11時", ["4:00 p.m.", "11:00 a.m."]),
        ("9時に開き、17時に閉まる", ["9:00 a.m.", "5:00 p.m."]),
        ("18時開店、ラストオーダーは9時", ["6:00 p.m.", "9:00"]),
        ("朝食は7時、夕食は6時", ["7:00 a.m.", "6:00"]),
    ],
)
def test_an_hour_is_in_the_morning_only_where_its_sentence_shows_it(text, times):
    assert alone(text, HouseStyle(clock=Clock.TWELVE)) == times


@pytest.mark.parametrize("text", ["平成23年（2012年）", "2月30日", "2027年4月1日（月）"])
def test_a_date_that_contradicts_itself_is_doubted(text):
    assert [fact.doubt for fact in find_facts(text)] == [True]


@pytest.mark.parametrize("text", ["約3キロです", "重い荷物を背負って歩く10キロ", "5ミリ"])
def test_a_clipped_unit_that_nothing_explains_is_doubted(text):
    assert [fact.doubt for fact in find_facts(text)] == [True]


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("600円", "It is ¥600.", "It is 1,600 yen."),
        ("大人600円", "600 yen for an adult", "600 yen for children"),
        ("1,000～2,000円", "from 1,000 to 2,000 yen", "1,000 yen per 2,000 yen"),
        ("350人", "three hundred and fifty people", "three hundred and fifteen people"),
        ("21日間", "twenty-one days", "twenty days"),
        ("3～5万人", "30,000 to 50,000 people", "3 to 50,000 people"),
        ("氷点下5度", "5 degrees below zero", "5 degrees"),
        ("1.5km", "1,500 meters", "1.5 meters"),
        ("3人", "three people", "3 minutes"),
        ("9時半", "half past nine", "nine o'clock"),
        ("3月下旬", "the end of March", "early March"),
        ("4月上旬～中旬", "early to mid-April", "early to late April"),
        ("2027年4月1日", "2027-04-01", "2027-01-04"),
        ("3分の1", "a third", "two thirds"),
        ("145万人", "1,450,000 people", "1450,000 people"),
        ("15分", "a fifteen-minute walk", "15 hours"),
        ("午後3時", "at 15:00", "at 3:00 a.m."),
        ("1月3日", "on 3rd January", "on January 30"),
        ("3階", "the third floor", "three hundred floors"),
        ("月～金", "Monday to Friday", "Monday or Friday"),
        ("2、3分", "two or three minutes", "2 hours or 3 minutes"),
        ("周囲4キロ", "4 kilometers around", "4 kilograms around"),
        ("荷物は20キロまで", "up to 20 kg", "up to 20 km"),
        ("3万坪", "30,000 tsubo", "30,000 square meters"),
        ("26番のバス", "bus 26", "the 26 buses"),
        ("12系統", "Routes 9 and 12", "12 buses"),
        ("夜10時", "at 10:00 at night", "at 10:00 in the morning"),
        ("正午", "at midday", "in the morning"),
        ("第1日曜日", "the first Sunday of the month", "every Sunday"),
        ("第2・第4火曜日", "on the second and fourth Tuesdays", "on the second and third Tuesdays"),
        ("第2月曜日と第4火曜日", "2nd Mon. & 4th Tue.", "4th Mon. & 2nd Tue."),
        ("第3水曜日", "Wednesday of the third week", "three Wednesdays"),
        ("4月3日（土）、4日（日）", "April 3 (Sat) and 4 (Sun)", "April 3 (Sat) and 5 (Sun)"),
        ("4月3日（土）～4日（日）", "Sat 3 to Sun 4 April", "Sat 3 April for four days"),
        ("4・5・10月", "April, May and October", "No. 4, 5 and October"),
        ("土休日", "weekends and holidays", "weekends"),
        ("四、五十人", "forty or fifty people", "four or fifty people"),
        ("五、六百円", "500 or 600 yen", "5 or 600 yen"),
        ("昭和3年から4年にかけて", "in 1928–29", "between 1928 and 4 years"),
        ("6歳～18歳未満", "from 6 to under 18", "ages 6–18"),
        ("1日乗車券", "a One-Day Bus Pass", "a one-day free ticket"),
        ("一日券", "day tickets", "tickets"),
        ("3号車", "carriage three", "three cars"),
        ("800立方メートル", "800 cubic metres", "800 meters"),
        ("4丁目10番25号", "4-10-25", "4-25-10"),
        ("4丁目10番25号", "10-25, Aoba-cho 4-chome", "10-25, Aoba-cho"),
        ("月曜日", "closed on Mondays", "closed on Sundays"),
    ],
)
def test_a_fact_knows_right_english_from_wrong(text, right, wrong):
    assert not errors(text, right)
    assert errors(text, wrong)


@given(
    st.lists(
        st.sampled_from(
            [
                *"0129１,.:/-~〇一十万円年月日時分半割()の a",
                "平成",
                "午後",
                "大人",
                "㍻",
                "🌸",
                "正午",
                "キロ",
                "代",
            ]
        )
    )
)
def test_facts_never_overlap_and_accept_their_own_english(parts):
    facts = find_facts(text := "".join(parts))
    assert all(first.span.end <= second.span.start for first, second in pairwise(facts))
    for fact in facts:
        [found] = find_in_english([fact], write_alone(fact, HouseStyle()))
        assert all(part.mention for part in found.parts), (text, found)
