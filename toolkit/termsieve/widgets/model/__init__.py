"""What a tuner holds and does, with no widget in it."""
