"""A name in English, in the user's house style."""

from collections.abc import Sequence

from meisho.facts.style import NameForm, NamingStyle
from meisho.japanese.romanisation import romanise
from meisho.lexicon.generic_words import GenericWord, Trait
from meisho.lexicon.index import Tag, WordEntry, shipped_lexicon
from meisho.lexicon.name_readings import Morpheme, Reading, japanese_of
from meisho.lexicon.names import NameKind

_PREFIXES = "東西南北新"
_END_IN_NO = "野埜濃能納乃之のノ園薗苑殿物者角蓑箕篠斧"
_JOINTS = "のノヶケが之"


def spell_name(reading: Reading, kind: NameKind, generic: GenericWord | None, style: NamingStyle) -> str:
    def spelt(morphemes: Sequence[Morpheme]) -> str:
        return romanise([(morpheme.japanese, morpheme.kana) for morpheme in morphemes], style.macrons)

    entries = [] if generic else shipped_lexicon().words(japanese_of(reading.stem))
    wording = entries[0].senses[0][0] if entries else ""
    if kind is NameKind.WORD:
        return wording or " ".join(map(spelt, _words(reading.stem)))
    if kind is NameKind.NAME and entries and _has_its_own_english(reading, entries[0]):
        return wording
    if kind is NameKind.PERSON and len(reading.stem) > 1:
        family, given = _family_and_given(reading.stem)
        joint = " no " if _has_joint(family) else " "
        return (
            spelt(family).removesuffix(joint.strip()).capitalize() + joint + spelt(given).capitalize()
        ).strip()
    words, ending = _words(reading.stem), reading.ending
    tail = ""
    if generic and ending:
        form = _form(reading.stem, ending, generic, style.form)
        if form is NameForm.JOINED:
            words[-1].append(ending)
        elif form is NameForm.HYPHEN:
            tail = spelt([ending])
            tail = f"-no-{tail.removeprefix('no')}" if ending.japanese[0] == "の" else f"-{tail}"
    name = " ".join(spelt(word).capitalize() for word in words) + tail
    return generic.english.format(name) if generic else name


def name_forms(reading: Reading, kind: NameKind, generic: GenericWord | None) -> list[str]:
    """The name in every naming style, the longest first."""
    styles = (NamingStyle(form, macrons) for form in NameForm for macrons in (False, True))
    forms = dict.fromkeys(spell_name(reading, kind, generic, style) for style in styles)
    return sorted(forms, key=len, reverse=True)


def stem_words(reading: Reading, kind: NameKind) -> list[str]:
    """The words by which a name is known in any house style: "fushimi" and "inari" for 伏見稲荷大社."""
    words = _family_and_given(reading.stem) if kind is NameKind.PERSON else _words(reading.stem)
    return [
        romanise((morpheme.japanese, morpheme.kana) for morpheme in word).removesuffix(
            "no" * (kind is NameKind.PERSON and _has_joint(word))
        )
        for word in words
        if word
    ]


def _family_and_given(stem: Sequence[Morpheme]) -> list[list[Morpheme]]:
    cut = next((number for number, morpheme in enumerate(stem) if number and morpheme.opens_word), len(stem))
    return [list(stem[:cut]), list(stem[cut:])]


def _has_joint(family: Sequence[Morpheme]) -> bool:
    """Whether the reading ends in the unwritten の of Fujiwara no Michinaga. That of 小野 is its own."""
    clan, kana = japanese_of(family), "".join(morpheme.kana for morpheme in family)
    return kana.endswith("ノノ" if clan[-1] in _END_IN_NO else "ノ")


def _has_its_own_english(reading: Reading, entry: WordEntry) -> bool:
    """東京都 is Tokyo Metropolis, and 北京 Beijing. A wording that only adds to the reading explains it."""
    wording = entry.senses[0][0]
    words = wording.split()
    # The 蓼科 that is read Tateshina is not EDICT's, which is a family of plants.
    is_another_word = entry.reading != reading.kana or shipped_lexicon().our_name(japanese_of(reading.stem))
    if is_another_word and Tag.OURS not in entry.tags:
        return False
    if not words or any(morpheme.given for morpheme in reading.stem) or not wording.isascii():
        return False
    as_read = romanise((morpheme.japanese, morpheme.kana) for morpheme in reading.stem)
    return words[0][0].isupper() and words[-1][0].isupper() and words[0].lower() != as_read


def _form(stem: Sequence[Morpheme], ending: Morpheme, generic: GenericWord, wanted: NameForm) -> NameForm:
    """東寺 can't be "To Temple", nor 宝ヶ池 "Takaraga Pond", nor 嵐山 "Mt. Arashi"."""
    japanese = japanese_of(stem)
    if japanese[-1] in _JOINTS:
        return NameForm.JOINED
    is_short = len(japanese) == 1 and len(ending.japanese) == 1
    if Trait.KEEPS_JAPANESE not in generic.traits:
        return NameForm.JOINED if is_short and generic.japanese in "山岳湖" else NameForm.BARE
    if wanted is NameForm.AGENCY:
        # A temple or a shrine keeps its whole name. Others do only where the rest is no name: Arakawa River.
        is_sacred = generic.english.endswith(("Temple", "Shrine"))
        wanted = NameForm.HYPHEN if is_sacred else NameForm.JOINED if is_short else NameForm.BARE
    is_needed = (
        (is_short and generic.japanese != "川")
        or generic.english == "{}"
        or generic.japanese in ("院", "宮", "堂", "殿", "閣", "門", "園")
        or generic.japanese[0] == "の"
    )
    return NameForm.JOINED if wanted is NameForm.BARE and is_needed else wanted


def _words(morphemes: Sequence[Morpheme]) -> list[list[Morpheme]]:
    """A lone kanji is no word, unless it tells one place from its twin, as 西 does in 西本願寺."""
    units: list[list[Morpheme]] = []
    for morpheme in morphemes:
        if morpheme.opens_word or not units:
            units.append([])
        units[-1].append(morpheme)
    words: list[list[Morpheme]] = []
    for unit in units:
        before = japanese_of(words[-1]) if words else ""
        is_long = len(japanese_of(unit)) > 1
        if not words or (is_long and (len(before) > 1 or before in _PREFIXES) and before[-1] not in _JOINTS):
            words.append([])
        words[-1] += unit
    return words
