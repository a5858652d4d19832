"""Tokens -> the counts of every candidate term. Only terms/ imports this folder."""
