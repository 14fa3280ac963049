"""The Sentence panel, the keys that take things from it, and switching a match off or on."""

from functools import partial
from gettext import gettext as _

from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from meisho.core.spans import Span
from meisho.drafting.round_trip import RoundTrip, scored_trip
from meisho.project.edits import Edits
from meisho.project.rows import Row
from meisho_gui.commands import keys_of
from meisho_gui.features.feature import Feature
from meisho_gui.panels.cards import MOST_KEYS
from meisho_gui.panels.panel import Panel
from meisho_gui.panels.sentence import tell_story
from meisho_gui.panels.story import Story, gather
from meisho_gui.panels.why import explain_draft
from meisho_gui.widgets import down, mouse_button, named


class SentencePanel(Feature):
    def install(self) -> None:
        self.panel = Panel(_("Sentence"))
        self.why = Panel(_("Why this draft"))
        self.story: Story | None = None
        self.round_trip: RoundTrip | None = None
        self._asked: Row | None = None
        self._at_rest = QTimer(self, singleShot=True, interval=350)
        add = self.commands.add
        add("glossary", "switch", _("Switch a term off or on…"), self._show_matches, "Ctrl+L", self.has_row)
        self._page = page = named(QWidget(), _("Sentence"), "side")
        add("view", "show_sentence", _("Sentence panel"), partial(self.window.show_panel, page), "F6")
        add("view", "why", _("Why this draft"), self._fold_or_unfold, "Shift+F6").setCheckable(True)
        self._fold: QPushButton = named(mouse_button("", self.commands["why"].trigger), style="fold")
        page.setLayout(down((self.panel, 2), self._fold, (self.why, 3), margins=(0, 0, 0, 0), spacing=0))
        page.setFocusProxy(self.panel)
        self.window.add_panel(page)
        self._fold_or_unfold()
        for number in range(MOST_KEYS):
            add("", f"sentence_{number}", "", partial(self._use_sentence, number), f"Ctrl+{number + 1}")
            add("", f"word_{number}", "", partial(self._use_word, number), f"Alt+{number + 1}")
        for panel in (self.panel, self.why):
            panel.anchorClicked.connect(self._follow)
        self._at_rest.timeout.connect(self._translate_back)
        self.table.moved.connect(partial(self._look_up, True))
        self.session.segments.rows_changed.connect(self._look_up)
        self.session.settings_changed.connect(self._show)
        self.session.opened.connect(
            lambda: self.window.tabs.setCurrentWidget(page) if self.has_rows() else None
        )

    def _fold_or_unfold(self) -> None:
        """It stays open from row to row, until it is closed."""
        action = self.commands["why"]
        is_open = action.isChecked()
        self._fold.setText(f"{'−' if is_open else '+'}  {action.text()}  ({keys_of(action)})")
        self.why.setVisible(is_open)
        if is_open:
            self.window.tabs.setCurrentWidget(self._page)
            self._take(self.story)

    def _look_up(self, again: bool = False) -> None:
        row, project = self.window.row, self.session.project
        if row == self._asked and not again:
            return
        if not (
            row and self._asked and (row.id, row.translation) == (self._asked.id, self._asked.translation)
        ):
            self.round_trip = None
        self._asked = row
        self.session.lookups.drop("back")
        if row and project:
            self.session.lookups.latest("sentence", partial(gather, project, row), self._take)
        else:
            self.session.lookups.drop("sentence")
            self._take(None)

    def _take(self, story: Story | None) -> None:
        self.story = story
        self._show()
        self._at_rest.start()

    def _show(self) -> None:
        self.panel.show_parts(tell_story(self.story) if self.story else [])
        if not self.why.isHidden():
            self.why.show_parts(explain_draft(self.story, self.round_trip) if self.story else [])

    def _translate_back(self) -> None:
        """Back-translate the English as it is now, whether a draft or an edit."""
        if self.why.isHidden():
            return
        row, service = self.window.row, self.session.service
        if row is None or not (english := (row.translation or "").strip()) or self.round_trip:
            return
        if not self.session.worker.is_ready:
            self._at_rest.start()
            return

        def show(trip: RoundTrip) -> None:
            self.round_trip = trip
            self._show()

        source = row.source
        self.session.lookups.latest(
            "back", lambda: scored_trip(source, service.translate_back(english)), show
        )

    def _current(self) -> Story | None:
        """A key must never take a suggestion that was meant for the row before."""
        row = self.window.row
        return self.story if self.story and row and self.story.row.id == row.id else None

    def _use_sentence(self, number: int) -> None:
        if (story := self._current()) and number < len(story.sentences):
            text = story.sentences[number]
            self.session.apply(
                lambda project: project.edits.set(story.row.id, None if text == story.row.drafted else text)
            )
            self.table.editor.setFocus()

    def _use_word(self, number: int) -> None:
        if (story := self._current()) and number < len(story.words):
            self._insert(story.words[number])

    def _insert(self, words: str) -> None:
        self.table.editor.insert_words(words)
        self.table.editor.setFocus()

    def _switch(self, id: int, span: Span) -> None:
        self.session.apply(lambda project: project.edits.switch(id, span))
        self.table.editor.setFocus()

    def _follow(self, address: QUrl) -> None:
        self.table.commit_typing()
        if (story := self._current()) is None:
            return
        kind, numbers = address.scheme(), [int(number) for number in address.path().split("-")]
        if kind == "switch":
            self._switch(story.row.id, Span(*numbers))
        elif kind in ("dismiss", "fix"):
            act = Edits.dismiss if kind == "dismiss" else Edits.fix
            self.session.apply(lambda project: act(project.edits, story.row.id, story.findings[numbers[0]]))
            self.table.editor.setFocus()
        elif kind == "sense":
            self._insert(story.rare_words[numbers[0]].english[numbers[1]])
        else:
            (self._use_word if kind == "word" else self._use_sentence)(numbers[0])

    def _show_matches(self) -> None:
        row, project = self.window.row, self.session.project
        assert row is not None and project is not None
        placed, caret = project.placements(row), self.table.source.selection().start
        matches = sorted(placed.terms + placed.passed_over, key=lambda match: match.source_span)
        if not matches:
            self.window.notice.tell(_("No glossary term is in this sentence."))
            return
        menu = QMenu(self.table)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for number, match in enumerate(matches, 1):
            action = menu.addAction(f"&{number}  " + f"{match.source} → {match.target}".replace("&", "&&"))
            action.setCheckable(True)
            action.setChecked(match in placed.terms)
            action.triggered.connect(lambda _on=False, span=match.source_span: self._switch(row.id, span))
        menu.popup(self.table.source.mapToGlobal(self.table.source.rect().bottomLeft()))
        menu.setActiveAction(
            menu.actions()[next((n for n, m in enumerate(matches) if m.source_span.end > caret), 0)]
        )
