"""Terms -> files for other programs."""
