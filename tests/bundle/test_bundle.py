"""The rules of the bundle. Building it takes minutes, and is the workflow's job."""

import runpy
import shutil
import subprocess
import sys
import time
from importlib.metadata import distribution
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
contents = runpy.run_path(str(PROJECT / "packaging" / "bundle" / "contents.py"))
menu_entry = runpy.run_path(str(PROJECT / "packaging" / "bundle" / "menu_entry.py"))
NEEDED = contents["dependencies"](PROJECT / "pyproject.toml")


def faults(name, kind, source="elsewhere"):
    return list(contents["_entry_faults"]((name, str(source), kind), NEEDED))


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("argostranslate.translate", "PYMODULE"),
        ("lib-dynload/readline.cpython-311-x86_64-linux-gnu.so", "EXTENSION"),
        ("libgdbm.so.6", "BINARY"),
        ("PySide6/Qt/plugins/platforminputcontexts/libqtvirtualkeyboardplugin.so", "BINARY"),
        ("PySide6/Qt/lib/libQt6WaylandCompositor.so.6", "BINARY"),
        ("PySide6/Qt6Charts.dll", "BINARY"),
    ],
)
def test_gpl_code_stops_the_build(name, kind):
    assert faults(name, kind)


def test_a_distribution_is_judged_by_its_licence():
    assert "licence" in faults("minisbd.x", "PYMODULE", distribution("minisbd").files[0].locate())[-1]
    assert not faults("gensim.x", "PYMODULE", distribution("gensim").files[0].locate())
    assert not faults("PySide6/Qt6Widgets.dll", "BINARY")


@pytest.mark.parametrize(
    ("licence", "is_fit"),
    [
        ("LGPL-3.0-only OR GPL-3.0-only", True),
        ("MIT AND GPL-2.0-only", False),
        ("AGPL-3.0", False),
        ("", False),
    ],
)
def test_licences(licence, is_fit):
    assert contents["is_fit"](licence) is is_fit


def test_every_dependency_may_be_shipped():
    licences = {name: contents["declared_licence"](distribution(name)) for name in NEEDED - {"meisho"}}
    assert not {name: licence for name, licence in licences.items() if not contents["is_fit"](licence)}


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("gio"), reason="It needs GLib's launcher.")
def test_the_menu_entry_starts_the_program_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    program = tmp_path / '翻訳 100% "$a=b" \\' / "meisho"
    program.parent.mkdir()
    program.write_text('#!/bin/sh\ntouch "$1"\n')
    program.chmod(0o755)
    menu_entry["add_to_menu"](program)
    document = tmp_path / "京都 案内.docx"
    subprocess.run(["gio", "launch", tmp_path / "applications" / "meisho.desktop", document], check=True)
    end = time.monotonic() + 30
    while not document.exists() and time.monotonic() < end:
        time.sleep(0.01)
    assert document.exists()
