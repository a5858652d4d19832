"""Texts -> Terms; the Recipe that made them; the scikit-learn vectorizer."""
