"""A table -> documents."""
