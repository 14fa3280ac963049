"""The interface's language. All text, the engine's too, goes through gettext's default domain."""

import gettext
import os
from functools import cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from meisho_resources import ROOT

DOMAIN = "meisho"
LANGUAGES = ("en", "ja")
_search_disk = gettext.find


def system_language() -> str:
    """The first of the user's languages that Meisho speaks."""
    spoken = (name.split("-")[0] for name in QLocale.system().uiLanguages())
    return next((name for name in spoken if name in LANGUAGES), "en")


def _find_catalogues(
    domain: str, localedir: str | None = None, languages: list[str] | None = None, all: bool = False
) -> object:
    """gettext would search the disk for every message, and a document has one for each segment's place."""
    language = os.environ.get("LANGUAGE")
    if domain == DOMAIN and language and languages is None and all:
        return _catalogues(localedir, language)
    return _search_disk(domain, localedir, languages, all)


@cache
def _catalogues(folder: str | None, language: str) -> list[str]:
    return _search_disk(DOMAIN, folder, language.split(":"), all=True)


def apply_language(application: QCoreApplication, language: str) -> None:
    """For whatever is built from now on. Anything but one of `LANGUAGES` follows the system."""
    if language not in LANGUAGES:
        language = system_language()
    os.environ["LANGUAGE"] = language  # gettext reads only the environment, on Windows and macOS too.
    gettext.bindtextdomain(DOMAIN, ROOT / "locale")
    gettext.textdomain(DOMAIN)
    gettext.find = _find_catalogues  # type: ignore[assignment]
    for earlier in application.findChildren(QTranslator):
        application.removeTranslator(earlier)
    standard = QTranslator(application)
    if standard.load(f"qtbase_{language}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        application.installTranslator(standard)
