"""A source -> records."""
