"""The one way into the engine, for the window, the command line, the evaluation and other programs."""

import textwrap
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from threading import Lock

from meisho.checks.checker import Checker, judge
from meisho.checks.consistency import inconsistencies
from meisho.checks.context import Context
from meisho.checks.finding import Finding, FindingKind
from meisho.core.files import write_atomically
from meisho.core.progress import Progress, pausably, unwatched
from meisho.core.spans import Span
from meisho.drafting.doubting import doubt_draft
from meisho.drafting.draft import Draft
from meisho.drafting.drafter import Drafter, Options
from meisho.drafting.repairing import Search, find_repair
from meisho.formats.document import Document, Leftover, Segment
from meisho.formats.exporting import export_document
from meisho.lexicon.given_readings import find_given_readings
from meisho.models.translator import Model, Pair, Request
from meisho.profile import Profile

_LONGEST_ENGLISH = 400
_MOST_WORDINGS = 5


class Service:
    """Holds a translation model, which it loads when that is first needed.

    One thread at a time may translate or change the model. Any thread may check, or read `model`.
    """

    def __init__(self, model: str | Model | None = None) -> None:
        """`model` is a name from `meisho models list`. None is the one in the settings, or else the best."""
        self._name = model.name if isinstance(model, Model) else model
        self._model = model if isinstance(model, Model) else None
        self._loading = Lock()
        self._drafter: tuple[Profile, Options, Drafter] | None = None

    @property
    def is_loaded(self) -> bool:
        return self._model is not None

    @property
    def model(self) -> Model:
        with self._loading:
            if self._model is None:
                from meisho.models.store import load_model

                self._model = load_model(self._name)
            return self._model

    def use_model(self, name: str | None) -> None:
        """Switch to another model. The old one is let go first, since two may not fit in memory."""
        if name != self._name:
            self._name = name
            self.forget_model()

    def forget_model(self) -> None:
        """Load the model again at its next use, as when other weights were installed under its name."""
        with self._loading:
            if self._model:
                self._model.close()
            self._model = self._drafter = None

    def warm_up(self) -> None:
        """Start both decoders, so that a damaged model fails here and not on every segment."""
        try:
            self.model.forward.translate([Request("京都")])
            self.model.backward.translate([Request("Kyoto")])
        except BaseException:
            self.forget_model()
            raise

    def warm_up_checks(self) -> None:
        """Load their dictionaries and patterns, which several threads would otherwise all want at once."""
        pair = "京都の寺は9時に開きます。", "The temple in Kyoto opens at 9:00."
        self.check([pair], Profile(), by_machine=True)

    def translate(
        self,
        segments: Iterable[str | Segment],
        profile: Profile,
        options: Options | None = None,
        *,
        progress: Progress = unwatched,
        switched: Sequence[Collection[Span]] = (),
        memory: Callable[[str], str | None] | None = None,
        whole_text: Iterable[str | Segment] | None = None,
        similar: Sequence[Search] = (),
        contexts: Sequence[Context] = (),
        nearest: Callable[[str], Pair | None] | None = None,
    ) -> list[Draft]:
        """A draft of each segment, in order. `progress` may raise `Cancelled` to stop the work.

        `switched` has, for each segment, the spans of the glossary matches that were switched off or on.
        `memory` gives a segment's approved English, if there is any. That is checked, and not drafted.
        So is the English that a bilingual sheet already has, which comes first.
        `similar` finds approved pairs to repair. Such English is checked too, and flagged as repaired.
        `whole_text` is all the Japanese, for a caller that translates it a part at a time. It says how names
        are read, and some methods learn from it. It is read only when the profile, options or model change.

        A language model also reads each segment's context, and the approved pair that is `nearest` to
        it. `Segment`s are taken to be in the document's order. If they aren't, pass their `contexts`.
        """
        segments = list(segments)
        given = list(map(_as_segment, segments))
        texts = [segment.text for segment in given]
        switched = switched or [()] * len(texts)
        drafter = self._drafter_for(profile, options or Options(), whole_text or given, progress)
        if whole_text is None:
            drafter.read_names_as(_readings(profile, given))
        approved = [each.existing or (memory(each.text) if memory else None) for each in given]
        checker = Checker(profile.glossary, profile.style)
        marks: list[tuple[Finding, ...]] = [()] * len(texts)
        for number, text in enumerate(texts if similar else ()):
            if approved[number] is None and (repair := find_repair(text, checker, *similar)):
                approved[number] = repair.english
                marks[number] = (Finding(FindingKind.REPAIRED, repair.match[0]),)
        new = [number for number, english in enumerate(approved) if english is None]
        limits = [given[n].max_length for n in new]
        around = []
        for number in new if self.model.is_slow else ():
            progress(0, len(texts))
            context = contexts[number] if contexts else context_in(segments, number)
            around.append(context._replace(match=nearest(texts[number])) if nearest else context)
        drafted = iter(
            drafter.draft([texts[n] for n in new], progress, [switched[n] for n in new], limits, around)
        )
        return [
            next(drafted) if english is None else _checked(checker, segment, english, spans, mark)
            for segment, english, spans, mark in zip(given, approved, switched, marks, strict=True)
        ]

    def other_wordings(
        self,
        segment: str | Segment,
        profile: Profile,
        options: Options | None = None,
        *,
        unlike: Collection[str] = (),
        max_length: int | None = None,
        switched: Collection[Span] = (),
        context: Context | None = None,
        progress: Progress = unwatched,
    ) -> list[Draft]:
        """A few drafts of one segment, best first, apart from the English in `unlike`. There may be none.

        None has more faults than the best. All keep to `max_length`, or else to the segment's own limit.
        """
        given = _as_segment(segment)
        kept = self._drafter
        drafter = self._drafter_for(profile, options or Options(), [given], progress)
        # One that has seen only this segment must not stand for one that has read the whole text.
        self._drafter = kept
        limit = given.max_length if max_length is None else max_length
        drafts = drafter.other_wordings(
            given.text, switched, limit, context or context_in([given], 0), progress
        )
        return [draft for draft in drafts if draft.after not in unlike][:_MOST_WORDINGS]

    def check(
        self,
        pairs: Iterable[tuple[str | Segment, str]],
        profile: Profile,
        *,
        progress: Progress = unwatched,
        by_machine: bool = False,
    ) -> list[Draft]:
        """Judge each (Japanese, English) pair, without loading a model. The findings are in `flags`.

        English that was written `by_machine` is also doubted, where it seems to lose or invent words.
        """
        given = [(_as_segment(source), english) for source, english in pairs]
        texts = [(source.text, english) for source, english in given]
        checker = Checker(profile.glossary, profile.style)
        drafts: list[Draft] = []
        for (source, english), across in zip(given, inconsistencies(texts), strict=True):
            progress(len(drafts), len(given))
            drafts.append(_checked(checker, source, english, (), across, by_machine))
        return drafts

    def translate_back(self, english: str) -> str:
        """The Japanese that the model makes of a translation, in pieces that it can manage."""
        requests = [Request(piece) for piece in textwrap.wrap(english, _LONGEST_ENGLISH)]
        return "".join(best.text for best, *_rest in self.model.backward.translate(requests))

    def export(self, document: Document, drafts: Sequence[Draft], path: str | Path) -> list[Leftover]:
        """Write the document with its drafts in place, in its own format. Returns what is still Japanese."""
        data, leftovers = export_document(document, drafts, translator=self.model.forward)
        write_atomically(Path(path), data)
        return leftovers

    def _drafter_for(
        self, profile: Profile, options: Options, whole_text: Iterable[str | Segment], progress: Progress
    ) -> Drafter:
        if self._drafter is None or self._drafter[:2] != (profile, options):
            drafter = Drafter(
                self.model, profile.glossary, options, profile.paraphrases, profile.style, profile.synonyms
            )
            segments = list(map(_as_segment, pausably(whole_text)))
            drafter.prepare([segment.text for segment in segments], progress)
            drafter.read_names_as(_readings(profile, segments))
            self._drafter = profile, options, drafter
        return self._drafter[2]


