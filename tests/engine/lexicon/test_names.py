"""Names that the tokeniser cuts up or misreads, and words that only look like names."""

import re

import pytest

from meisho.checks.checker import Checker
from meisho.english.senses import usual_english
from meisho.facts.style import HouseStyle, NameForm, NamingStyle
from meisho.japanese.folding import normalise
from meisho.lexicon.index import FOLDER, key_of


def names(japanese, style=None):
    piece = Checker(style=style or HouseStyle()).read(japanese)
    return [piece.spelling(word) for word in piece.meaning.words if word.name]


def rows(table):
    return [line.split("\t") for line in (FOLDER / table).read_text("utf-8").splitlines()[1:]]


@pytest.mark.parametrize(
    ("japanese", "expected"),
    [
        # Our own list comes before the dictionaries, whole or as the stem of a longer name.
        ("覚園寺へ", ["Kakuon-ji Temple"]),
        ("寂光院へ", ["Jakko-in Temple"]),
        ("羽田神社へ", ["Haneda-jinja Shrine"]),
        ("月山へ", ["Mt. Gassan"]),
        ("那須与一の像", ["Nasu no Yoichi"]),
        ("西園寺公望の別荘", ["Saionji Kinmochi"]),
        # EDICT has other words that are spelt like these.
        ("蓼科と烏丸と大和へ", ["Tateshina", "Karasuma", "Yamato"]),
        ("北京へ", ["Beijing"]),
        # A person whom ENAMDICT lists, and one of whom it has only the given name.
        ("秋元泰朝の墓", ["Akimoto Yasutomo"]),
        ("石田三成の墓", ["Ishida Mitsunari"]),
        ("金子市之丞の墓", ["Kaneko Ichinojo"]),
        ("関根弥兵衛の家", ["Sekine Yahei"]),
        ("平野国臣の碑", ["Hirano Kuniomi"]),
        ("猪名野神社の境内", ["Inano-jinja Shrine"]),
        ("駒形堂の前", ["Komagata-do Hall"]),
        ("中野川の岸", ["Nakano-gawa River"]),
        ("いたち川の岸", ["Itachi-gawa River"]),
        ("材木岩公園の池", ["Zaimokuiwa Park"]),
        ("奈良井宿の町並み", ["Narai-juku"]),
        # What stands round a name is translated.
        ("豊島区立目白庭園", ["Toshima Ward", "Mejiro Garden"]),
        ("都立大学駅", ["Toritsu Daigaku Station"]),
        ("国立競技場駅", ["Kokuritsu Kyogijo Station"]),
        ("地下鉄柳橋駅", ["Yanagibashi Station"]),
        ("弘前産の米", ["Hirosaki"]),
        ("行田総合運動公園", ["Gyoda"]),
        ("仲原四丁目の道", ["Nakahara"]),
        ("王子に着く", ["Oji"]),
        ("山田温泉宿", ["Yamada"]),
        # No names at all.
        ("力石がある", []),
        ("杉並木を歩く", []),
        ("ボート池がある", []),
        ("火山観測所がある", []),
    ],
)
def test_a_name_is_read_whole_and_no_more(japanese, expected):
    assert names(japanese) == expected


def test_a_domains_rice_is_no_stone():
    assert names("弁慶石の前") == ["Benkei stone"]
    assert not any("stone" in name for name in names("加賀百万石の町"))


def test_a_listed_place_is_not_read_into_a_surname():
    assert not names("羽田孝夫さん")[0].startswith("Haneda")


def test_a_listed_name_follows_the_house_style_and_the_documents_reading():
    assert names("寂光院", HouseStyle(naming=NamingStyle(NameForm.JOINED, macrons=True))) == [
        "Jakkōin Temple"
    ]
    assert names("専修寺へ") == ["Senju-ji Temple"]
    assert names("専修寺（せんしゅうじ）へ") == ["Senshu-ji Temple"]


@pytest.mark.parametrize(
    ("japanese", "english"),
    [("毘沙門天", "Bishamonten"), ("七輪", "charcoal grill"), ("松並木", "row of pine trees"), ("甲", "")],
)
def test_a_word_is_offered_as_a_pamphlet_says_it_or_not_at_all(japanese, english):
    [word] = Checker().read(f"{japanese}です").meaning.words
    assert usual_english(word) == english


def test_our_senses_are_plain_english_under_keys_that_text_can_match():
    spellings = [row[0] for row in rows("senses.tsv")]
    assert [each for each in spellings if normalise(each).text != each] == []
    assert len(set(map(key_of, spellings))) == len(spellings)
    assert [row for row in rows("senses.tsv") if not re.fullmatch(r"[\w ,%'.&/|-]+", row[1], re.A)] == []


def test_each_word_of_our_names_has_its_kana():
    for japanese, kana, kind in rows("names.tsv"):
        assert normalise(japanese.replace(" ", "")).text == japanese.replace(" ", "")
        assert len(japanese.split()) == len(kana.split()) and kind in "ph", japanese
        assert re.fullmatch("[ぁ-んァ-ヶー ]+", kana), japanese
