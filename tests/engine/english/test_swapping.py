import pytest

from meisho.english.grammar import indefinite_article
from meisho.english.phrases import find_phrase
from meisho.english.swapping import swap_in
from meisho.glossary.entries import Entry


@pytest.mark.parametrize(
    ("text", "phrase", "entry", "expected"),
    [
        ("I bought a lunch.", "lunch", Entry("駅弁", "ekiben"), "I bought an ekiben."),
        ("It has a time.", "time", Entry("拝観時間", "visiting hours"), "It has the visiting hours."),
        ("An apple is red.", "apple", Entry("湯豆腐", "yudōfu"), "A yudōfu is red."),
        ("Tofu is popular.", "tofu", Entry("湯豆腐", "yudōfu"), "Yudōfu is popular."),
        ("It joined the treaty.", "treaty", Entry("条約", "the Convention"), "It joined the Convention."),
        ("A treaty began.", "treaty", Entry("条約", "the Convention"), "The Convention began."),
        ("See Toji Temple now.", "Toji", Entry("仁和寺", "Ninnaji Temple"), "See Ninnaji Temple now."),
        ("See Ise-jingu Shrine.", "Ise", Entry("八坂神社", "Yasaka Jinja"), "See Yasaka Jinja."),
        ("Toji in Kyoto", "Toji", Entry("知恩院", "Chion-in"), "Chion-in in Kyoto"),
        ("Take the Aoi Main Line.", "Aoi", Entry("葵本線", "Aoi Main Line"), "Take the Aoi Main Line."),
        ("In Aoi green space.", "Aoi", Entry("", "Aoi Green Space"), "In Aoi Green Space."),
        ("After the Onin War, it fell.", "Onin", Entry("", "Onin War"), "After the Onin War, it fell."),
        ("See Aoi bayside.", "Aoi", Entry("", "Aoi Bay"), "See Aoi Bay bayside."),
        ("Use Aoi in town.", "Aoi", Entry("", "Drive In"), "Use Drive In in town."),
        ("Climb Mt. Hiei.", "Hiei", Entry("愛宕山", "Mount Atago"), "Climb Mount Atago."),
        ("Walk to Mt. Toyama.", "Toyama", Entry("戸山公園", "Toyama Park"), "Walk to Toyama Park."),
        ("Two boxes came.", "box", Entry("御朱印", "goshuin seal"), "Two goshuin seals came."),
        ("Two boxes came.", "box", Entry("駅弁", "ekiben", plural="ekiben"), "Two ekiben came."),
        ("Nara's gate", "Nara", Entry("御苑", "Palace Gardens"), "Palace Gardens' gate"),
        ("Rest at Toji.", "Toji", Entry("喫茶", r"A&O <Annex> \1"), r"Rest at A&O <Annex> \1."),
        ("It is Toji.", "Toji", Entry("会社", "Aoi Co."), "It is Aoi Co."),
    ],
)
def test_the_english_around_a_term_is_mended(text, phrase, entry, expected):
    swapped, [place] = swap_in(text, [(find_phrase(text, phrase)[0], entry)])
    assert swapped == expected
    assert place.of(swapped).lower().startswith(entry.target.lower())


@pytest.mark.parametrize(
    ("text", "entry", "expected"),
    [
        ("The X was built.", Entry("仁和寺", "Ninnaji Temple"), "Ninnaji Temple was built."),
        ("Walk to the X Temple.", Entry("東寺", "Tō-ji"), "Walk to Tō-ji."),
        ("See the X's gate.", Entry("二条城", "Nijo Castle"), "See Nijo Castle's gate."),
        ("Climb the X in May.", Entry("比叡山", "Mt. Hiei"), "Climb Mt. Hiei in May."),
        ("See the X grounds.", Entry("仁和寺", "Ninnaji Temple"), "See the Ninnaji Temple grounds."),
        ("See the X.", Entry("内宮", "Inner Shrine"), "See the Inner Shrine."),
        ("See the X.", Entry("本宮", "Main Shrine"), "See the Main Shrine."),
        ("See the X.", Entry("鴨川", "Kamo River"), "See the Kamo River."),
        ("See the X.", Entry("神社", "jinja"), "See the jinja."),
    ],
)
def test_a_place_whose_name_takes_no_article_gets_none(text, entry, expected):
    swapped, [place] = swap_in(text, [(find_phrase(text, "X")[0], entry)])
    assert (swapped, place.of(swapped)) == (expected, entry.target)


def test_a_phrase_is_not_found_inside_a_word_or_a_number():
    assert find_phrase("Tokyoto", "Kyoto") == []
    assert [found.span.start for found in find_phrase("1,600 or 600.5 or 600.", "600")] == [18]


@pytest.mark.parametrize(
    "phrase",
    ["an hour", "a university", "an Uji tea", "a JR line", "an NHK show", "an Ōhara", "an 8 km walk"],
)
def test_the_article_follows_the_sound(phrase):
    article, rest = phrase.split(" ", 1)
    assert indefinite_article(rest) == article
