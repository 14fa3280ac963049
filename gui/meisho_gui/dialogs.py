"""The questions that the window asks."""

from gettext import gettext as _
from pathlib import Path

from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QMessageBox,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from meisho.formats import opening
from meisho.glossary import files
from meisho.glossary.files import GlossaryFile
from meisho_gui.errands import Errands
from meisho_gui.preview import ImportDialog, Preview

Button = QMessageBox.StandardButton


def choose_text(parent: QWidget, folder: Path) -> Path | None:
    kinds = _("Documents ({patterns});;All files (*)").format(patterns=_patterns(opening.SUFFIXES))
    name = QFileDialog.getOpenFileName(parent, _("Open a Japanese document"), str(folder), kinds)[0]
    return Path(name) if name else None


def choose_folder(parent: QWidget, folder: Path) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, _("Open a folder of documents"), str(folder))
    return Path(name) if name else None


def choose_glossary(parent: QWidget, folder: Path) -> Path | None:
    kinds = _("Glossaries ({patterns});;All files (*)").format(patterns=_patterns(files.SUFFIXES))
    name = QFileDialog.getOpenFileName(parent, _("Import a glossary"), str(folder), kinds)[0]
    return Path(name) if name else None


def preview_import(parent: QWidget, preview: Preview, errands: Errands) -> GlossaryFile | None:
    dialog = ImportDialog(parent, preview, errands)
    glossary = dialog.preview.glossary if dialog.exec() else None
    dialog.deleteLater()
    return glossary


def choose_export(parent: QWidget, suggestion: Path, kinds: dict[str, str]) -> Path | None:
    """`kinds` names each suffix. The dialog adds the suffix itself, so it asks about the right file."""
    suffixes = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    dialog = QFileDialog(parent, _("Export"), str(suggestion.parent), ";;".join(suffixes))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggestion.suffix)
    dialog.selectFile(suggestion.name)
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(suffixes.get(kind, suggestion.suffix)))
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path


def choose_export_folder(parent: QWidget, folder: Path) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, _("Export the translations into"), str(folder))
    return Path(name) if name else None


def ask_for_text(parent: QWidget) -> str | None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(_("Paste Japanese text"))
    dialog.resize(640, 420)
    box = QPlainTextEdit(QApplication.clipboard().text())
    box.setPlaceholderText(_("Paste or type Japanese text here."))
    box.setAccessibleName(_("Japanese text"))
    box.setTabChangesFocus(True)
    box.selectAll()
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    buttons.addButton(_("Translate"), QDialogButtonBox.ButtonRole.AcceptRole).setObjectName("primary")
    buttons.accepted.connect(QApplication.inputMethod().commit)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    layout = QVBoxLayout(dialog)
    layout.addWidget(box)
    layout.addWidget(buttons)
    text = box.toPlainText() if dialog.exec() else None
    dialog.deleteLater()
    return text


def ask_about_edits(parent: QWidget) -> Button:
    """Save, Discard or Cancel."""
    question = _("Your edits have not been exported. Export them first?")
    return _ask(
        parent, question, {Button.Save: _("Export…"), Button.Discard: _("Discard edits")}, Button.Save
    )


def confirm_restore(parent: QWidget) -> bool:
    question = _("Discard your edit of this sentence, and go back to the draft?")
    return _ask(parent, question, {Button.Discard: _("Discard edit")}, Button.Cancel) == Button.Discard


def _patterns(suffixes: tuple[str, ...]) -> str:
    return " ".join(f"*{suffix}" for suffix in suffixes)


def _ask(parent: QWidget, question: str, answers: dict[Button, str], default: Button) -> Button:
    box = QMessageBox(QMessageBox.Icon.Warning, "Meisho", question, Button.Cancel, parent)
    for button, text in answers.items():
        box.addButton(button).setText(text)
    box.setDefaultButton(default)
    box.exec()
    answer = box.standardButton(box.clickedButton())
    box.deleteLater()
    return answer
