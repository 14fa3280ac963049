"""Everything that the user can ask for, with its name and its keys, and the bars that offer it."""

from gettext import gettext as _

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QComboBox, QLabel, QMainWindow, QSizePolicy, QToolButton, QWidget


class Commands:
    def __init__(self, window: QMainWindow) -> None:
        def action(text: str, keys: str = "") -> QAction:
            made = QAction(text, window)
            made.setShortcut(keys)
            made.setToolTip(made.shortcut().toString(QKeySequence.SequenceFormat.NativeText))
            return made

        self.open = action(_("Open document…"), "Ctrl+O")
        self.open_folder = action(_("Open folder…"), "Ctrl+Shift+O")
        self.paste = action(_("Paste text…"), "Ctrl+V")
        self.glossary = action(_("Import glossary…"), "Ctrl+G")
        self.sample = action(_("Try the sample"))
        self.export = action(_("Export…"), "Ctrl+S")
        self.export_review = action(_("Review table…"))
        self.export_xliff = action(_("XLIFF…"))
        self.export_tmx = action(_("TMX…"))
        self.export_glossary = action(_("Glossary…"))
        self.quit = action(_("Quit"), "Ctrl+Q")
        self.translate = action(_("Translate"), "F5")
        self.cancel = action(_("Cancel translation"), "Shift+F5")
        self.next_open = action(_("Next to review"), "F8")
        self.restore = action(_("Restore the draft…"))

        file_menu = window.menuBar().addMenu(_("&File"))
        file_menu.addActions([self.open, self.open_folder, self.paste, self.glossary, self.sample])
        file_menu.addSeparator()
        file_menu.addAction(self.export)
        others = file_menu.addMenu(_("Export as"))
        others.addActions([self.export_review, self.export_xliff, self.export_tmx, self.export_glossary])
        file_menu.addSeparator()
        file_menu.addAction(self.quit)
        translation_menu = window.menuBar().addMenu(_("&Translation"))
        translation_menu.addActions([self.translate, self.cancel, self.next_open, self.restore])

        bar = window.addToolBar(_("Commands"))
        bar.setMovable(False)
        window.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        bar.addActions([self.open, self.open_folder, self.paste, self.glossary])
        bar.addSeparator()
        bar.addActions([self.translate, self.next_open])
        bar.addSeparator()
        bar.addAction(self.export)
        more = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        more.setText(others.title())
        more.setObjectName("more")
        more.setMenu(others)
        bar.addWidget(more)
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.models = QComboBox()
        self.models.setAccessibleName(_("Model"))
        self.models.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        label = QLabel(_("&Model"), margin=4)
        label.setObjectName("muted")
        label.setBuddy(self.models)
        for widget in (gap, label, self.models):
            bar.addWidget(widget)
