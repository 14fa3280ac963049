import pytest

from meisho.drafting.qualifiers import dropped_qualifiers


@pytest.mark.parametrize(
    ("japanese", "right", "wrong"),
    [
        ("12歳以下は300円", "300 yen for ages 12 and under", "300 yen for children under 12"),
        ("６歳未満は入れません", "Children under 6 can't enter", "Children 6 and under can't enter"),
        ("3歳以上12歳未満", "aged 3 or over and under 12", "aged 3 to 12"),
        ("20名以上の団体", "groups of 20+", "groups of 20"),
        ("荷物は10kg以内", "no heavier than 10 kg", "Baggage is 10 kg"),
        ("定食は900円～です", "Sets start at 900 yen", "Sets are 900 yen"),
        ("閉館30分前まで", "until 30 minutes before closing", "closed for 30 minutes"),
        ("3日で届きます", "It takes 3 days", "It arrives at 3"),
        ("18時以降は北門へ", "Use the north gate after 18:00", "Use the north gate at 18:00"),
        ("4月末まで", "until the end of April", "until April"),
        ("火曜日を除く毎日", "Daily except Tuesdays", "Every Tuesday"),
        ("2名様から承ります", "For 2 or more people", "For 2 people"),
        ("正午までに予約", "Book by noon", "Book at noon"),
        ("月曜定休", "Closed on Mondays", "Open on Mondays"),
        ("8月は無休", "Open daily in August", "Closed in August"),
        ("100円引き", "100 yen off", "100 yen at the office"),
        ("駐車は無料です", "There is no parking fee", "Parking is available"),
        ("学生は半額", "Students pay half", "Students pay"),
        ("800円（税込）", "800 yen including tax", "800 yen, tax not included"),
        ("800円（税別）", "800 yen plus tax", "800 yen including tax"),
        ("往復900円", "900 yen return", "900 yen each way"),
        ("片道約40分", "about 40 minutes one way", "about 40 minutes"),
        ("土日祝は休み", "Closed on weekends and holidays", "Closed on weekends"),
        ("時速30キロ", "30 km/h", "30 km"),
        ("地下2階", "the second basement floor", "the second floor"),
        ("紀元前3世紀", "the 3rd century BC", "the 3rd century"),
    ],
)
def test_english_that_lost_a_qualifier_is_flagged(japanese, right, wrong):
    assert not dropped_qualifiers(japanese, right)
    assert dropped_qualifiers(japanese, wrong)


@pytest.mark.parametrize(
    "japanese", ["15分前後", "500円から800円", "500円より高い", "長寿を祝う", "川を往復する舟"]
)
def test_a_word_that_only_looks_like_a_qualifier_asks_for_nothing(japanese):
    assert not dropped_qualifiers(japanese, "")
