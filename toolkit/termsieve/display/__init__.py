"""Plots and widgets."""

from termsieve.display import plots

__all__ = ["plots"]
