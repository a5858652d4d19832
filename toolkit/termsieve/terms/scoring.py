"""Scores, key terms and weights of a Terms."""

import pandas as pd
from scipy import sparse

from termsieve.arguments import OneOrMore, checked
from termsieve.selection.named_scores import ScoreFunction, function_name, score_name
from termsieve.selection.scores import best_first
from termsieve.terms.terms import Terms


@checked
def score_terms(terms: Terms, score: str | ScoreFunction) -> pd.Series:
    """Each of the ``terms``' ``score``: a function of the counts, as in `TopTerms`, or a name.

    The names are ``tf``, ``df``, ``tc``, ``tv``, ``tvq``, ``tvq_present``, ``termhood`` and
    ``recommended``, which is ``topic_coverage``.
    """
    name = function_name(score) if callable(score) else score_name(score)
    return pd.Series(terms.scores[score if callable(score) else name], terms.names, name=name)


@checked
def key_terms(terms: Terms, k: OneOrMore = 100) -> pd.DataFrame:
    """The ``k`` of the ``terms`` that most belong to the field's own vocabulary, the best first.

    They are rows of `Terms.table`, with their termhood as ``score``. One document is enough.

    >>> from termsieve import generate_terms
    >>> text = "People like the turbine. Good people have a turbine, and people know it."
    >>> key_terms(generate_terms([text]), 1).index.tolist()
    ['turbine']
    """
    scores = terms.scores["termhood"]
    best = best_first(scores)[:k]
    return terms.table.iloc[best].assign(score=scores[best])


@checked
def weigh(terms: Terms, scheme: str | None = None) -> sparse.csr_array:
    """The counts of ``terms`` by a ``scheme``: count, binary, tfidf or sublinear_tfidf.

    TF-IDF is count x ln(N / df), in rows of unit length; the sublinear one takes 1 + ln(count).
    The default is the recipe's ``weighting``.
    """
    return terms.weigh(scheme)
