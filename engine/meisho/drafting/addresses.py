"""A postal address, which English writes from the house number outwards."""

import re
from collections.abc import Iterator
from dataclasses import replace

from meisho.checks.source import Source
from meisho.english.place_names import spell_name
from meisho.facts.numbers import parse_whole
from meisho.japanese.folding import fold, normalise
from meisho.japanese.script import HIRAGANA, KANJI, KATAKANA
from meisho.japanese.tokens import tokenise
from meisho.lexicon.generic_words import GENERICS
from meisho.lexicon.index import shipped_lexicon
from meisho.lexicon.known_names import with_known_names
from meisho.lexicon.name_readings import read_name
from meisho.lexicon.names import Name, NameKind
from meisho.lexicon.words import furigana_in

_LETTER = f"[{KANJI}{HIRAGANA}{KATAKANA}ー]"
_NUMBER = "(?:[0-9]{1,5}|[〇一二三四五六七八九十百千]{1,6})"
# 〒604-0000 京都府 京都市 中京区 青葉町 1丁目2番3号 青葉ビル3F.
# A name may end in the letter that follows it: 四日市市, 大町町.
_ADDRESS = re.compile(
    r"(?:〒? ?(?P<postcode>[0-9]{3}-?[0-9]{4}) ?)?"
    rf"(?P<prefecture>東京都|北海道|(?:京都|大阪)府|[{KANJI}]{{2,3}}県)? ?"
    rf"(?:(?P<county>{_LETTER}{{1,5}}?郡)(?!.?市) ?(?P<town>{_LETTER}{{1,6}}?[町村]町?)"
    rf"|(?P<city>(?:(?!区){_LETTER}){{1,7}}?市市?)? ?(?P<ward>{_LETTER}{{1,4}}?(?<!地)区)?) ?"
    rf"(?P<district>(?:{_LETTER}|[0-9]{{1,2}}条| (?={_LETTER})){{0,24}}?) ?"
    rf"(?P<number>(?:{_NUMBER}丁目 ?)?(?:{_NUMBER}(?:番地?|号)の?|[0-9]{{1,5}}(?![0-9条丁番号])[-の]?)*)"
    rf"(?:(?<=[0-9目番地号]) ?(?P<building>{_LETTER}{{2,16}}?|[A-Za-z][A-Za-z ]*?)(?P<is_building>ビル)?"
    r" ?(?P<floor>B?[0-9]{1,2})[F階]| ?(?P<only_floor>B?[0-9]{1,2})[F階])?"
)
_ANY_DASH = re.compile("[‐‑–—―−]|(?<=[0-9])ー")
_SIGN_OF_AN_ADDRESS = re.compile("[都道府県市区郡]|丁目|番地")
# Kyoto finds a house by its street corner: 烏丸通七条下ル.
_DIRECTIONS = {"上": "agaru", "下": "sagaru", "東入": "higashi-iru", "西入": "nishi-iru"}
_CORNER = re.compile(r"(?P<street>.+?通り?)(?P<cross>.+?)(?P<way>[上下](?=[るル])|[東西]入)[るル]?")
_PLAIN_NAMES = {"東京都": "Tokyo", "北海道": "Hokkaido"}
_GRID = re.compile("(?P<side>[東西南北])(?P<number>[0-9]{1,2})条")
_SIDES = {"東": "Higashi", "西": "Nishi", "南": "Minami", "北": "Kita"}
_LONGEST_ADDRESS = 100


def address_in_english(piece: Source) -> str | None:
    """If all of `piece` is an address, with at least its town and number or its prefecture and town."""
    if len(piece.text) > _LONGEST_ADDRESS or not _SIGN_OF_AN_ADDRESS.search(piece.text):
        return None
    found = _ADDRESS.fullmatch(_ANY_DASH.sub("-", " ".join(normalise(piece.text).text.split())))
    if not found or not _is_an_address(found):
        return None
    district = ", ".join(reversed(list(_district(found["district"].replace(" ", ""), piece))))
    larger = (found[part] for part in ("ward", "town", "city", "county", "prefecture"))
    lines = [
        _building(found, piece),
        f"{_house_number(found['number'])} {district}".strip(),
        *(_name(name, piece) for name in larger if name),
    ]
    return ", ".join(filter(None, lines)) + (f" {found['postcode']}" if found["postcode"] else "")


