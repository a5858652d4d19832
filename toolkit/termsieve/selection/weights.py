"""Counts -> weights."""

import numpy as np
from scipy import sparse

from termsieve.arrays import Floats
from termsieve.selection.scores import document_frequency, inverse_document_frequency

SCHEMES = ("count", "binary", "tfidf", "sublinear_tfidf")


def check_scheme(scheme: str) -> None:
    if scheme not in SCHEMES:
        raise ValueError(f"Unknown weighting {scheme!r}. Choose from {', '.join(SCHEMES)}.")


def idf_of(counts: sparse.csr_array) -> Floats:
    return inverse_document_frequency(document_frequency(counts), counts.shape[0])


def weigh_counts(
    counts: sparse.csr_array, scheme: str, idf: Floats | None = None
) -> sparse.csr_array:
    """A new matrix of weights. ``idf`` is for one that was fitted on other documents.

    >>> weigh_counts(sparse.csr_array([[1, 0, 1], [0, 1, 1]]), "tfidf").toarray().tolist()
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]
    """
    check_scheme(scheme)
    if scheme == "count":
        return counts.copy()
    if scheme == "binary":
        return counts.sign()
    values = (idf_of(counts) if idf is None else idf).take(counts.indices)
    values *= counts.data if scheme == "tfidf" else 1 + np.log(counts.data)
    squares = sparse.csr_array((values**2, counts.indices, counts.indptr), counts.shape)
    lengths = np.sqrt(squares @ np.ones(counts.shape[1]))
    values /= np.repeat(np.where(lengths > 0, lengths, 1), np.diff(counts.indptr))
    weights = sparse.csr_array((values, counts.indices.copy(), counts.indptr.copy()), counts.shape)
    if not values.all():
        weights.eliminate_zeros()
    return weights
