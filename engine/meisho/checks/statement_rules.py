"""Rules about yes and no: a ban, a permission, a duty or an exception must stay the way round that it is."""

import re
from collections.abc import Iterator

from meisho.checks.comparison import Comparison
from meisho.checks.contradictions import contradictions, has_a_denial, reversal
from meisho.checks.fact_rules import BRACKETS
from meisho.checks.finding import FindingKind, Severity
from meisho.checks.rule import Fault, rule
from meisho.core.spans import Span
from meisho.english.statements import hints_of_denial
from meisho.english.topics import find_wording
from meisho.facts.statements import LIMITS, Force, Scope, Statement, clause_at, statement_at

_LONGEST_QUOTE, _JAPANESE_QUOTED = 40, 12
_DEMANDS = r"must|need\w*|requir\w+|only|essential|necessary|ha(?:ve|s) to|mandatory|compulsory"
_ASKS = f"{_DEMANDS}|sure|always|please|should|ask|remember"
_OFFERS = (
    r"accept\w*|availab\w+|friendly|offer\w*|open|area|zone|room|access\w*|\w+able|free|yes|option\w*|request"
    r"|we|you|possible|suitable|up to|fine|included|provided|here|valid|spoken|accommodat\w+"
)
_ENDS_A_SIGN = re.compile(r"(?:可|OK)(?!\w)")
_OTHER_FORCES = {
    Force.MUST: Force.MAY,
    Force.MAY: Force.MUST,
    Force.BAN: Force.NEEDLESS,
    Force.NEEDLESS: Force.BAN,
}
# Words that may carry a limit, though they don't show what it applies to.
_LOOSE_LIMITS = {
    Scope.ONLY: "just|alone|exclusive|dedicated|private|limited|special|seasonal|reserved|simply|merely"
    r"|(?:nothing|none) (?:but|other than)|as long as|provided|unique\w*|unaccompanied|on their own"
    "|sole|all you"
    r"|(?:guest|staff|member|resident|customer)s?'? (?:parking|car park|entrance|lounge|room)",
    Scope.EXCEPT: r"others?|otherwise|besides|outside|else\w*|non-?\w+|un(?:auth|design|less)\w*|rest"
    r"|remov\w+|without|exception|beyond|addition|(?:is|are)(?: not|n't) an?",
}
# Japanese that English may well make negative, such as 苦手 (not good at).
_LEANS_NEGATIVE = re.compile(
    "な[いくし]|ません|(?<![必ま])ず|[不未嫌違除限禁]|いいえ|無(?![料休])|(?<!無)休|非(?!常)"
    "|下手|へた|苦手|以外|のみ|(?<!いた)だけ|しか|専用|難し|困難|にく[いく]|控え|慎[しみんむ]|避け|やめ"
)
_REQUESTS = re.compile("くだ|下さ|願|必|要|こと|限|のみ|制|ましょう")
_ENDS_A_SENTENCE = re.compile(r"(?:です|でした|た)?\W*(?:。|$)")
_PLAIN_WITHOUT = re.compile("[な無]し$|[のがで]ない$|持[たち]|無[断許]")
_A_CASE = re.compile("場合|方|お客|とき|時")
_OF_INGREDIENTS = re.compile("使|含|入|抜|[な無]し|フリー|レス|ノン|代|添加|ません|禁|不可|遠慮|ないで")
# A negative on the way to the point, from its last letter: 濡れず、…, 湿らないよう…, 戻らなかった馬.
_IN_PASSING = re.compile("ず|く[、て]|いよう|った(?![。です])")


@rule(
    FindingKind.EXCEPTION,
    Severity.HARMFUL,
    "庭以外は禁煙",
    "No smoking in the garden",
    "Smoke only in the garden",
)
def lost_exception(pair: Comparison) -> Iterator[Fault]:
    """A ban "except here" is leave "only here", so what counts is whether "here" ends up affirmed."""
    for limit in (each for each in _of_a_notice(pair) if each.scope in LIMITS):
        said = [each for each in pair.statements if each.scope in LIMITS]
        if not _is_limit_kept(pair, limit, said):
            clause = clause_at(pair.source.named.statements, limit.span) or limit
            subject = f"{limit.span.of(pair.source.text).lstrip('、')} ({limit.scope})"
            yield Fault(subject, [limit.span, clause.span], [each.span for each in said])


