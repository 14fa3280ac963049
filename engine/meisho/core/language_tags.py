"""The language tags of other tools' files."""

import re
from collections.abc import Iterable
from functools import lru_cache
from gettext import gettext as _
from pathlib import Path

from lxml import etree

from meisho.core.errors import MeishoError
from meisho.core.xml import XML_LANG

_ALIASES = {"jpn": "ja", "jp": "ja", "japanese": "ja", "eng": "en", "english": "en"}


def language_of(element: etree._Element) -> str:
    """TMX 1.1 has `lang` where later formats have `xml:lang`."""
    return primary_language(element.get(XML_LANG) or element.get("lang") or "")


@lru_cache(maxsize=256)
def primary_language(tag: str) -> str:
    """The code "ja" for ja-JP or JPN."""
    primary = re.split("[-_ ]", tag.strip().lower())[0]
    return _ALIASES.get(primary, primary)


def wrong_languages(path: Path, found: Iterable[str]) -> MeishoError:
    names = {
        "": _("one with no tag"),
        "ja": _("Japanese"),
        "en": _("English"),
        "zh": _("Chinese"),
        "ko": _("Korean"),
        "fr": _("French"),
        "de": _("German"),
        "es": _("Spanish"),
        "it": _("Italian"),
    }
    listed = ", ".join(
        f"{names[tag]} ({tag})" if tag and tag in names else tag or names[tag] for tag in found
    )
    message = _("{file}: Meisho needs Japanese and English, but the languages found are: {languages}.")
    return MeishoError(message.format(file=path, languages=listed))
