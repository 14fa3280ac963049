"""Japanese text: words, spellings, sentences and the facts in them."""