def context_in(segments: Sequence[str | Segment], number: int) -> Context:
    """That of one of a document's segments. Bare strings need not be from one text, so they have none."""
    own = segments[number]
    if isinstance(own, str):
        return Context()
    before, after = segments[max(number - 1, 0) : number], segments[number + 1 : number + 2]
    texts = ("".join(_as_segment(each).text for each in side) for side in (before, after))
    return Context(next(texts), next(texts), own.headings)


def _readings(profile: Profile, segments: Iterable[Segment]) -> Iterator[tuple[str, str]]:
    return chain(profile.readings, find_given_readings((each.text, each.furigana) for each in segments))


def _as_segment(source: str | Segment) -> Segment:
    return Segment(source, "") if isinstance(source, str) else source


def _checked(
    checker: Checker,
    source: Segment,
    english: str,
    switched: Collection[Span],
    more: tuple[Finding, ...] = (),
    by_machine: bool = False,
) -> Draft:
    """English that no model wrote, as a draft, so that reports and exports treat both alike."""
    read = checker.read(source.text, switched, source.max_length)
    terms, facts, passed_over, findings = checked = judge(read, english)
    if by_machine:
        findings += tuple(doubt_draft(read, english, checked))
    return Draft(source.text, "", english, terms, facts, flags=findings + more, passed_over=passed_over)
