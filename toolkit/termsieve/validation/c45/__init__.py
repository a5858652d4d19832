"""Quinlan's C4.5 decision tree, with the defaults of WEKA's J48, for sparse matrices."""

from .classifier import C45Classifier

__all__ = ["C45Classifier"]
