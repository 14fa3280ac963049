"""Missing terms: the names and domain words of a text that no glossary covers, with English to propose."""

from meisho.glossary.suggestions.listing import Origin, Suggestion, suggest_terms
from meisho.glossary.suggestions.names import Kind

__all__ = ["Kind", "Origin", "Suggestion", "suggest_terms"]
