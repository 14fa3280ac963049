"""Reading what the English around a value says of it: "no more than 20", "20 or over", "closes at 17:00"."""

import re

from meisho.english.mention import Mention
from meisho.english.reading import usual_forms
from meisho.facts.values import Date, Qualifier, Time

_REACH = 60
_BEFORE = {
    Qualifier.AT_LEAST: r"at least|minimum of|from|since|as of|between|starting(?: at| on| in)?"
    r"|(?:\w*not|\w+n't)(?: \w+){0,2} until",
    Qualifier.OVER: "(?:more|older|longer|taller|higher|greater|later|heavier|larger) than"
    r"|over|above|after|past|beyond|exceed\w*|in excess of",
    Qualifier.UNDER: "(?:less|fewer|younger|shorter|lower|lighter|earlier|smaller) than"
    "|under|below|before|prior to",
    Qualifier.AT_MOST: "at most|up to|only|maximum of|within|until|till|by|through|(?<!back )to"
    r"|between [^;]+ and"
    r"|(?<=[\w.)\ufffc])(?<!mid)[–~-]|(?<=[0-9.my] )[–~-]",
}
_AFTER = {
    Qualifier.AT_LEAST: r"\+| ?[–~-] ?(?=[0-9¥A-Z])| "
    r"(?:(?:or|and|&) (?:more|over|older|above|up(?:wards?)?|later|after|longer|higher|taller|greater|beyond)"
    r"|onwards?|on$|at (?:the )?least|minimum|to(?= [0-9¥A-Z])|through)\b",
    Qualifier.AT_MOST: r" (?:(?:or|and|&) (?:less|fewer|under|below|younger|shorter|lighter|lower"
    r"|earlier|before)|at (?:the )?(?:most|latest)|max(?:imum)?|limit)\b",
}
# Words further off, in the same clause.
_IN_THE_CLAUSE = {
    Qualifier.START: r"start\w*|beg[iau]n\w*|minimum|as (?:low|little) as",
    Qualifier.END: r"maximum|limit\w*|capacity",
    Qualifier.EARLIER: r"before\w*|prior|previous\w*|advance|ahead|earl\w+|ago|notice|back",
    Qualifier.DISCOUNT: r"off|discount\w*|less|reduc\w+|sav\w+|cheaper|lower",
    Qualifier.MONTH_END: "end|late|last|through",
    Qualifier.BASEMENT: "basement|underground|below|lower|B[0-9]F?",
    Qualifier.BC: r"B\.? ?C\.?E?",
    Qualifier.SPEED: "hour|km ?/ ?h|k?[mp]ph",
}
_OF_A_TIME = {Qualifier.START: r"open\w*", Qualifier.END: r"clos\w+|end\w*|last|deadline|finish\w*"}
_DENIED = {Qualifier.OVER: Qualifier.AT_MOST, Qualifier.UNDER: Qualifier.AT_LEAST}

# What may stand between such a word and its value, as in "until around the end of April".
_FILLER = (
    r"(?: ?\b(?:the|an?|about|around|approx\w*\.?|roughly|age of|aged?s?|(?:end|beginning|middle) of"
    r"|early|late|mid-|year|fiscal|next|following|same|[A-Z][a-z]+days?,?|Exit|No\.))* ?$"
)
_WORDS_BEFORE = re.compile(
    r"(?P<not>(?:\b(?:no|not|never|cannot)|n't)(?: be)? )?(?<![A-Za-z](?=[A-Za-z]))(?:{}){}".format(
        "|".join(f"(?P<{qualifier.name}>{words})" for qualifier, words in _BEFORE.items()), _FILLER
    ),
    re.I,
)
# The value's unit may stand before these: "12 years of age or older".
_WORDS_AFTER = {q: re.compile(rf"(?:[- ]?[a-z%²']+){{0,3}}?(?:{words})") for q, words in _AFTER.items()}
_CLAUSE_EDGE = re.compile(r"[;()]|(?<![A-Z0-9])(?<!\.m)\. |, | (?:and|or|but) ")


def read_qualifiers(english: str, mention: Mention) -> set[Qualifier]:
    start, end = mention.span
    before, after = (
        usual_forms(english[max(0, start - _REACH) : start]),
        usual_forms(english[end : end + _REACH]),
    )
    found = {qualifier for qualifier, words in _WORDS_AFTER.items() if words.match(after.rstrip("."))}
    if words := _WORDS_BEFORE.search(before):
        qualifier = Qualifier[str(words.lastgroup)]
        found.add(_DENIED.get(qualifier, qualifier) if words["not"] else qualifier)
    clause = _CLAUSE_EDGE.split(before)[-1] + mention.span.of(english) + _CLAUSE_EDGE.split(after)[0]
    cues = [*_IN_THE_CLAUSE.items(), *(_OF_A_TIME.items() if isinstance(mention.value, Time | Date) else ())]
    # "Open from 9:00" and "closed from 9:00" both start then, so the nearest word has the last say.
    vague = (Qualifier.START, Qualifier.END) if found else ()
    return found | {q for q, words in cues if q not in vague and re.search(rf"\b(?:{words})\b", clause, re.I)}
