"""A file -> a document."""
