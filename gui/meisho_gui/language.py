"""The interface's language. All text, the engine's too, goes through gettext's default domain."""

import gettext
import os

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from meisho_resources import ROOT

DOMAIN = "meisho"
LANGUAGES = ("en", "ja")


def system_language() -> str:
    """The first of the user's languages that Meisho speaks."""
    spoken = (name.split("-")[0] for name in QLocale.system().uiLanguages())
    return next((name for name in spoken if name in LANGUAGES), "en")


def apply_language(application: QCoreApplication, language: str) -> None:
    """For whatever is built from now on. Anything but one of `LANGUAGES` follows the system."""
    if language not in LANGUAGES:
        language = system_language()
    os.environ["LANGUAGE"] = language  # gettext reads only the environment, on Windows and macOS too.
    gettext.bindtextdomain(DOMAIN, ROOT / "locale")
    gettext.textdomain(DOMAIN)
    for earlier in application.findChildren(QTranslator):
        application.removeTranslator(earlier)
    standard = QTranslator(application)
    if standard.load(f"qtbase_{language}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        application.installTranslator(standard)
