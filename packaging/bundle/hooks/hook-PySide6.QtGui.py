"""Takes only the Qt plugins that the window uses. Others bring GTK, or GPL-only modules of Qt."""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

_KINDS = {"iconengines", "wayland-decoration-client", "wayland-shell-integration"}
_PLUGINS = {
    *("qxcb", "qwayland", "qwayland-generic", "qwindows", "qcocoa", "qoffscreen"),
    *("composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"),
    *("qxdgdesktopportal", "qsvg"),
}

hiddenimports, _found, datas = add_qt6_dependencies(__file__)
binaries = [
    (source, folder)
    for source, folder in _found
    if "plugins" not in Path(folder).parts
    or Path(folder).name in _KINDS
    or Path(source).stem.removeprefix("lib") in _PLUGINS
]
