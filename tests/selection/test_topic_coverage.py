import numpy as np
import pytest
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import termsieve as ts
from termsieve.selection.named_scores import Scores
from termsieve.selection.scores import best_first
from termsieve.selection.topic_coverage import CANDIDATES, TOPICS, topic_coverage


def ranking(counts):
    return best_first(topic_coverage(sparse.csr_array(counts))).tolist()


def topical_counts(seed, n_documents, n_terms):
    rng = np.random.default_rng(seed)
    rates = rng.gamma(0.3, 1, (5, n_terms))
    return rng.poisson(rates[rng.integers(5, size=n_documents)])


def unit_rows(matrix):
    lengths = np.linalg.norm(matrix, axis=1, keepdims=True)
    return matrix / np.where(lengths > 0, lengths, 1)


def plain_ranking(counts):
    """An exact SVD, and a regression from scratch for every term at every step."""
    weights = unit_rows(np.log1p(counts) * np.log(len(counts) / (counts > 0).sum(axis=0)))
    targets = unit_rows(weights @ np.linalg.svd(weights).Vh[:TOPICS].T)
    targets -= targets.mean(axis=0)
    ridge = (weights**2).sum(axis=0).mean()

    def error(terms):
        known = weights[:, terms]
        slopes = np.linalg.solve(known.T @ known + ridge * np.eye(len(terms)), known.T @ targets)
        return ((targets - known @ slopes) ** 2).sum() + ridge * (slopes**2).sum()

    picked, gains = [], []
    while left := [term for term in range(counts.shape[1]) if term not in picked]:
        picked.append(min(left, key=lambda term: error([*picked, term])))
        gains.append(error(picked[:-1]) - error(picked))
    return picked, gains


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("shape", [(80, TOPICS), (TOPICS, 45)])  # where the topics are exact
def test_ranking_is_that_of_the_plain_statement(seed, shape):
    counts = topical_counts(seed, *shape)
    counts = counts[:, (counts > 0).sum(axis=0) > 1]
    picked, gains = plain_ranking(counts)
    assert ranking(counts) == picked
    scores = topic_coverage(sparse.csr_array(counts))
    assert np.allclose(scores[picked], np.minimum.accumulate(gains))


def test_the_first_terms_cover_every_topic_though_one_topic_has_more_and_commoner_terms():
    rng = np.random.default_rng(0)
    topic_of_term = np.repeat([0, 1, 2, 3, -1], [12, 3, 3, 3, 1500])
    topic_of_document = np.repeat([0, 1, 2, 3], [150, 80, 80, 80])
    marks = topic_of_document[:, None] == topic_of_term
    counts = rng.poisson(0.01 + marks * np.where(topic_of_term == 0, 6, 3))
    assert set(topic_of_term[best_first(Scores(sparse.csr_array(counts))["tv"])[:4]]) == {0}
    assert set(topic_of_term[ranking(counts)[:4]]) == {0, 1, 2, 3}


def test_terms_of_one_document_or_none_come_last_by_their_count():
    counts = [[0, 1, 9, 1, 0], [0, 0, 0, 1, 1], [0, 0, 0, 0, 1]]
    assert ranking(counts)[2:] == [2, 1, 0]


AWKWARD = {
    "no documents": np.zeros((0, 3)),
    "no terms": np.zeros((3, 0)),
    "one document": [[1, 0, 2]],
    "one term": [[1], [0], [2]],
    "all zero": np.zeros((4, 3)),
    "identical documents": [[1, 2, 0, 3]] * 5,
    "identical but for an empty one": [[1, 2, 0, 3]] * 5 + [[0, 0, 0, 0]],
    "nothing shared": np.eye(30),
    "more equal islands than topics": np.kron(np.eye(3 * TOPICS), np.ones((2, 2))),
    "twin terms": np.tile(topical_counts(0, 60, 40), 2),
    "empty rows and columns": np.pad(topical_counts(1, 40, 60), 3),
    "fractions": topical_counts(2, 40, 60) / 8,
    "tiny": topical_counts(3, 40, 60) * 2.0**-700,
    "huge": topical_counts(4, 40, 60) * 2.0**700,
    "bytes": topical_counts(5, 40, 60).astype(np.uint8),
    "more terms than candidates": topical_counts(6, 200, 2 * CANDIDATES),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", AWKWARD)
def test_every_term_gets_its_own_rank_whatever_the_order_of_the_documents(name):
    counts = sparse.csr_array(AWKWARD[name])
    untouched = counts.copy()
    scores = topic_coverage(counts)
    assert len(np.unique(scores[scores > 0])) == counts.shape[1]
    assert np.array_equal(counts.toarray(), untouched.toarray())
    shuffled = counts[np.random.default_rng(0).permutation(counts.shape[0])]
    assert np.array_equal(topic_coverage(shuffled), scores)


def test_it_beats_the_papers_rankings_on_the_newsgroups(collection):
    terms = ts.generate_terms(collection("20newsgroups-sample"))
    labels = np.asarray(terms.labels)
    svm = make_pipeline(TfidfTransformer(sublinear_tf=True), LinearSVC(random_state=0))
    right = dict.fromkeys(["topic_coverage", "tc", "tv"], 0)
    for train, test in StratifiedKFold(3, shuffle=True, random_state=0).split(labels, labels):
        counts = terms.fit_on(train).counts
        for score in right:
            kept = counts[:, best_first(Scores(counts[train])[score])[:100]].toarray()
            predicted = svm.fit(kept[train], labels[train]).predict(kept[test])
            right[score] += (predicted == labels[test]).sum()
    assert right.pop("topic_coverage") > max(right.values()) + 0.05 * len(labels)
