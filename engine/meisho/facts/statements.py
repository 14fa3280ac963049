"""What each part of a sentence affirms or denies, allows or demands."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from meisho.core.spans import Span, hull
from meisho.facts.conditions import find_conditions
from meisho.facts.values import Condition
from meisho.japanese.folding import normalise
from meisho.japanese.tokens import Token, tokenise


class Scope(StrEnum):
    CLAUSE = "clause"
    ASIDE = "aside"
    """A clause that gives a reason or a case: 地震の際は."""
    ONLY = "only"
    EXCEPT = "except"
    WITHOUT = "without"


LIMITS = (Scope.ONLY, Scope.EXCEPT)


class Force(StrEnum):
    PLAIN = ""
    MAY = "allowed"
    MUST = "required"
    BAN = "not allowed"
    NEEDLESS = "not needed"


class Statement(NamedTuple):
    """A clause, or the part of one that an "only", an "except" or a "without" applies to. In any language."""

    span: Span
    scope: Scope
    is_denied: bool
    """All told. 庭園以外は禁止 denies the clause, and so affirms the garden."""
    marker: Span | None = None
    """The words that deny it, limit it or give it its force."""
    force: Force = Force.PLAIN


def statement_at(statements: Sequence[Statement], span: Span) -> Statement | None:
    """The narrowest. A reader gives a clause's parts before the clause."""
    return next((each for each in statements if each.span.start <= span.start < each.span.end), None)


def clause_at(statements: Sequence[Statement], span: Span) -> Statement | None:
    return statement_at([each for each in statements if each.scope in (Scope.CLAUSE, Scope.ASIDE)], span)


# They look negative or limiting and aren't, as なければなりません (must) and だけでなく (not only).
_IDIOM = re.compile(
    "(?:(?:なければ|なくては|ねば|ないと|なきゃ)(?:なら|なり|いけ)|かも[し知]れ|間?違い(?:あり)?"
    "|(?:ほか|他)(?:あり|なら)?|過ぎ|すぎ|すみ|申し訳(?:あり|ござい)?|構い|かまい|欠かせ|もったい"
    "|を得|でなら|たま[らり]|見逃[させ]|飽き|尽き|絶え|(?:問題|差し支え|心配)[はが]?(?:あり|ござい)?"
    "|に[もは]?(?:かかわ|関わ|限)ら|問[わい]|思わ|知られてい|変わ[らり]|惜しま|休ま(?=ず)"
    "|[分わ]から|つまら|ためらわ|無理の|少な?く?|少なから)"
    "(?:ません|[な無]い|なかった|ず|なく|ぬ)"
    "|(?:だけ|ばかり|のみ)(?:で[はも]?なく|ならず|じゃなく)|ませんか|(?:ない|なく)でしょう"
    "|(?:遠慮|[間ま]も|[お気]兼ね|見逃し|関係|こと|限り|くま|例外)(?:なく|せず)"
    "|(?:できる|出来る|どれ|これ|それ|好きな)だけ|以外に[もは]|ここ[でに]しか.+|(?:ほか|他)(?:では|に).*ない"
)
_DENYING_WORD = re.compile(
    "禁止|厳禁|禁じ|禁煙|禁酒|不可(?![欠思])|遠慮|お?控え(?=て?[く下い願])|お?断り|お(?:やめ|止め)(?=[く下])"
    "|やめ(?=て[く下]|ましょう)|だめ|ダメ(?!ー)|駄目|お?避け(?=[くて下ま])|NG|不要|無用|(?<=[しきいえ])かね(?=ま)"
    "|対象外|無効|非対応|非公開|中止|中断|取り[や止]め|閉鎖|封鎖|通行止|見合わ?せ|欠航|休止|休演"
    "|(?<=を)停止(?=し|い)|停止中|故障中|満[室席車]|売り?切れ|完売|品切れ"
)
_MODERN_NEGATIVE = re.compile("(?<=ませ)ん|(?<!せん)ず(?=[に、 ]|[^\\Wぁ-ん]|お)|ぬよう")
_PARTS = {
    Scope.EXCEPT: "以外|(?<=[をは])除[くきい]|をのぞ(?:き、|く(?=毎))|(?<![を厄災魔])除く",
    Scope.ONLY: "(?<![おたこの])のみ(?![物もなそち])|(?<![るたうく分数つ])だけ(?![れどにの]|でも)"
    "|(?<=に)限[りるら定](?!が)"
    "|(?<=[日回名様])限り|限定|専用|(?<!いつ)しか(?![しも])",
    Scope.WITHOUT: "抜き|(?<=を)抜[いく]|不使用|無添加|無断|無許可|(?<=ノン)(?:アルコール|カフェイン)"
    "|(?<=[ンルー卵])(?:フリー|レス)(?![トパ])|の[代か]わりに",
}
_PART = re.compile("|".join(f"(?P<{scope.name}>{words})" for scope, words in _PARTS.items()))
_FORCES = {
    Force.NEEDLESS: "不要|必要[はがも]?(?:あり|ござい)?(?:ません|ない|なし)|[要い]りません"
    "|なくて(?:も|結構|[よ良い]い|大丈夫)",
    Force.BAN: "禁|遠慮|控え|断り|不可|ないで|ないよう|(?:でき|出来|[えけせめれ])ません",
    Force.MUST: "必ず|必要(?![なにの])|必須|(?<![主重概必])要(?=予約|申|事前|確認|提示)|予約制|義務"
    "|(?:なければ|なくては)(?:なり|なら|いけ)",
    Force.MAY: "可能?|(?:でき|出来|いただけ|頂け|[使行入乗撮飲泊](?:え|け|れ|め|まれ))ます|OK|自由に|任意"
    "|(?:構|かま)いません|歓迎|推奨|お(?:すす|勧)め",
}
_ASIDE = re.compile("(?:場合|際|時|とき|ため|為)に?[はも]?、?$|(?:ので|から|たら|なら|ば|と)、?$")
_DOUBLE_NEGATIVE = len("されておりませ")
_CASES = ("場合", "際", "時", "とき", "ため", "為")
_JOINS = ("が", "けど", "けれど", "から", "ば", "と", "し")
_PAUSES = ("、", ",", "/", ";")
_STOPS = ("。", "!", "?", "(", ")", "※")
# What makes a clause of a bare noun, as in 撮影可、三脚禁止.
_VERDICT = re.compile(
    "(?:可能?|OK|禁止|厳禁|禁煙|不要|必要|[無有]料|休み|休[館業園]|開[館園]|営業|運[行休]|決行|中止|あり|のみ)$"
)