def _is_limit_kept(pair: Comparison, limit: Statement, said: list[Statement]) -> bool:
    own = pair.source.named.statements
    is_denied = limit.is_denied != pair.has_opposite_price
    misplaced = [] if pair.has_opposite_price else contradictions(pair, limit)
    if said:
        # 2月と8月を除く is not "in February, except August".
        days = [fact.span for fact in pair.source.facts]
        if said[0].scope is limit.scope is Scope.EXCEPT and any(link.in_source in days for link in misplaced):
            return False
        # Among several clauses, which denial goes with the limit can't be told.
        is_unclear = (
            sum(each.scope is Scope.CLAUSE for each in own) > 1
            and len(said) == 1
            and len({each.is_denied for each in own if each.scope not in LIMITS}) > 1
        )
        return is_unclear or pair.is_turned_round or any(each.is_denied == is_denied for each in said)
    if limit.scope is Scope.EXCEPT and find_wording(pair.english, "including|as well as"):
        return False
    is_clause_denied = is_denied == (limit.scope is Scope.ONLY)
    clauses = {each.is_denied for each in pair.statements if each.scope is Scope.CLAUSE}
    has_own_without = any(each.scope is Scope.WITHOUT for each in own)
    loose = [span.of(pair.english).lower() for span in find_wording(pair.english, _LOOSE_LIMITS[limit.scope])]
    if any(word != "without" or not has_own_without for word in loose):
        return is_clause_denied in clauses or pair.is_turned_round
    if find_wording(pair.english, _DEMANDS if limit.scope is Scope.ONLY else r"not (?:includ|count|appl)\w+"):
        return True
    # 月曜以外は営業 is rightly "Closed on Mondays", and 現金のみ "No cards".
    return ((not is_clause_denied) in clauses or pair.is_turned_round) and not misplaced


@rule(
    FindingKind.NEGATION,
    Severity.HARMFUL,
    "タオルを入れないでください。",
    "Put towels in.",
    "Keep towels out.",
)
def lost_denial(pair: Comparison) -> Iterator[Fault]:
    """The English has no negative, or has it on the wrong thing."""
    statements = _of_a_notice(pair)
    for each in statements:
        parts = [part for part in statements if part is not each and each.span.holds(part.span)]
        is_limited = any(part.scope in LIMITS for part in (each, *parts))
        if not each.is_denied or not each.marker or is_limited or not _must_be_said(pair, each, each.marker):
            continue
        wrong = reversal(pair, each)
        if not all(map(hints_of_denial, pair.turned_wordings)):
            continue
        if has_a_denial(pair, apart_from_without=bool(parts) and each.force is Force.BAN):
            is_lost = bool(wrong) and all(reversal(pair, part) for part in parts[:1])
        else:
            # 券がないと入れません is rightly "You need a ticket", and 現金不可 "Cards only".
            is_lost = not (
                find_wording(pair.english, _DEMANDS)
                if parts
                else _says_only(pair) and not contradictions(pair, each)
            )
        if is_lost:
            start = max(each.span.start, each.marker.start - _JAPANESE_QUOTED)
            words = Span(min(wrong.in_source.start if wrong else start, each.marker.start), each.marker.end)
            yield Fault(words.of(pair.source.text), [words], wrong.in_english if wrong else [])


def _must_be_said(pair: Comparison, statement: Statement, marker: Span) -> bool:
    """English has a word of its own for many a 見えない or 空気を抜く in the middle of a sentence."""
    text = pair.source.text
    if any(statement.span.holds(each.span) for each in pair.source.named.ingredients):
        return bool(_OF_INGREDIENTS.search(statement.span.of(text)))
    if statement.scope is Scope.WITHOUT:
        return bool(_PLAIN_WITHOUT.search(statement.span.of(text)) or _A_CASE.match(text, marker.end))
    is_a_rule = any(each.force in (Force.MAY, Force.NEEDLESS) for each in pair.source.named.statements)
    return is_a_rule or not _IN_PASSING.match(text, marker.end - 1) or bool(_REQUESTS.search(text))


@rule(
    FindingKind.NEGATION,
    Severity.WARNING,
    "仏像は焼けなかった。",
    "The statue burnt.",
    "The statue didn't burn.",
)
def lost_negation(pair: Comparison) -> Iterator[Fault]:
    """Prose has many ways to do without a negative, so only one that ends a sentence is asked for."""
    is_prose = not pair.source.named.is_a_notice
    for each in _outside_terms(pair) if is_prose else ():
        is_final = each.marker and _ENDS_A_SENTENCE.match(pair.source.text, each.marker.end)
        is_negative = each.is_denied and each.scope is Scope.CLAUSE and is_final
        if each.marker and is_negative and not has_a_denial(pair) and not _says_only(pair):
            yield Fault("", [each.marker])


