import gettext
import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QDialogButtonBox

catalogue = runpy.run_path(str(Path(__file__).parents[2] / "packaging" / "catalogue.py"))


def test_every_message_has_japanese_with_the_same_fields_and_is_compiled():
    known, faults = catalogue["translations"](), []
    with catalogue["SOURCE"].with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for message in catalogue["messages"]():
        is_plain = isinstance(message, str)
        japanese = known.get(message if is_plain else message[0], "")
        shipped = compiled.gettext(message) if is_plain else compiled.ngettext(*message, 1)
        if fault := catalogue["fault"](message, japanese) or (shipped != japanese and "not compiled"):
            faults.append(f"{fault}: {message}")
    assert not faults, "Run packaging/catalogue.py."


@pytest.mark.parametrize(
    ("japanese", "is_fault"), [("{n:,} 件", False), ("{n} 件", True), ("件", True), ("", True)]
)
def test_a_lost_field_is_a_fault(japanese, is_fault):
    assert bool(catalogue["fault"]("{n:,} rows", japanese)) is is_fault


def test_the_window_the_engine_and_qt_all_speak_japanese(user, folder):
    user.session.update_settings(language="ja")
    user.press("Ctrl+Q")
    user.start(folder / "無い.docx")
    assert user.window.commands["open"].text() == "文書を開く…"
    assert "読み込めません" in user.notice
    assert (
        QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, user.window)
        .buttons()[0]
        .text()
        .startswith("キャンセル")
    )


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere the language is not in the environment.")
@pytest.mark.parametrize(("system", "language"), [("ja_JP.UTF-8", "ja"), ("fr_FR.UTF-8", "en")])
def test_the_language_follows_the_system(system, language):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("LANG", "LC_"))}
    code = "from meisho_gui.language import system_language; print(system_language())"
    assert (
        subprocess.check_output(
            [sys.executable, "-c", code], env=environment | {"LANG": system}, text=True
        ).strip()
        == language
    )
