"""Glossaries: their entries, their files, and finding their terms in a text."""
