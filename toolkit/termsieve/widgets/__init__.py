"""The tuners: sliders over a Terms."""
