"""Terms -> a tree of topics, and what differs between groups of documents."""
