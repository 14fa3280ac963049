"""Words that can stand in for a term: word vectors, corpus generation and two-pass training."""
