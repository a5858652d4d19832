"""What is known of each language: how to tell it, its function words and its word forms."""
