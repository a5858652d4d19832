"""Terms -> a tree of topics."""
