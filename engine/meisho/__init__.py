"""Meisho's engine: glossary-obeying translation from Japanese, with no user interface."""
