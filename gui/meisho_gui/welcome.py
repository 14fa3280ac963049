"""What an empty window says."""

from gettext import gettext as _

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QFrame, QHBoxLayout, QLabel, QPushButton, QVBoxLayout

from meisho_gui.bars import plain_label
from meisho_gui.commands import Commands


class Welcome(QFrame):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self.setObjectName("welcome")
        icon = QLabel()
        icon.setPixmap(QApplication.windowIcon().pixmap(72, 72))
        title = plain_label(_("Translate with your glossary"))
        font = title.font()
        font.setPointSizeF(font.pointSizeF() * 1.9)
        title.setFont(font)
        advice = plain_label(
            _(
                "Import a glossary, then open a Word, PowerPoint, Excel, PDF or text file.\n"
                "Nothing leaves this computer."
            )
        )
        advice.setObjectName("muted")
        advice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        steps = QHBoxLayout()
        steps.addStretch()
        for action in (commands.glossary, commands.open, commands.open_folder, commands.paste):
            steps.addWidget(_button(action))
        steps.addStretch()
        self.sample = _button(commands.sample)
        self.sample.setObjectName("primary")

        layout = QVBoxLayout(self)
        layout.setSpacing(14)
        layout.addStretch(2)
        for widget in (icon, title, advice):
            layout.addWidget(widget, 0, Qt.AlignmentFlag.AlignHCenter)
        layout.addSpacing(10)
        layout.addLayout(steps)
        layout.addWidget(self.sample, 0, Qt.AlignmentFlag.AlignHCenter)
        layout.addStretch(3)


def _button(action: QAction) -> QPushButton:
    button = QPushButton(action.text())
    button.clicked.connect(action.trigger)
    return button
