import re

import pytest

from meisho.checks.checker import Checker
from meisho.core.spans import Span
from meisho.drafting.drafter import Options
from meisho.drafting.hints import hints_for
from meisho.drafting.name_spelling import NameSpeller
from meisho.english.senses import usual_english
from meisho.facts.style import HouseStyle, NameForm, NamingStyle
from meisho.formats.document import Segment
from meisho.glossary.entries import Entry
from meisho.glossary.matching import Glossary
from meisho.japanese.readings import Furigana
from meisho.profile import Profile
from meisho.service import Service

EXPECTED = {
    "池にはカワセミが来ます。": "kingfisher",
    "土手からヤドカリが見えます。": "hermit crab",
    "石碑は芋窪に移されました。": "Imokubo",
    "福生で降りてください。": "Fussa",
    "特急「あずさ」に乗ります。": "Azusa",
    "旧幡ヶ谷村の総鎮守。": "^(?!He ).*(guardian|chief) shrine.*Hatagaya",
}


def english(model, *texts, profile=None, **options):
    return [d.after for d in Service(model).translate(texts, profile or Profile(), Options(**options))]


def test_rare_words_and_names_get_in(starter):
    drafts = english(starter, *EXPECTED)
    assert [
        d for d, wanted in zip(drafts, EXPECTED.values(), strict=True) if not re.search(wanted, d, re.I)
    ] == []
    with_it, without = (english(starter, "池にはヨシゴイが来ます。", lexicon=on)[0] for on in (True, False))
    assert "bittern" in with_it and "bittern" not in without


def test_the_glossary_wins(starter):
    profile = Profile(Glossary([Entry("カワセミ", "halcyon")]))
    [draft] = english(starter, "池にはカワセミが来ます。", profile=profile)
    assert "halcyon" in draft.lower() and "kingfisher" not in draft


def test_a_name_takes_the_documents_reading_then_the_glossarys_everywhere(starter):
    profile = Profile(
        Glossary([Entry("清水寺", "Kiyomizu", "せいすいじ"), Entry("上野寺", "Agano", "あがのじ")])
    )
    with_ruby = Segment("ここは大谷神社です。", "", furigana=(Furigana(Span(3, 7), "おおやじんじゃ"),))
    texts = [
        "大谷神社へ行きます。",
        with_ruby,
        "上野駅で降ります。",
        "清水橋を渡ります。",
        "清水橋（しみずばし）があります。",
    ]
    drafts = english(starter, *texts, profile=profile)
    names = [
        "Oya-jinja Shrine",
        "Oya-jinja Shrine",
        "Agano Station",
        "Shimizu-bashi Bridge",
        "Shimizu-bashi Bridge",
    ]
    assert [draft for draft, name in zip(drafts, names, strict=True) if name not in draft] == []


def test_one_documents_readings_do_not_reach_the_next(starter):
    service, profile = Service(starter), Profile()
    service.translate(["上野駅（あがのえき）です。"], profile)
    assert "Ueno Station" in service.translate(["上野駅で降ります。"], profile)[0].after


@pytest.mark.parametrize(
    ("japanese", "said", "style", "expected"),
    [
        ("氷川神社へ", "Go to the Hikawa Shrine.", NamingStyle(), "Go to Hikawa-jinja Shrine."),
        ("氷川神社へ", "Go to Hikawa-jinja Shrine.", NamingStyle(NameForm.BARE), "Go to Hikawa Shrine."),
        ("東寺へ", "To Toji Temple.", NamingStyle(macrons=True), "To Tō-ji Temple."),
        ("言問通りに", "On Kotoi-dori Street.", NamingStyle(), "On Kototoi-dori Street."),
        ("徳川家康の墓", "Ieyasu TOKUGAWA's grave", NamingStyle(), "Tokugawa Ieyasu's grave"),
        ("天狗社と天狗", "Tengu-sha and a Tengu", NamingStyle(), "Tengu-sha Shrine and a Tengu"),
        ("品川の港", "The port of the Shinagawa area", NamingStyle(), "The port of the Shinagawa area"),
    ],
)
def test_a_name_has_one_spelling(japanese, said, style, expected):
    speller = NameSpeller(Checker(style=HouseStyle(naming=style)).read(japanese))
    assert speller.respell(said, [])[0] == expected


@pytest.mark.parametrize(
    ("japanese", "said", "hints"),
    [
        ("店で野菜を買う。", "Buy vegetables at the shop.", []),
        ("店で野菜を買う。", "Buy scissors at the shop.", ["vegetable"]),
        ("石舞台を見る。", "See the Ishibutai.", []),
        ("鐘の寄進がある。", "There is a bell.", ["donation"]),
        ("鐘が寄進された。", "There is a bell.", []),
        ("町が鐘を寄進。", "The town has a bell.", []),
        ("山形の店で買う。", "Buy at a mountain-shaped shop.", ["Yamagata"]),
        ("西郷隆盛像を見る。", "See it.", ["Saigo Takamori"]),
        ("渋谷歩道橋を見る。", "See it.", ["Shibuya", "footbridge"]),
    ],
)
def test_only_a_whole_noun_that_was_lost_is_hinted(japanese, said, hints):
    piece = Checker().read(japanese)
    assert [hint.english for hint in hints_for(piece, piece.meaning.cover(said))] == hints


@pytest.mark.parametrize(
    ("japanese", "names"),
    [
        ("桑野市立歴史民俗博物館", ["Kuwano"]),
        ("夏目漱石記念美術館", ["Natsume Soseki"]),
        ("中央図書館", []),
        ("京都国立博物館", ["Kyoto National Museum"]),
        ("上野動物園", ["Ueno Zoo"]),
    ],
)
def test_what_only_describes_a_museum_is_not_romanised(japanese, names):
    piece = Checker().read(japanese)
    assert [piece.spelling(word) for word in piece.meaning.words if word.name] == names


def test_a_rare_sense_is_not_offered_for_a_first_that_is_too_long():
    [word] = Checker().read("歌袋").meaning.words
    assert "vocal sac" in [wording for sense in word.entries[0].senses for wording in sense]
    assert usual_english(word) == ""
