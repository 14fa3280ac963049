"""Starting the window."""

import gc
import signal
import sys
from gettext import gettext as _
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from meisho.core.imports import import_one_at_a_time
from meisho.settings import Settings, load_settings
from meisho_gui.qt_startup import start_qt

if TYPE_CHECKING:
    from meisho_gui.window import Window

# Each time that Qt calls into Python, it waits this long for the engine's thread. The default is 5 ms.
_SWITCH_SECONDS = 0.0001
_WAIT_FOR_THE_WINDOW_MILLISECONDS = 50


def main(path: Path | None = None) -> int:
    """Show the window, on the file at `path` or else on the last project, until it is closed."""
    gc.disable()  # Starting makes no garbage. The window then collects at moments of its own choosing.
    application = start_qt()
    # Python 3.11 is slow where a deep stack crosses into a new block of memory. These compile hundreds of
    # patterns, and would do so just there if they waited for the window's long chain of imports.
    for engine in ("meisho.checks.source", "meisho.checks.checker", "meisho.project.project"):
        import_module(engine)
    from PySide6.QtCore import QTimer

    from meisho_gui.error_log import report_unexpected_errors

    report_unexpected_errors(application)
    window = build_window(load_settings())
    window.show()
    QTimer.singleShot(0, window, lambda: begin(window, path))
    # Left to Python, Ctrl+C would raise inside whichever slot ran next. This way the typing is saved.
    signal.signal(signal.SIGINT, lambda *_details: QTimer.singleShot(0, window, window.close))
    heartbeat = QTimer(interval=250)  # Python notices a signal only while it runs.
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
    return application.exec()


def begin(window: "Window", path: Path | None) -> None:
    window.files_given.emit([path]) if path else window.started.emit()
    window.session.once_painted(window.session.load_model, _WAIT_FOR_THE_WINDOW_MILLISECONDS)


def build_window(settings: Settings) -> "Window":
    from PySide6.QtCore import QCoreApplication

    from meisho_gui.features.checking import Checking
    from meisho_gui.features.clients import ClientManager
    from meisho_gui.features.drafting import Drafting
    from meisho_gui.features.editing import Editing
    from meisho_gui.features.exports import Exports
    from meisho_gui.features.file_list import FileList
    from meisho_gui.features.find_replace import FindReplace
    from meisho_gui.features.formatting import FormattingKeys
    from meisho_gui.features.glossaries import GlossaryManager
    from meisho_gui.features.last_export import LastExport
    from meisho_gui.features.lookup import Lookup
    from meisho_gui.features.memory import TranslationMemory
    from meisho_gui.features.notes import Notes
    from meisho_gui.features.preferences import Preferences
    from meisho_gui.features.projects import Projects
    from meisho_gui.features.proofreading import Proofreading
    from meisho_gui.features.quote_and_scratch import Quotes, ScratchPane
    from meisho_gui.features.reviews import Reviews
    from meisho_gui.features.revisions import Revisions
    from meisho_gui.features.sentence_panel import SentencePanel
    from meisho_gui.features.sheets import BilingualSheets
    from meisho_gui.features.welcome import Welcome
    from meisho_gui.features.wordings import Wordings
    from meisho_gui.language import apply_language
    from meisho_gui.learning.menu import Learning
    from meisho_gui.models.feature import Models
    from meisho_gui.theme import apply_theme
    from meisho_gui.ui_priority import SHORTEST_SWITCH
    from meisho_gui.window import Window

    application = QCoreApplication.instance()
    assert application is not None
    import_one_at_a_time()
    sys.setswitchinterval(max(_SWITCH_SECONDS, SHORTEST_SWITCH))
    apply_language(application, settings.language)
    apply_theme(settings.theme, settings.text_size)
    window = Window(settings)
    # In the order of their commands in the menus, and of their panels.
    for feature in (
        Projects,
        Revisions,
        BilingualSheets,
        Quotes,
        Editing,
        FormattingKeys,
        Notes,
        FindReplace,
        FileList,
        Lookup,
        SentencePanel,
        Checking,
        Proofreading,
        GlossaryManager,
        TranslationMemory,
        ClientManager,
        Exports,
        LastExport,
        Reviews,
        ScratchPane,
        Wordings,
        Drafting,
        Models,
        Learning,
        Preferences,
        Welcome,
    ):
        feature(window)
    window.commands.fill_toolbar(
        {"open": _("Open"), "import_glossary": _("Import glossary"), "quote": _("Quote")},
        {"confirm": _("Confirm"), "next_flagged": _("Next flagged"), "note": _("Note")},
        {"add_term": _("Add term"), "edit_glossary": _("Glossary"), "search_memory": _("Memory")},
        {"check": _("Check"), "export": _("Export")},
    )
    window.refresh()
    return window
