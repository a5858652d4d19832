"""One number for each column of a count matrix. Each is linear in the nonzeros.

Sums of counts are exact, so a score does not depend on the order of the documents, and equal
terms tie exactly.
"""

from typing import Any

import numpy as np
from scipy import sparse

from termsieve.arrays import Floats, Integers, Mask


def _column_sums(counts: sparse.csr_array, values: Any) -> Any:
    """Sum, by column, values that stand where the counts do."""
    matrix = sparse.csr_array((values, counts.indices, counts.indptr), counts.shape)
    return np.ones(counts.shape[0], values.dtype) @ matrix


def term_frequency(counts: sparse.csr_array) -> Integers:
    """Occurrences in the whole collection."""
    wide = np.float64 if counts.dtype.kind == "f" else np.int64
    sums: Integers = _column_sums(counts, counts.data.astype(wide, copy=False))
    return sums


def document_frequency(counts: sparse.csr_array) -> Integers:
    """Documents that hold the term."""
    return np.asarray(_column_sums(counts, (counts.data != 0).astype(np.int32)), np.int64)


def inverse_document_frequency(df: Integers, documents: int) -> Floats:
    """ln(N / df), and 0 for a term that no document holds."""
    return np.log(documents / np.where(df > 0, df, documents))


def sum_of_squares(counts: sparse.csr_array) -> Floats:
    squares: Floats = _column_sums(counts, np.square(counts.data, dtype=np.float64))
    return squares


def term_contribution(tf: Integers, squares: Floats, idf: Floats) -> Floats:
    """TC: the sum of w(i) w(j) over all pairs of different documents, with w = count x IDF.

    That is the square of the weights' sum, less the sum of their squares.
    """
    contributions: Floats = idf**2 * (np.square(tf, dtype=np.float64) - squares)
    return contributions


def term_variance(tf: Integers, squares: Floats, n: int | Integers) -> Floats:
    """TV: the sum of (count - mean count)² over n documents. TVQ is the same, multiplied out."""
    variances: Floats = (n * squares - np.square(tf, dtype=np.float64)) / n
    return variances


def best_first(scores: Integers | Floats) -> Integers:
    """The columns from the highest score down. Ties go to the first column."""
    return np.argsort(-scores, kind="stable")


def best(scores: Integers | Floats, k: int) -> Mask:
    """A mask of the first ``k`` of `best_first`, found without ranking the rest."""
    if k >= len(scores):
        return np.ones(len(scores), dtype=bool)
    edge = np.sort(scores)[-k]
    mask: Mask = scores > edge
    mask[np.flatnonzero(scores == edge)[: k - mask.sum()]] = True
    return mask
