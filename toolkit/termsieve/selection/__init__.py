"""A count matrix -> scores, weights, and which columns stay."""
