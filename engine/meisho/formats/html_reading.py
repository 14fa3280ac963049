"""Finding the passages of HTML, whether it is a whole page or lies inside Markdown."""

import html
import re
from collections.abc import Callable
from dataclasses import replace
from gettext import gettext as _

from meisho.core.spans import Span
from meisho.facts.markup import find_markup
from meisho.formats.document import Leftover
from meisho.formats.html_looks import is_foreign, look_of, settle_looks
from meisho.formats.html_tables import TableWalk
from meisho.formats.html_tokens import Attribute, HtmlToken, OpenElements, attributes_of
from meisho.formats.inline import Flow
from meisho.formats.neighbours import set_apart
from meisho.formats.paragraph import Look, Role
from meisho.formats.patching import Passage, SourceText, plain_paragraph
from meisho.japanese.script import has_japanese

_INLINE = re.compile(
    "a|abbr|acronym|b|bd[io]|big|cite|data|del|dfn|em|font|i|ins|mark|nobr|q|s|small|span|strike|strong"
    "|su[bp]|time|tspan|tt|u|wbr|picture|source"
)
_CODE = re.compile("code|kbd|samp|var|math|script|style")
_WITHOUT_TAGS = ("title", "option", "textarea", "text", "desc")
"""A tag in these would be shown as typed, or would end an SVG picture."""
_ROLES = {"br": Role.LINE_BREAK, "img": Role.WORD, "input": Role.WORD}
_SHOWN = re.compile("alt|title|placeholder|label|summary|abbr|aria-(?:label|description|placeholder)")
_SHOWN_META = re.compile("(?:og:|twitter:)?(?:description|keywords|title|site_name|image:alt)", re.I)
_LABEL_CLASS = re.compile("label|badge")
_BARE_HIDDEN = re.compile(r"""(?:[^"']|"[^"]*"|'[^']*')*?\shidden[\s/>]""", re.I)
# Passed over whole if they have no Japanese: a note's number, and an icon.
_MARKS = {
    "sup": re.compile(r"<sup\b.{0,300}?</sup>", re.I | re.S),
    "svg": re.compile(r"<svg\b(?:(?!<svg).){0,20000}?</svg>", re.I | re.S),
}
_RAISED_FIGURE = re.compile(r"<sup\b[^<>]*>\d+</sup>", re.I)
_ENTITY = r"&#?\w+;"
_ENTITY_OR_SPACE = re.compile(rf"{_ENTITY}|[ \t\r\n\f]*[\t\r\n\f][ \t\r\n\f]*|  +", re.A)
_ENTITY_OR_LINE_END = re.compile(rf"{_ENTITY}|\r*\n|\r", re.A)
_WIDE = re.compile("[、\u3003-\u9fff\uf900-\ufaff\uff02-\uff1e\uff20-\uff9f\U00020000-\U000323af]")


def escape_text(text: str) -> str:
    return html.escape(text, quote=False)


def in_italics(text: str) -> str:
    return f"<i>{text}</i>"


def _is_wrapped_word(before: str, after: str) -> bool:
    """Whether a line of source that ends between these characters cuts Japanese, which has no spaces."""
    return bool(_WIDE.match(before) or (_WIDE.match(after) and before not in "。！？.!?"))


