"""A label-free ranking in which each term adds the most to what is known of a document's topic."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from termsieve.arrays import Floats, Integers
from termsieve.selection.scores import best_first, document_frequency, term_frequency
from termsieve.selection.weights import weigh_counts

TOPICS = 20
POWER_STEPS = 6
CANDIDATES = 1000
PICKS = 500  # by then, to avoid repeats no longer pays
DECIMALS = 9  # past these lies rounding noise, which must not break a tie
_HAIR = 1e-13


def topic_coverage(counts: sparse.csr_array) -> NDArray[np.float64]:
    """What each term adds to those before it, in predicting each document's mix of topics.

    1. Weigh the terms of two or more documents by ln(1 + count) x IDF, in rows of unit length.
    2. Take each document's direction in the 20 leading dimensions of that matrix, as in latent
       semantic analysis. These directions stand in for labels.
    3. Order the terms by their squared covariance with the directions.
    4. From the first 1,000, pick 500 in turn: each the one that most lowers the error of a ridge
       regression of the directions on the terms picked. A term that repeats these gains little.

    The picks come first, scored by the error that each removes, or by the score before if that is
    less. The rest of step 3 go on from there, in proportion to their squared covariance. Terms of
    one document come last, with a score of all but 0. Ties go to the commoner term, then to the
    first column. Time is linear in the nonzeros.

    To regress a spectral embedding on a few features is the idea of Cai, Zhang and He,
    "Unsupervised feature selection for multi-cluster data", KDD 2010. Their embedding, of a graph
    of neighbours, gives way here to that of Deerwester and others, "Indexing by latent semantic
    analysis", JASIS 41(6), 1990, and their lasso to the forward selection of Chen, Billings and
    Luo, "Orthogonal least squares methods and their application to non-linear system
    identification", International Journal of Control 50(5), 1989.

    Below, two terms mark one topic, a third marks another, and the last is everywhere. The two
    best terms cover both topics:

    >>> counts = sparse.csr_array([[3, 3, 0, 9]] * 3 + [[0, 0, 1, 9]] * 3)
    >>> best_first(topic_coverage(counts)).tolist()
    [2, 0, 1, 3]
    """
    order = best_first(term_frequency(counts))
    is_shared = document_frequency(counts)[order] > 1
    shared = order[is_shared]
    falling = np.zeros(len(order))
    if len(shared):
        weights = weigh_counts(counts[:, shared].astype(np.float64).log1p(), "tfidf")
        ranked, falling[: len(shared)] = _by_coverage(weights)
        order = np.concatenate([shared[ranked], order[~is_shared]])
    scores = np.empty(len(order))
    # Each score is a hair below the last, so that the scores alone give the order.
    scores[order] = falling.clip(min=_HAIR) * (1 - _HAIR * np.arange(len(order)))
    return scores


def _by_coverage(weights: sparse.csr_array) -> tuple[Integers, Floats]:
    """The columns in order, and their falling scores."""
    covariances = weights.T @ _topic_directions(weights)
    strengths = _squared_lengths(covariances).round(DECIMALS)
    order = best_first(strengths)
    candidates = order[:CANDIDATES]
    picks, gains = _forward_selection(weights[:, candidates], covariances[candidates])
    rest = np.delete(order, picks)
    tail = min(gains) * strengths[rest] / strengths[rest].max(initial=_HAIR)
    return np.concatenate([order[picks], rest]), np.minimum.accumulate(np.append(gains, tail))


def _topic_directions(weights: sparse.csr_array) -> Floats:
    """Documents by topics: unit rows, less their mean."""
    # Subspace iteration. Its fixed start has a row for each term, not for each document, so the
    # order of the documents plays no part.
    axes = np.random.default_rng(0).standard_normal((weights.shape[1], TOPICS))
    for _ in range(POWER_STEPS):
        axes = weights.T @ np.linalg.qr(weights @ axes).Q
    positions = weights @ np.linalg.qr(axes).Q
    lengths = np.sqrt(_squared_lengths(positions)).clip(min=10.0**-DECIMALS)
    directions: Floats = positions / lengths[:, None]
    directions -= directions.mean(axis=0)
    return directions


def _forward_selection(
    weights: sparse.csr_array, covariances: Floats
) -> tuple[list[int], list[float]]:
    """Columns in the order in which they most lower a ridge regression's error, and by how much.

    Each pick is projected out of every column and of the targets. That is one more row of a
    Cholesky factor of the Gram matrix, so no step goes back to the documents.
    """
    gram = (weights.T @ weights).toarray()
    ridge = gram.diagonal().mean() or 1.0  # a typical term's size: it holds rare terms back
    unexplained = gram.diagonal() + ridge
    factor = np.zeros((min(PICKS, len(gram)), len(gram)))
    picks: list[int] = []
    gained: list[float] = []
    for step in range(len(factor)):
        gains = (_squared_lengths(covariances) / unexplained).round(DECIMALS)
        gains[picks] = -1
        pick = int(gains.argmax())
        picks.append(pick)
        gained.append(gains[pick])
        length = np.sqrt(unexplained[pick])
        overlaps = factor[step] = (gram[pick] - factor[:step, pick] @ factor[:step]) / length
        covariances = covariances - np.outer(overlaps, covariances[pick] / length)
        unexplained -= overlaps**2
    return picks, gained


def _squared_lengths(rows: Floats) -> Floats:
    squares: Floats = np.einsum("ij,ij->i", rows, rows)
    return squares