def find_statements(typed: str) -> list[Statement]:
    normalised = normalise(typed)
    text, tokens = normalised.text, tokenise(normalised.text)
    conditions = [fact for fact in find_conditions(text) if isinstance(fact.value, Condition)]
    # 定休日はありません has been read whole, as "open".
    settled = [*(Span(*idiom.span()) for idiom in _IDIOM.finditer(text)), *(fact.span for fact in conditions)]
    denials = [Span(*word.span()) for word in _DENYING_WORD.finditer(text)]
    denials += (Span(token.start, token.end) for token in tokens if _denies(text, token))
    denials = [span for span in denials if not any(map(span.overlaps, settled))]
    denials += (fact.span for fact in conditions if fact.value == Condition("open", False))
    starts = {token.start for token in tokens}
    parts = [
        (Span(*word.span()), Scope[str(word.lastgroup)])
        for word in _PART.finditer(text)
        if (word.start() in starts or word["WITHOUT"]) and not any(map(Span(*word.span()).overlaps, settled))
    ]
    statements = (
        statement
        for clause in _clauses(text, tokens)
        for statement in _read_clause(text, clause, sorted(denials), parts)
    )
    original = normalised.original
    return [
        each._replace(span=original(each.span), marker=each.marker and original(each.marker))
        for each in statements
    ]


def _denies(text: str, token: Token) -> bool:
    # The tokeniser finds a classical negative in many a name.
    if token.base in ("ぬ", "ず") and not _MODERN_NEGATIVE.match(text, token.start):
        return False
    is_grammar = token.pos[0] in ("助動詞", "形容詞") and token.base in ("ない", "無い", "ぬ", "ず")
    return is_grammar or token.surface in ("なし", "無し")


