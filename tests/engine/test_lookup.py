from meisho.core.spans import Span
from meisho.glossary.entries import Entry
from meisho.glossary.matching import Glossary
from meisho.lookup import look_up, rare_words
from meisho.profile import Profile


def test_the_glossary_comes_first_and_longer_terms_last():
    profile = Profile(
        Glossary([Entry("大露天風呂", "Grand Bath"), Entry("露天風呂", "rotenburo", note="italic")])
    )
    found = [(each.english, each.origin) for each in look_up("露天風呂", profile)]
    assert found[:2] == [("rotenburo", "Glossary"), ("open-air bath", "Dictionary")]
    assert found[-1] == ("Grand Bath", "Glossary")


def test_a_name_has_each_of_its_readings():
    found = [(each.reading, each.english) for each in look_up("三田", Profile())]
    assert {("みた", "Mita"), ("さんだ", "Sanda")} <= set(found)


def test_a_conjugated_word_is_found_and_english_is_not():
    assert look_up("渡りました", Profile())[0].english.startswith("cross")
    assert look_up("bridge", Profile()) == look_up("", Profile()) == []


def test_only_the_rarer_and_the_flagged_words_of_a_sentence_are_offered():
    def offered(*spans):
        words = rare_words("手桶の前は無料で、門限はありません。", Profile(), *spans)
        return [(each.japanese, each.reading, each.english[0]) for each in words]

    assert offered() == [("手桶", "ておけ", "pail"), ("門限", "もんげん", "curfew")]
    assert [each[0] for each in offered([Span(0, 2)], [Span(5, 7)])] == ["無料", "門限"]


def test_a_name_that_nothing_gives_a_reading_for_is_a_guess():
    assert [each.is_guess for each in rare_words("翠嵐寺へ行く。", Profile())] == [True]
    given = rare_words("翠嵐寺（すいらんじ）へ行く。", Profile())
    assert [(each.reading, each.is_guess) for each in given] == [("すいらんじ", False)]
