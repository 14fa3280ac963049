"""Reading what each part of an English sentence affirms or denies, allows or demands."""

import re
from collections.abc import Iterator
from functools import lru_cache

from meisho.core.spans import Span, blanked, trimmed
from meisho.english.reading import usual_forms
from meisho.facts.statements import Force, Scope, Statement
from meisho.japanese.script import LATIN_SYLLABLE


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'])(?:{pattern})(?!\w)", re.I)


_NOT = r"\w+n't|no(?!\. ?\d)|not|never|none|nothing|nobody|neither|cannot"
_FORBIDDING = (
    r"prohibit(?:ed|s)|forbid(?:s|den)?|banned|off[- ]limits|refrain|avoid|closed|suspended|cancell?ed"
    r"|shut(?= (?:on|over|for|in|during))|called off|out of (?:order|service|use|bounds)|exclude[sd]"
    r"|un(?:available|necessary|able|safe|suitable|drinkable|fit|usable)|impossible|impassable"
    r"|in(?:accessible|valid|edible|eligible)|non-?(?:refundable|smoking|potable|transferable)"
)
_DENIAL = _words(f"{_NOT}|{_FORBIDDING}")
_HINT = _words(
    rf"{_NOT}|{_FORBIDDING}|nor|without|hardly|rarely|seldom|few|little|yet|refrain\w*|avoid\w*|prohibit\w*"
    r"|\w+-free|free (?:of|from)|lack\w*|fail\w*|lost|un(?!der|til|i[oqvtf]|cle\b|fortun|esco)\w+"
    r"|non-?\w+|void"
    r"|improp\w+|in(?:correct|complete|suff|approp)\w*|(?!bless)\w+less|out of|remains? to|excl\w+|except\w*"
    r"|optional|instead|rather|refus\w+|declin\w+|den(?:y|ied)|restrict\w+|prevent\w*|omit\w*|ban|barred"
    r"|clos(?:es|ing|ures?)|close(?! to| by)|suspen\w+|cancel(?:s|l?ing)?|block\w+|halted|discontinued"
    r"|barely|scarcely|hard to|less than|illegal"
    r"|s(?:ell|old) out|stop(?:s|ped)?(?! at| here| there)(?= \w+ing| your)"
    r"|against the (?:law|rules)|offen[cs]e|discourag\w+|hands off|zero|separately|turned away|away from"
    r"|(?:keep|stay|stand|leave|left|kept)(?: \w+){0,4} (?:out|outside|off|away|clear|behind|back|distance)"
)
# They look negative and aren't.
_IDIOM = _words(
    r"not (?:only|just|least|to (?:be )?miss(?:ed)?|far)|no (?:\w+er|more|less) than|no (?:matter|doubt)"
    r"|(?:do not|don't|can't|cannot|won't want to) (?:miss|hesitate|help)|why not|or not|without fail"
    r"|(?:nothing|none) (?:but|other than)|like no other|no problem"
)
# The の of a name: "Haru-no-ogawa", "Sekishu no koe", "Minamoto no Yoshiie".
_JAPANESE_NO = re.compile(
    rf"(?<=\w)-no(?=-)|(?:[A-Z]\w+|\)) no(?= (?>(?i:{LATIN_SYLLABLE})+)\b)"
    r"|\b(?!(?i:are|use|take|ma[dk]e|be|so|note|see|here|time|si[dt]e|zone|mean|sure)\b)"
    rf"(?>(?i:{LATIN_SYLLABLE}|[āīūēō])+) no\b"
)
_PARTS = {
    Scope.EXCEPT: r"except(?:ing)?|excluding|other than|(?:apart|aside) from|with the exception|save for"
    r"|(?:(?<=day )|(?<=thing )|(?<=all )|(?<=where )|(?<=month ))but(?! (?:not|we|you|it|is|clos\w+)\b)"
    r"|(?<=s )but(?= the (?:last|first))",
    Scope.WITHOUT: r"without|with no|free (?:of|from)(?! charge)|instead of|rather than|in place of|minus"
    r"|lea(?:ve|ving) out|hold the|omit\w*",
    Scope.ONLY: r"only|solely|exclusively|(?:limited|restricted|confined) to|reserved for",
}
_PART = _words("|".join(f"(?P<{scope.name}>{words})" for scope, words in _PARTS.items()))
_END_OF_A_PART = _words(r"is|are|can(?:not|'t)?|may|must|will|please|we|you|it|no|do|on request")
# "Egg-free", "wheat- and egg-free", "non-alcoholic", "cashless".
_FREE_OF = _words(
    r"(?:\w+-,? (?:and |or )?)*\w+-free|(?:gluten|dairy|nut|egg|alcohol) free|non-?alcoholic|cashless"
)
_FORCES = {
    Force.NEEDLESS: _words(r"need\w*|required?|necessary|unnecessary|have to|obliged|compulsory|mandatory"),
    Force.BAN: _words(
        r"must(?:n't)?|may|can(?:not|'t)|allowed|permitted|accepted|prohibited|forbidden|banned|refrain"
        r"|do(?: not|n't)"
    ),
    Force.MUST: _words(
        r"must|required?s?|needs?|needed|necessary|essential|ha(?:ve|s) to|mandatory|compulsory"
    ),
    Force.MAY: _words(
        r"may|can|allowed|permitted|welcome|OK|okay|fine|optional|possible|available|accepted|recommend\w*"
        r"|advis\w+|if you (?:wish|like|want)|feel free|free to"
    ),
}
_ASIDE = (
    r"if|unless|when(?:ever)?|in case|in the event|because|since|so that|where|(?<!, )while"
    r"|as(?= (?:it|we|they|there|you))"
)
_EDGE = re.compile(
    r"(?<!\.m)(?<!No)(?<!Mt)[.!?](?= |$)|[;()]| [–—-] |—|(?P<soft>[,:/] | and )"
    rf"|\b(?=(?:{_ASIDE}|but|however|while|whereas|(?:al)?though|so)\b)",
    re.I,
)
_STARTS_AN_ASIDE = re.compile(rf"\W*(?:{_ASIDE})\b", re.I)
_STARTS_A_CLAUSE = re.compile(r"(?:and )?(?:not?|never|do(?:n't| not)|please|you|we|there|it|avoid)\b", re.I)
_PREDICATE = _words(
    rf"{_NOT}|{_FORBIDDING}|is|are|was|were|ha(?:s|ve)|can|may|must|will|please|allowed|permitted|welcome|OK|open"
    r"|available|accepted|required|contains?|use[sd]?|take|stops?|keep|go|put|leave|wait|stay"
)