def _clauses(text: str, tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    start = 0
    for end in range(1, len(tokens) + 1):
        if end == len(tokens) or _ends_a_clause(text, tokens[max(0, end - 3) : end], tokens[end]):
            yield tokens[start:end]
            start = end


def _ends_a_clause(text: str, before: Sequence[Token], following: Token) -> bool:
    last = before[-1]
    if last.surface in _STOPS:
        return True
    if following.surface in _PAUSES:
        return False
    said = text[before[0].start : last.end].rstrip("".join(_PAUSES))
    # 券がないと入れません is one thought: "not without a ticket".
    if re.search("(?:ないと|なければ|ない(?:場合|時|とき)は?|除[きく]|限り|なしで)$", said):
        return False
    ends_in_zu = said.endswith(("ず", "ずに")) and any(token.surface == "ず" for token in before)
    if ends_in_zu or said.endswith(("はなく", "でなく", "ないで", "なくても", "ので")):
        return following.surface not in (
            "に",
            "ください",
            "下さい",
            "いただき",
            "て",
            "は",
            "す",
            "結構",
            "よい",
            "いい",
        )
    if last.surface in _PAUSES or following.start > last.end:
        word = before[-2] if last.surface in _PAUSES and len(before) > 1 else last
        return bool(word.form or word.pos[1] == "接続助詞" or _VERDICT.search(said) or _ASIDE.search(said))
    is_a_case = last.surface == "は" and any(token.surface in _CASES for token in before)
    return (
        is_a_case
        or last.surface in ("たら", "なら")
        or (last.surface in _JOINS and last.pos[1] == "接続助詞")
    )


def _read_clause(
    text: str, tokens: Sequence[Token], denials: Sequence[Span], parts: Sequence[tuple[Span, Scope]]
) -> Iterator[Statement]:
    span = Span(tokens[0].start, tokens[-1].end)
    own = [(marker, scope) for marker, scope in parts if span.holds(marker)]
    # 肉を使わない料理 and 予約なし deny only what comes before them.
    inner = {
        Span(token.start, token.end)
        for token, after in pairwise([*tokens, tokens[-1]])
        if token.surface in ("なし", "無し")
        or (after is not token and after.pos[0] == "名詞" and after.surface not in ("こと", "ため", "もの"))
        or after.surface in ("と", "ば", "お")
    }
    main = [marker for marker in denials if span.holds(marker) and not _is_inner(text, marker, inner)]
    own += ((marker, Scope.WITHOUT) for marker in denials if span.holds(marker) and marker not in main)
    # しか takes a negative and means "only".
    if any(marker.of(text) == "しか" for marker, _scope in own):
        main = main[:-1]
    # 禁止されていません is denied twice, but 禁止のため入れません says one thing twice.
    is_twice = len(main) > 1 and main[-1].start - main[-2].end <= _DOUBLE_NEGATIVE
    is_denied = bool(main) and not (is_twice and main[-1].of(text).startswith(("ん", "な")))
    start = span.start
    for marker, scope in sorted(own):
        topics = (token.end for token in tokens if token.surface == "は" and token.end < marker.start - 1)
        reach = Span(max([start, *topics]), marker.end)
        if reach.start < reach.end:
            yield Statement(reach, scope, is_denied == (scope is Scope.ONLY), marker)
        start = marker.end
    force, words = (Force.MAY, hull(main)) if main and not is_denied else _force(text, span, is_denied)
    is_aside = not is_denied and _ASIDE.search(span.of(text))
    denial = _with_its_verb(main[-1], tokens) if is_denied else None
    yield Statement(span, Scope.ASIDE if is_aside else Scope.CLAUSE, is_denied, denial or words, force)


def _is_inner(text: str, marker: Span, before_a_noun: set[Span]) -> bool:
    return marker in before_a_noun and marker.of(text).startswith(("な", "無"))


def _force(text: str, span: Span, is_denied: bool) -> tuple[Force, Span | None]:
    for force in (Force.NEEDLESS, Force.BAN) if is_denied else (Force.MUST, Force.MAY):
        if words := re.compile(_FORCES[force]).search(text, *span):
            return force, Span(*words.span())
    return Force.PLAIN, None


def _with_its_verb(marker: Span, tokens: Sequence[Token]) -> Span:
    """飲めません, where the tokeniser's negative is only ん."""
    start = marker.start
    for token in reversed([token for token in tokens if token.end <= marker.start]):
        if not token.form and token.pos[1] != "接続助詞":
            break
        start = token.start
    return Span(start, marker.end)
