"""The HTML of “Why this draft”: how the terms got in, the other tries, and the English translated back."""

from gettext import gettext as _
from html import escape

from meisho.checks.placement import How, Placement
from meisho.drafting.draft import Attempt
from meisho.drafting.round_trip import RoundTrip
from meisho_gui.panels.cards import card, key_link, line_with_key, small_print, wide_line
from meisho_gui.panels.panel import heading, item, line
from meisho_gui.panels.story import Story
from meisho_gui.theme import colours


def explain_draft(story: Story, trip: RoundTrip | None) -> list[str]:
    draft, parts = story.draft, []
    if draft is None:
        parts.append(line(_("This row has no machine draft."), "muted"))
    elif not draft.before:
        parts.append(line(_("It was put together from terms, numbers and set phrases, without the model.")))
    elif draft.terms:
        parts.append(heading(_("How the terms got in")))
        terms = {(each.source, each.target): each for each in draft.terms}.values()
        parts += [item(f"{each.source}  {each.target}", _how(each)) for each in terms]
    if draft and draft.paraphrases:
        parts.append(heading(_("Paraphrases in the draft")))
        parts += [line(f"{each.source} → {each.paraphrase}") for each in draft.paraphrases]
    if attempts := story.attempts:
        parts.append(heading(_("Drafts")))
        numbered = enumerate(attempts, len(story.hits))
        parts += [_attempt(number, each, each.text == story.row.drafted) for number, each in numbered]
    if trip:
        parts.append(heading(_("The translation, turned back into Japanese")))
        parts.append(
            item(trip.back_translation, _("This is a machine's work too, and may be wrong by itself."))
        )
        parts.append(line(_likeness(trip.bleu), "muted"))
    return parts


def _how(placement: Placement) -> str:
    return {
        How.MODEL: _("The model already uses the glossary's English"),
        How.REPLACED: _("Put in the place of the model's own wording"),
        How.SYNONYM: _("Translated as its synonym {word}, then swapped back"),
        How.PLACEHOLDER: _("Translated as the placeholder {word}, then swapped back"),
        How.INLINE: _("The model was given its English, and kept it"),
        How.RULE: _("Put in without the model"),
        How.FORCED: _("The model was made to use it"),
    }.get(placement.how, _("Not in the translation")).format(word=placement.stand_in)


def _likeness(bleu: float) -> str:
    return _("Likeness to the original: {score:.0f} of 100 (round-trip BLEU)").format(score=bleu)


def _attempt(number: int, attempt: Attempt, is_draft: bool) -> str:
    title = f'<span class="good">{escape(_("Chosen"))}</span>' if is_draft else escape(_("Also tried"))
    key = key_link("sentence", "Ctrl", number)
    rows = [line_with_key(f"<small>{title}</small>", key, "muted"), wide_line(escape(attempt.text))]
    about = []
    swaps = [
        f"{each.term} → {each.word}" + ("" if each.similarity is None else f" ({each.similarity:.0%})")
        for each in attempt.stand_ins
    ]
    if swaps:
        about.append(_("The model read: {words}").format(words=", ".join(swaps)))
    if attempt.back_translation:
        about.append(_("Back in Japanese: {text}").format(text=attempt.back_translation))
    if attempt.round_trip_bleu is not None:
        about.append(_likeness(attempt.round_trip_bleu))
    rows += (small_print(escape(text)) for text in about)
    return card(rows, colours().selected if is_draft else colours().window)
