"""Files -> Corpus."""