@rule(FindingKind.ADDED_NEGATION, Severity.HARMFUL, "ペット可", "No pets", "Pets welcome")
def added_denial(pair: Comparison) -> Iterator[Fault]:
    """The Japanese has no negative at all."""
    source = pair.source
    if not source.named.is_a_notice or any(each.is_denied for each in source.named.statements):
        return
    denials = [each for each in pair.statements if each.is_denied and each.scope is not Scope.ASIDE]
    if not denials or _LEANS_NEGATIVE.search(source.named.text) or pair.is_turned_round:
        return
    foods = [] if "アレル" in source.text else source.named.ingredients
    food_places = [span for each in foods for span in pair.links.of_ingredient(each)]
    for said in denials:
        is_plain = said.scope is not Scope.WITHOUT or any(map(said.span.overlaps, food_places))
        if said.marker and is_plain and not _is_quoted(pair, said.marker):
            words = said.span if len(said.span.of(pair.english)) <= _LONGEST_QUOTE else said.marker
            yield Fault(words.of(pair.english), in_english=[words])
            return


def _is_quoted(pair: Comparison, span: Span) -> bool:
    """Whether it is in a term, or in a note of the translator's."""
    notes = () if BRACKETS.search(pair.source.text) else BRACKETS.finditer(pair.english)
    return any(map(span.overlaps, [*filter(None, pair.terms), *(Span(*note.span()) for note in notes)]))


@rule(FindingKind.ADDED_NEGATION, Severity.HARMFUL, "犬は可、猫は不可", "No dogs or cats", "Dogs OK, no cats")
def spread_denial(pair: Comparison) -> Iterator[Fault]:
    """The Japanese allows one thing and bans another, and the English bans the first."""
    statements = _of_a_notice(pair)
    if not statements or any(each.scope in LIMITS for each in statements):
        return
    if not any(each.is_denied for each in pair.statements):
        return
    for each in statements:
        has_parts = any(part is not each and each.span.holds(part.span) for part in statements)
        if each.is_denied or each.scope is Scope.ASIDE or each.force is Force.MUST or has_parts:
            continue
        wrong = reversal(pair, each) if not pair.is_turned_round else None
        said = wrong and statement_at(pair.statements, wrong.in_english[0])
        # 予約なしで入れます is rightly "You don't need to book to enter".
        if said and each.scope is Scope.WITHOUT and said.scope is not Scope.WITHOUT:
            continue
        if wrong and said and said.force is not Force.NEEDLESS and not _is_quoted(pair, said.span):
            yield Fault(said.span.of(pair.english), [wrong.in_source], [said.span])


@rule(
    FindingKind.MIX_UP, Severity.HARMFUL, "予約が必要です。", "Booking is optional.", "Booking is essential."
)
def changed_force(pair: Comparison) -> Iterator[Fault]:
    """A "must" became a "may", a ban became "no need", or the reverse."""
    statements, text = _of_a_notice(pair), pair.source.text
    own = {each.force for each in statements}
    if own.isdisjoint(_OTHER_FORCES):
        return
    said = {each.force: each for each in pair.statements if each.scope is Scope.CLAUSE}
    for each in statements:
        other = _OTHER_FORCES.get(each.force)
        if other not in said or other in own or each.force in said or pair.is_turned_round:
            continue
        if each.force is Force.MUST and find_wording(pair.english, _ASKS):
            continue
        if each.marker and not (each.force is Force.MAY and _REQUESTS.search(text)):
            there = said[other].span if each.is_denied else said[other].marker or said[other].span
            yield Fault(f"{each.marker.of(text)} ({each.force})", [each.marker], [there])


@rule(FindingKind.MIX_UP, Severity.HARMFUL, "喫煙可", "Smoking", "Smoking allowed")
def lost_permission(pair: Comparison) -> Iterator[Fault]:
    """A sign's 可 is all that it has to say."""
    allowed = [each.marker for each in _of_a_notice(pair) if each.force is Force.MAY and not each.is_denied]
    if not allowed or any(each.force is Force.MAY for each in pair.statements) or _says_only(pair):
        return
    if any(added_denial.faults(pair)) or any(spread_denial.faults(pair)):
        return
    for marker in filter(None, allowed):
        if _ENDS_A_SIGN.match(pair.source.text, marker.start) and not find_wording(pair.english, _OFFERS):
            yield Fault(pair.source.glossed(marker, Force.MAY), [marker])


def _says_only(pair: Comparison) -> bool:
    return any(each.scope is Scope.ONLY for each in pair.statements)


def _of_a_notice(pair: Comparison) -> list[Statement]:
    return _outside_terms(pair) if pair.source.named.is_a_notice else []


def _outside_terms(pair: Comparison) -> list[Statement]:
    statements = pair.source.named.statements
    return [each for each in statements if not (each.marker and pair.source.is_in_a_term(each.marker))]