class HtmlReader:
    """Takes tokens, text and other markup in the order of the file, and gathers passages."""

    def __init__(self, source: SourceText) -> None:
        self.source = source
        self.passages: list[Passage] = []
        self.left_alone: list[Leftover] = []
        self.escape: Callable[[str], str] = escape_text
        self.finish: Callable[[str], str] = str
        self.italicise: Callable[[str], str] = in_italics
        self._in_label = False
        self.elements = OpenElements()
        self._tables: list[TableWalk] = []
        self._option: HtmlToken | None = None
        """The open <option>, if it has no value but its text."""
        self._flow = Flow()
        self._span: Span | None = None
        self._first_words: int | None = None
        self._skipped: list[HtmlToken] = []
        """The element that is being passed over, and those of its name that are open inside it."""
        self._in_ruby = self._in_reading = self._in_kana = self._in_pre = False
        self._last_character = ""

    def flow_at(self, span: Span) -> Flow:
        """The current paragraph, extended to hold `span`. Inside a skipped element, a throwaway one."""
        if self._skipped:
            return Flow()
        self._span = Span(self._span.start if self._span else span.start, span.end)
        return self._flow

    def text(self, span: Span, text: str) -> None:
        if self._skipped:
            return
        if self._in_reading or (self._in_ruby and not text.strip()):
            self.flow_at(span).after_last_text(span)
            if self._in_reading and self._in_kana:
                self._flow.reading(text)
            if self._in_reading and not has_japanese(self._last_character):
                self.leave(span, _("furigana"))
            return
        self.flow_at(span).text(text, span, look=self.elements.look)
        if text.strip():
            self._last_character = text[-1]
            self._first_words = span.start if self._first_words is None else self._first_words

    def entity(self, span: Span) -> None:
        """A space between two words, as in 大人&nbsp;500円, stays a code, or the English would lose it."""
        written, following = span.of(self.source.text), self.source.text[span.end : span.end + 1]
        is_code = self._last_character.isalnum() and following.isalnum() and find_markup(written)
        meant = html.unescape(written)
        self.text(span, written if is_code and meant in "\xa0\u2002\u2003\u2009" else meant)

    def leave(self, span: Span, kind: str) -> None:
        self.left_alone += self.source.leftovers(span, kind)

    def wrap(self, span: Span) -> None:
        """White space that runs over the end of a line."""
        following = self.source.text[span.end : span.end + 1]
        joins = self._last_character and _is_wrapped_word(self._last_character, following)
        self.text(span, "" if joins else " ")

    def end_paragraph(self) -> None:
        if self._span and self._first_words is not None:
            place = self.source.place(self._first_words)
            paragraph = self._flow.paragraph(lambda pieces: settle_looks(set_apart(pieces)))
            passage = Passage(self._span, paragraph, place, self.escape, self.finish)
            passage = replace(
                passage, is_label=self._in_label, italicise=str if self._in_label else self.italicise
            )
            if self._option and self._option.span.end == self._span.start:
                passage = _keeping_value(passage)
            (self._tables[-1].add if self._tables else self.passages.append)(passage)
        self._flow, self._span, self._first_words, self._last_character = Flow(), None, None, ""
        self._in_ruby = self._in_reading = False

    def end(self, place: int) -> None:
        """The end of the page or of a Markdown block, where whatever is open closes."""
        if self._skipped:
            self._stop_skipping(place)
        self.end_paragraph()

    def close_tables(self) -> None:
        """The end of the file, where a table may still be open."""
        while self._tables:
            self.table_tag("table", False)

    def table_tag(self, name: str, opens: bool, columns: int = 1, rows: int = 1) -> None:
        if name == "table" and opens:
            self._tables.append(TableWalk())
        elif name == "table" and self._tables:
            passages, readings = self._tables.pop().table.read()
            self.passages += passages
            self.left_alone += readings
        elif name == "tr" and opens and self._tables:
            self._tables[-1].start_row()
        elif name in ("td", "th") and opens and self._tables:
            self._tables[-1].start_cell(columns, rows)

    def token(self, token: HtmlToken) -> None:
        if self._skipped:
            self._skip(token)
        elif token.kind == "text":
            self._source_text(token.span)
        elif token.kind == "other":
            self.flow_at(token.span).atom(token.span)
            self.leave(token.span, _("comment"))
        elif token.name in ("ruby", "rb", "rbc", "rt", "rp", "rtc"):
            self._ruby(token)
        elif self._in_reading and _INLINE.fullmatch(token.name):
            self.flow_at(token.span).after_last_text(token.span)
        else:
            self._element(token)

    def _element(self, token: HtmlToken) -> None:
        attributes = attributes_of(self.source.text, token)
        values = {name: attribute.value.lower() for name, attribute in attributes.items()}
        # On the whole page, the mark is meant for a browser's own translator.
        refused = token.name not in ("html", "body") and (
            values.get("translate") == "no" or "notranslate" in values.get("class", "").split()
        )
        if token.kind == "start" and (refused or _CODE.fullmatch(token.name) or self._is_mark(token)):
            self._skipped = [token]
            return
        look = self._enter_or_leave(token, values)
        if refused:
            self.leave(token.span, _("not to be translated"))
        else:
            self._attributes(token, attributes, look)
        if token.name in _ROLES:
            self.flow_at(token.span).atom(token.span, _ROLES[token.name])
        elif not _INLINE.fullmatch(token.name):
            self._block(token, values)
        elif token.kind == "start":
            is_link = token.name == "a"
            stands_alone = "href" in values or bool(_LABEL_CLASS.search(values.get("class", "")))
            self.flow_at(token.span).open(token.name, token.span, is_link or "id" in values, stands_alone)
        elif token.kind == "end":
            unopened = Role.SEPARATOR if token.name == "a" else Role.MARK
            self.flow_at(token.span).close(token.name, token.span, unopened)
        else:
            self.flow_at(token.span).atom(token.span)

    def _is_mark(self, token: HtmlToken) -> bool:
        text, start = self.source.text, token.span.start
        if token.name not in _MARKS or _RAISED_FIGURE.match(text, start):
            return False
        whole = _MARKS[token.name].match(text, start)
        return whole is not None and not has_japanese(re.sub("<[^>]*>", "", whole[0]))

    def _enter_or_leave(self, token: HtmlToken, values: dict[str, str]) -> Look:
        """Returns the look of the token's element."""
        if token.kind == "end":
            self.elements.close(token.name)
            return self.elements.look
        self.elements.end_before(token.name)
        if "hidden" in token.span.of(self.source.text) and _BARE_HIDDEN.match(self.source.text, *token.span):
            values = {**values, "hidden": ""}
        look = look_of(token.name, values, bool(_INLINE.fullmatch(token.name)), self.elements.look)
        if token.kind == "start":
            is_raised = _RAISED_FIGURE.match(self.source.text, token.span.start)
            self.elements.open(token.name, Look.RAISED if is_raised else look)
        return look

    def _block(self, token: HtmlToken, values: dict[str, str]) -> None:
        self.end_paragraph()
        opens = token.kind == "start"
        self._in_label = opens and token.name in _WITHOUT_TAGS
        if token.name in ("pre", "textarea"):
            self._in_pre = opens
        self._option = token if opens and token.name == "option" and "value" not in values else None
        spans = (values.get(name, "")[:4] for name in ("colspan", "rowspan"))
        self.table_tag(token.name, opens, *(max(int(span), 1) if span.isdecimal() else 1 for span in spans))

    def _attributes(self, token: HtmlToken, attributes: dict[str, Attribute], look: Look) -> None:
        kinds = [attributes[name].value for name in ("name", "property") if name in attributes]
        # A named submit button sends its label to the server, which expects the Japanese.
        buttons = {"button", "reset"} if "name" in attributes else {"button", "reset", "submit"}
        kind = attributes["type"].value.lower() if "type" in attributes and token.name == "input" else ""
        for name, (value, span) in attributes.items():
            if not has_japanese(value) or name in ("href", "src", "srcset", "id", "class", "style"):
                continue
            shown = (
                _SHOWN.fullmatch(name)
                or (name == "content" and any(map(_SHOWN_META.fullmatch, kinds)))
                or (name == "value" and kind in buttons)
            )
            place = f"{self.source.place(span.start)}, {name}"
            if shown and not is_foreign(value, look):
                self.passages.append(
                    Passage(span, plain_paragraph(value), place, finish=_quoted, is_label=True)
                )
            else:
                self.left_alone.append(Leftover(value, place))

    def _source_text(self, span: Span) -> None:
        text, read = self.source.text, span.start
        for found in (_ENTITY_OR_LINE_END if self._in_pre else _ENTITY_OR_SPACE).finditer(text, *span):
            if found.start() > read:
                self.text(Span(read, found.start()), text[read : found.start()])
            read = found.end()
            if found[0][0] == "&":
                self.entity(Span(*found.span()))
            elif self._in_pre:
                self.flow_at(Span(*found.span())).atom(Span(*found.span()), Role.LINE_BREAK)
            elif found[0].strip(" \t"):
                self.wrap(Span(*found.span()))
            else:
                self.text(Span(*found.span()), " ")
        if read < span.end:
            self.text(Span(read, span.end), text[read : span.end])

    def _ruby(self, token: HtmlToken) -> None:
        flow, opens = self.flow_at(token.span), token.kind == "start"
        if opens and token.name in ("ruby", "rb", "rbc"):
            flow.before_next_text(token.span)
            flow.open_base(first=token.name == "ruby")
        else:
            flow.after_last_text(token.span)
        self._in_kana = opens and token.name == "rt"
        if self._in_kana:
            flow.open_reading()
        self._in_reading = opens and token.name in ("rt", "rp", "rtc")
        self._in_ruby = opens or token.name != "ruby"

    def _skip(self, token: HtmlToken) -> None:
        if token.name == self._skipped[0].name and token.kind == "start":
            self._skipped.append(token)
        elif token.name == self._skipped[0].name and token.kind == "end":
            if len(self._skipped) > 1:
                self._skipped.pop()
            else:
                self._stop_skipping(token.span.end)

    def _stop_skipping(self, end: int) -> None:
        first, self._skipped = self._skipped[0], []
        span = Span(first.span.start, end)
        is_word = _INLINE.fullmatch(first.name) or _CODE.fullmatch(first.name)
        is_mark = first.name in (*_MARKS, "script", "style")
        role = Role.MARK if is_mark else Role.WORD if is_word else Role.SEPARATOR
        self.flow_at(span).atom(span, role)
        if first.name not in ("sup", "style"):
            self.leave(span, f"<{first.name}>")


def _keeping_value(option: Passage) -> Passage:
    """An option with no value sends its text, so the Japanese becomes its value. The span takes in the >."""
    value = _quoted(option.paragraph.text.strip(" "))
    span = Span(option.span.start - 1, option.span.end)
    return replace(option, span=span, finish=lambda text: f" value={value}>{text}")


def _quoted(value: str) -> str:
    return '"' + escape_text(value).replace('"', "&quot;") + '"'
