"""What can be seen to be wrong with any English, whether a model or the translator wrote it."""
