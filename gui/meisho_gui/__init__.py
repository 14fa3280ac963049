"""The Meisho window."""