def _is_an_address(found: re.Match[str]) -> bool:
    town = found["county"] or found["city"] or found["ward"]
    # 京都市の人口147 and 市民の森2 are none.
    has_grammar = any(
        word.pos[0] in ("助詞", "助動詞") and word.surface not in "のがノ"
        for word in tokenise(found["district"])
    )
    if has_grammar or found["district"].startswith("の") or found["number"].endswith(("の", "-")):
        return False
    if town and not (
        found["prefecture"] or shipped_lexicon().names(town) or shipped_lexicon().names(town[:-1])
    ):
        return False
    if re.search("丁目|番地|番.+号", found["number"]) or (found["postcode"] and found["district"]):
        return True
    is_a_place = found["district"].endswith("町") or bool(shipped_lexicon().names(found["district"]))
    if found["number"]:
        return bool(town or found["prefecture"]) and (
            is_a_place or "-" in found["number"] or bool(found["prefecture"])
        )
    return bool(town and found["prefecture"]) and (is_a_place or not found["district"])


def _house_number(number: str) -> str:
    figures = "-".join(str(parse_whole(each)) for each in re.findall(_NUMBER, number))
    return f"{figures}-chome" if number.strip().endswith("丁目") else figures


def _building(found: re.Match[str], piece: Source) -> str:
    name, floor = found["building"] or "", found["floor"] or found["only_floor"]
    if name and not name.isascii():
        name = _name(name, piece)
    return " ".join(filter(None, (floor and f"{floor}F", name, found["is_building"] and "Building")))


def _district(text: str, piece: Source) -> Iterator[str]:
    """Its names, from the largest."""
    if corner := _CORNER.match(text):
        street, cross = (_name(corner[part], piece) for part in ("street", "cross"))
        yield f"{street} {cross}-{_DIRECTIONS[corner['way']]}"
        text = text[corner.end() :]
    if grid := _GRID.match(text):
        rest = text[grid.end() :]
        side = _SIDES.get(rest) or (rest and _name(rest, piece))
        yield f"{_SIDES[grid['side']]} {grid['number']}-jo {side}".strip()
        return
    # 大字 and 字 only say that a name follows. In 十文字町, 字 is part of one.
    for name in re.split("大字|(?<![文十])字(?=..)|(?<=..町)(?=..)", text):
        if name:
            yield _name(name, piece)


def _name(japanese: str, piece: Source) -> str:
    """A glossary may have the whole name, or only its stem, as 京都 is of 京都市."""
    terms = {fold(term.span.of(piece.text)): term.entry.target for term in piece.terms}
    generic = GENERICS.get(japanese[-2:] if japanese.endswith("通り") else japanese[-1])
    generic = generic if generic and generic.japanese[0] in "県府市区郡町村通" and len(japanese) > 1 else None
    if known := terms.get(fold(japanese)):
        return known
    if stem := terms.get(fold(japanese[:-1])):
        if generic:
            return generic.english.format(stem)
        if japanese in _PLAIN_NAMES:
            return stem
    for term, english in terms.items():
        before, is_inside, after = fold(japanese).partition(term)
        if is_inside and len(before) != 1 and len(after) != 1:
            bare = replace(piece, slots=())
            return " ".join(
                filter(None, (before and _name(before, bare), english, after and _name(after, bare)))
            )
    name = Name(with_known_names(tokenise(japanese)), NameKind.NAME, generic)
    reading = read_name(name, list(furigana_in(japanese, piece.readings)))
    return _PLAIN_NAMES.get(japanese) or spell_name(reading, name.kind, generic, piece.style.naming)
