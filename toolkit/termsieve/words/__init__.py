"""Texts -> words: characters, stop lists, stemmers and languages."""
