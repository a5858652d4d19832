"""C4.5 against WEKA's J48."""

import numpy as np
import pytest
from sklearn.datasets import make_classification

import termsieve as ts
from termsieve.validation.c45 import C45Classifier
from tests.validation.weka_oracle import run_j48


def assert_agrees(weka, train, labels, held_out, options=(), **settings):
    ours = C45Classifier(**settings).fit(train, labels)
    j48 = run_j48(weka, train, labels, held_out, options)
    assert j48.n_nodes > 5
    assert np.mean(ours.predict(held_out) == j48.predictions) >= 0.99
    assert len(ours.tree_.column) == j48.n_nodes


@pytest.mark.parametrize(
    ("name", "selector", "weighting"),
    [
        ("cbr-ilp-ir-son", lambda: ts.TopTerms("tv", k=10760), "count"),
        ("cbr-ilp-ir-son", lambda: ts.Salton(), "count"),
        ("cbr-ilp-ir-son", lambda: ts.Salton(), "tfidf"),
        ("20newsgroups-sample", lambda: ts.TopTerms("tv", k=4689), "count"),
        ("20newsgroups-sample", lambda: ts.Salton(), "count"),
    ],
    ids=["cbr-tv", "cbr-salton", "cbr-tfidf", "newsgroups-tv", "newsgroups-salton"],
)
def test_held_out_documents_get_the_class_that_j48_gives(
    weka, collection, name, selector, weighting
):
    terms = ts.generate_terms(collection(name), "nogueira").select(selector())
    matrix, labels = ts.weigh(terms, weighting), np.asarray(terms.labels)
    rows = np.arange(len(labels))
    train, held_out = rows[rows % 3 > 0], rows[rows % 3 == 0]
    assert_agrees(weka, matrix[train], labels[train], matrix[held_out])


@pytest.mark.parametrize(
    ("options", "settings"),
    [((), {}), (("-C", "0.05", "-M", "5"), {"confidence": 0.05, "min_leaf_documents": 5})],
)
def test_dense_signed_measurements_get_the_class_that_j48_gives(weka, options, settings):
    matrix, labels = make_classification(2000, n_informative=8, n_classes=4, random_state=0)
    matrix = matrix.round(3)  # J48 takes values within 0.00001 of each other for equal
    assert_agrees(weka, matrix[:1000], labels[:1000], matrix[1000:], options, **settings)
