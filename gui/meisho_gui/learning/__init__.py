"""The Learn menu: missing terms, paraphrases, synonyms and judging by eye."""