@lru_cache(maxsize=256)
def read_statements(english: str) -> list[Statement]:
    text = _without_idioms(english)
    return [statement for span in _clauses(text) for statement in _read_clause(text, span)]


@lru_cache(maxsize=256)
def hints_of_denial(english: str) -> list[Span]:
    """Enough to doubt that a negative was lost, though too little to say that one was added."""
    return [Span(*hint.span()) for hint in _HINT.finditer(_without_idioms(english))]


@lru_cache(maxsize=256)
def _without_idioms(english: str) -> str:
    text = usual_forms(english)
    idioms = [Span(*idiom.span()) for idiom in _IDIOM.finditer(text)]
    return blanked(text, idioms + [Span(no.end() - 2, no.end()) for no in _JAPANESE_NO.finditer(text)])


def _clauses(text: str) -> Iterator[Span]:
    """A comma or an "and" may only join a list, so it cuts only between two predicates."""
    edges, start = [edge for edge in _EDGE.finditer(text) if not _is_an_exception(text, edge)], 0
    for number, edge in enumerate(edges):
        end = edges[number + 1].start() if number + 1 < len(edges) else len(text)
        if edge["soft"] and not (
            _STARTS_A_CLAUSE.match(text, edge.end())
            or (edge[0] == ", " and _STARTS_AN_ASIDE.match(text, start))
            or (_PREDICATE.search(text, start, edge.start()) and _PREDICATE.search(text, edge.end(), end))
        ):
            continue
        if text[start : edge.start()].strip():
            yield trimmed(Span(start, edge.start()), text)
        start = edge.end()
    if text[start:].strip():
        yield trimmed(Span(start, len(text)), text)


def _is_an_exception(text: str, edge: re.Match[str]) -> bool:
    """Both "every day but Monday" and "daily (except Mondays)" are one clause."""
    part = _PART.match(text, edge.end())
    return bool(part and part["EXCEPT"])


def _read_clause(text: str, span: Span) -> Iterator[Statement]:
    parts = list(_PART.finditer(text, *span))
    denials = [
        Span(*word.span())
        for word in _DENIAL.finditer(text, *span)
        if not any(part.start() <= word.start() < part.end() for part in parts)
    ]
    # "Not prohibited" is denied twice, but "no food and no drink" is not.
    is_denied = bool(denials) and not (
        len(denials) == 2
        and re.fullmatch(_NOT, denials[0].of(text), re.I)
        and re.fullmatch(rf"(?: \w+)? (?:{_FORBIDDING})", text[denials[0].end : denials[1].end], re.I)
    )
    for word in _FREE_OF.finditer(text, *span):
        yield Statement(Span(*word.span()), Scope.WITHOUT, not is_denied, Span(*word.span()))
    for part in parts:
        scope, marker = Scope[str(part.lastgroup)], Span(*part.span())
        # "Except on Mondays, it is open" and "guests without tickets can't enter" go on past the part.
        end = _END_OF_A_PART.search(text, part.end(), span.end)
        reach = marker if scope is Scope.ONLY else Span(part.start(), end.start() if end else span.end)
        yield Statement(reach, scope, is_denied == (scope is Scope.ONLY), marker)
    force, words = _force(text, span, is_denied)
    scope = Scope.ASIDE if _STARTS_AN_ASIDE.match(text, span.start) else Scope.CLAUSE
    yield Statement(span, scope, is_denied, denials[0] if is_denied else words, force)


def _force(text: str, span: Span, is_denied: bool) -> tuple[Force, Span | None]:
    for force in (Force.NEEDLESS, Force.BAN) if is_denied else (Force.MUST, Force.MAY):
        if words := _FORCES[force].search(text, *span):
            return force, Span(*words.span())
    return Force.PLAIN, None
