import pytest

from meisho.japanese.romanisation import hepburn


@pytest.mark.parametrize(
    ("kana", "plain", "marked"),
    [
        ("キョウト", "kyoto", "kyōto"),
        ("まっちゃ", "matcha", "matcha"),
        ("チュウゼンジ", "chuzenji", "chūzenji"),
    ],
)
def test_hepburn(kana, plain, marked):
    assert (hepburn(kana), hepburn(kana, macrons=True)) == (plain, marked)
