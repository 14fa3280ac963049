"""A sentence that a model can't manage whole, cut in two."""

import re
from collections.abc import Sequence
from dataclasses import replace

from meisho.checks.finding import Finding, FindingKind
from meisho.checks.source import Source
from meisho.core.spans import Span
from meisho.drafting.draft import Draft
from meisho.drafting.joining import join_drafts
from meisho.drafting.rule_drafts import needs_model
from meisho.japanese.sentences import bracket_pairs, split_clauses
from meisho.japanese.tokens import tokenise

_SHORTEST_CLAUSE = 6
# These end in a verb, but English says them with "for", "about" or "if".
_LEADS_ON = re.compile(
    "(?:に(?:対し|関し|際し|つい|おい|[よ因]り|よっ|伴い|従い|比べ|加え|応じ|沿っ|わた[りっ]|とっ|かけ)て?|として"
    "|を(?:通じ|はじめ|除[きい])て?|[たな]ら|[えけせてねべめれ]ば|[うくすつぬぶむる]と)[はも]?\\W*$"
)
_COMMON_OPENING = re.compile(r"(?:The|An?|It|He|She|They|We|You|There|This|These|In|On|At|And|But|Please) ")


def halves(piece: Source) -> list[Span]:
    """Two spans that meet at the comma nearest the middle, after a verb if possible. Or none."""
    length = len(piece.text)
    whole = [slot.span for slot in piece.slots]
    # A long quotation may be cut, since it may be most of the sentence.
    whole += (pair for pair in bracket_pairs(piece.text) if pair.end - pair.start < length * 0.8)
    cuts = [
        clause.end
        for clause in split_clauses(piece.text, whole)
        if _SHORTEST_CLAUSE <= clause.end <= length - _SHORTEST_CLAUSE
    ]
    if not cuts:
        return []
    cut = min(cuts, key=lambda cut: (not _ends_on_a_verb(piece.text[:cut]), abs(cut - length / 2)))
    spans = [Span(0, cut), Span(cut, length)]
    return spans if any(needs_model(piece.part(span)) for span in spans) else []


def has_two_verbs(piece: Source) -> bool:
    """Whether its halves can be two English sentences."""
    return any(_ends_on_a_verb(first.of(piece.text)) for first in halves(piece)[:1])


def _ends_on_a_verb(clause: str) -> bool:
    """Whether the clause can stand as an English sentence of its own."""
    if _LEADS_ON.search(clause):
        return False
    words = [token for token in tokenise(clause) if token.pos[0] != "補助記号"]
    return bool(words) and (
        words[-1].pos[0] in ("動詞", "助動詞", "形容詞") or words[-1].pos[1] == "接続助詞"
    )


def join_halves(source: str, parts: Sequence[tuple[Span, Draft]]) -> Draft:
    """Two sentences if the first half can be one, and otherwise one with a comma."""
    (first_span, first), (second_span, second) = parts
    ending = "." if _ends_on_a_verb(first.source) else ","
    last_slot = max((p.target_span.end for p in first.terms + first.facts if p.target_span), default=0)
    text = first.after[:last_slot] + first.after[last_slot:].rstrip(".,;: ")
    has_ended = text.rstrip('”"').endswith((ending, "!", "?"))
    first = replace(first, after=text if has_ended else text + ending)
    if ending == "," and _COMMON_OPENING.match(second.after):
        second = replace(second, after=second.after[0].lower() + second.after[1:])
    joined = join_drafts(source, [(first_span, first), (second_span, second)])
    # The other tries that passed would lack the mended joint.
    attempts = (replace(a, text=a.text and joined.after) for a in joined.attempts if a.chosen or not a.text)
    split = Finding(FindingKind.SPLIT, "", Span(0, len(source)), Span(0, len(joined.after)))
    return replace(joined, attempts=tuple(attempts), flags=(*joined.flags, split))
