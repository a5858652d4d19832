"""Records -> Corpus."""
