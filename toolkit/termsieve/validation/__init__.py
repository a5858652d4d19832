"""Terms and labels -> accuracy."""
