"""Scores and weights of a Terms."""

import pandas as pd
from scipy import sparse

from termsieve.selection.named_scores import score_name
from termsieve.terms.terms import Terms, require_terms


def score_terms(terms: Terms, score: str) -> pd.Series:
    """Each term's ``tf``, ``df``, ``tc``, ``tv``, ``tvq``, ``tvq_present`` or ``recommended``."""
    require_terms(terms)
    name = score_name(score)
    return pd.Series(terms.sieve.scores[name], terms.names, name=name)


def weigh(terms: Terms, scheme: str | None = None) -> sparse.csr_array:
    """The counts as ``count``, ``binary``, ``tfidf`` or ``sublinear_tfidf``.

    TF-IDF is count x ln(N / df), in rows of unit length; the sublinear one takes 1 + ln(count).
    The default is the recipe's ``weighting``.
    """
    require_terms(terms)
    return terms.vocabulary.weigh(terms.counts, scheme)
