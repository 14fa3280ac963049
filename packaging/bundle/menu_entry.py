"""Meisho's entry in a Linux desktop's menu. It needs absolute paths, so it is written where Meisho runs."""

import os
import re
from pathlib import Path

import platformdirs

from meisho_resources import ROOT

# TryExec hides the entry once the folder is gone.
_ENTRY = """[Desktop Entry]
Type=Application
Name=Meisho
GenericName=Translation assistant
GenericName[ja]=翻訳支援ツール
Comment=Translate Japanese into English with your glossary
Comment[ja]=用語集に従って日本語を英語に翻訳します
TryExec={program}
Exec={command} %f
Icon={icon}
Terminal=false
Categories=Office;
StartupWMClass=Meisho
"""


def add_to_menu(program: Path) -> None:
    # Through the shell, because GLib looks for the program before it turns %% back into %.
    command = "/bin/sh -c " + " ".join(map(_quote, ('exec "$0" "$@"', str(program))))
    values = {"program": str(program), "command": command, "icon": str(ROOT / "icons" / "meisho.svg")}
    escaped = {key: value.replace("\\", r"\\").replace("\n", r"\n") for key, value in values.items()}
    entry = os.fsencode(_ENTRY.format(**escaped))
    path = platformdirs.user_data_path() / "applications" / "meisho.desktop"
    if not path.exists() or path.read_bytes() != entry:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(entry)


def _quote(argument: str) -> str:
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("%", "%%") + '"'
