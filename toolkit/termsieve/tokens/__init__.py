"""A stream of words -> Tokens: each word with its form and its fate."""
