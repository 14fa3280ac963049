"""The table of sentences, and editing in it."""
