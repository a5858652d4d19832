"""Texts -> a stream of words, in any language."""
