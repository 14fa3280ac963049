"""The notice above the table and the status below it."""

from collections import Counter
from gettext import gettext as _
from gettext import ngettext

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QProgressBar, QPushButton, QStatusBar

from meisho_gui.rows import State


def plain_label(text: str = "") -> QLabel:
    """Left alone, a label shows a file called <b>.csv as markup."""
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    return label


class Notice(QFrame):
    """Says how an import or an export went, without stopping the work."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.label = plain_label()
        self.label.setWordWrap(True)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        dismiss = QPushButton(_("Dismiss"))
        dismiss.clicked.connect(self.dismiss)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(14, 6, 10, 6)
        layout.addWidget(self.label, 1)
        layout.addWidget(dismiss, 0, Qt.AlignmentFlag.AlignTop)
        self.hide()

    def tell(self, text: str, warning: bool = False) -> None:
        self.label.setText(text)
        self.setProperty("warning", warning)
        self.style().polish(self)
        self.show()

    def warn(self, text: str) -> None:
        """Earlier warnings stay, so that a second bad file doesn't hide the first."""
        earlier = self.label.text().splitlines()[-5:] if self.property("warning") else []
        self.tell("\n".join(dict.fromkeys(earlier + text.splitlines())), warning=True)

    def dismiss(self) -> None:
        self.label.clear()
        self.hide()


class StatusBar(QStatusBar):
    def __init__(self) -> None:
        super().__init__()
        self.setSizeGripEnabled(False)
        self.setContentsMargins(10, 2, 10, 2)
        self.cancel = QPushButton(_("Cancel"))
        self.setMinimumHeight(self.cancel.sizeHint().height() + 8)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(160)
        self._bar.setAccessibleName(_("Progress"))
        self._stage = plain_label()
        self._hint = plain_label(_("Click a translation to edit it. Dotted words differ from before."))
        self._hint.setObjectName("muted")
        self.counts = plain_label()
        for widget in (self._bar, self.cancel, self._stage, self._hint):
            self.addWidget(widget)
        self.addPermanentWidget(self.counts)

    def show_progress(self, stage: str, done: int, total: int) -> None:
        self._stage.setText(stage)
        self._bar.setRange(0, total)
        self._bar.setValue(done)

    def show_state(self, counts: Counter[State], busy: bool) -> None:
        total = counts.total()
        for widget in (self._bar, self.cancel, self._stage):
            widget.setVisible(busy)
        self._hint.setVisible(total > 0 and not busy)
        parts = [
            (total, ngettext("{count:,} sentence", "{count:,} sentences", total)),
            (counts[State.UNTRANSLATED], _("{count:,} not translated")),
            (counts[State.EDITED], _("{count:,} edited")),
            (counts[State.FLAGGED], _("{count:,} to review")),
        ]
        self.counts.setText("  ·  ".join(text.format(count=count) for count, text in parts if count))
