"""The model manager, and the notice that the starter is small."""
