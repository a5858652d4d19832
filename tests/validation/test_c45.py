"""C4.5 against a plain, slow statement of it, and as a scikit-learn estimator."""

import copy
import math
import pickle
import sys
import tracemalloc
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from scipy import sparse, stats
from sklearn.utils.estimator_checks import parametrize_with_checks

from termsieve.validation.c45 import C45Classifier

# The plain statement. Rows are (values, label) pairs. A tree is None for a leaf, or else
# (column, threshold, low tree, high tree).


def entropy(items):
    return -sum(n / len(items) * math.log2(n / len(items)) for n in Counter(items).values())


def label_entropy(rows):
    return entropy([label for _, label in rows])


def divide(rows, column, threshold):
    low = [row for row in rows if row[0][column] <= threshold]
    return low, [row for row in rows if row[0][column] > threshold]


def first_best(offers, score):
    top = max(offer[score] for offer in offers)
    return next(offer for offer in offers if offer[score] >= top - 1e-6)


def column_offer(rows, column, min_side):
    offers = []
    for below, above in pairwise(sorted({values[column] for values, _ in rows})):
        low, high = divide(rows, column, below)
        if min(len(low), len(high)) >= min_side - 1e-6:
            remainder = sum(len(side) / len(rows) * label_entropy(side) for side in (low, high))
            offers.append(
                {
                    "column": column,
                    "middle": (below + above) / 2,
                    "gain": label_entropy(rows) - remainder,
                    "sides": entropy("l" * len(low) + "h" * len(high)),
                }
            )
    if not offers:
        return None
    best = first_best(offers, "gain")
    gain = best["gain"] - math.log2(len(offers)) / len(rows)
    return best | {"gain": gain, "ratio": gain / best["sides"]} if gain > 1e-6 else None


def grown(rows, everything, min_leaf):
    n_classes = len({label for _, label in everything})
    min_side = max(min_leaf, min(25, 0.1 * len(rows) / n_classes))
    offers = [column_offer(rows, column, min_side) for column in range(len(rows[0][0]))]
    offers = [offer for offer in offers if offer]
    if not offers:
        return None
    average = np.mean([offer["gain"] for offer in offers])
    best = first_best([offer for offer in offers if offer["gain"] >= average - 1e-3], "ratio")
    column = best["column"]
    threshold = max(values[column] for values, _ in everything if values[column] <= best["middle"])
    sides = divide(rows, column, threshold)
    tree = (column, threshold, *(grown(side, everything, min_leaf) for side in sides))
    return tree if sum(map(mistakes, leaves(tree, rows))) < mistakes(rows) else None


def leaves(tree, rows):
    if tree is None:
        return [rows]
    low, high = divide(rows, *tree[:2])
    return leaves(tree[2], low) + leaves(tree[3], high)


def mistakes(rows):
    return len(rows) - max(Counter(label for _, label in rows).values())


def error_bound(rows, confidence):
    n, z = len(rows), stats.norm.isf(confidence)
    if not mistakes(rows):
        return n * (1 - confidence ** (1 / n))
    f = (mistakes(rows) + 0.5) / n
    root = math.sqrt(f / n - f**2 / n + z**2 / (4 * n**2))
    return n * (f + z**2 / (2 * n) + z * root) / (1 + z**2 / n)


def pruned(tree, rows, confidence):
    if tree is None:
        return None
    low, high = divide(rows, *tree[:2])
    tree = (*tree[:2], pruned(tree[2], low, confidence), pruned(tree[3], high, confidence))
    larger = tree[2] if len(low) > len(high) else tree[3]
    as_leaf, raised, as_is = (
        sum(error_bound(leaf, confidence) for leaf in leaves(option, rows))
        for option in (None, larger, tree)
    )
    if as_leaf <= as_is + 0.1 and as_leaf <= raised + 0.1:
        return None
    return pruned(larger, rows, confidence) if raised <= as_is + 0.1 else tree


def plain_c45(matrix, labels, confidence=0.25, min_leaf_documents=2):
    rows = list(zip(matrix.tolist(), labels.tolist(), strict=True))
    return pruned(grown(rows, rows, min_leaf_documents), rows, confidence)


def nested(tree, node=0):
    """A fitted tree in the plain statement's form."""
    if tree.column[node] < 0:
        return None
    low = tree.low_child[node]
    return tree.column[node], tree.threshold[node], nested(tree, low), nested(tree, low + 1)


def problem(seed, kind, n_rows=None, n_columns=None):
    """Counts whose rates depend on the class, made into the given kind of values."""
    rng = np.random.default_rng(seed)
    n_rows, n_columns = n_rows or rng.integers(20, 130), n_columns or rng.integers(2, 14)
    n_classes = rng.integers(2, 7)
    labels = rng.integers(n_classes, size=n_rows)
    counts = rng.poisson(rng.gamma(0.8, 0.8, (n_classes, n_columns))[labels])
    return {
        "counts": counts,
        "weights": counts * rng.uniform(0.5, 1, (n_rows, 1)),
        "signed": counts - rng.integers(0, 3, n_columns),
        "no zeros": counts - 0.5,
    }[kind], labels


@pytest.mark.parametrize("kind", ["counts", "weights", "signed", "no zeros"])
@pytest.mark.parametrize("seed", range(25))
def test_tree_is_that_of_the_plain_statement(seed, kind):
    matrix, labels = problem(seed, kind)
    fitted = C45Classifier().fit(sparse.csr_array(matrix), labels)
    assert nested(fitted.tree_) == plain_c45(matrix, labels)


@pytest.mark.parametrize(
    "settings",
    [
        {"confidence": 0.02},
        {"confidence": 0.5},
        {"min_leaf_documents": 1},
        {"min_leaf_documents": 7},
        {"min_leaf_documents": 30},
    ],
    ids=str,
)
@pytest.mark.parametrize("seed", range(4))
def test_settings_follow_the_plain_statement(seed, settings):
    matrix, labels = problem(seed, "counts", n_rows=120)
    fitted = C45Classifier(**settings).fit(matrix, labels)
    assert nested(fitted.tree_) == plain_c45(matrix, labels, **settings)


@pytest.mark.parametrize(("n_rare", "is_split_off"), [(24, False), (25, True)])
def test_a_side_never_needs_more_than_25_rows(n_rare, is_split_off):
    is_rare = np.arange(2000) < n_rare
    fitted = C45Classifier().fit(is_rare[:, None], is_rare)
    assert fitted.predict([[1]])[0] == is_split_off


def test_probabilities_are_the_class_shares_of_the_leaf():
    matrix, labels = problem(3, "signed", n_rows=120)
    fitted = C45Classifier().fit(matrix, labels)
    rows = list(zip(matrix.tolist(), labels.tolist(), strict=True))
    for leaf in leaves(plain_c45(matrix, labels), rows):
        values, leaf_labels = zip(*leaf, strict=True)
        shares = [leaf_labels.count(label) / len(leaf) for label in fitted.classes_]
        assert np.allclose(fitted.predict_proba(values), shares)


def test_ties_go_to_the_first_column_and_the_first_class():
    twins = C45Classifier().fit([[0, 0]] * 4 + [[1, 1]] * 4, list("aaaabbbb"))
    assert twins.predict([[1, 0]]).tolist() == ["b"]
    assert C45Classifier().fit(np.zeros((4, 3)), list("baba")).predict([[1, 2, 3]]) == ["a"]


def test_stored_zeros_and_repeated_entries_change_nothing_and_are_left_alone():
    matrix, labels = problem(1, "signed")
    n_rows, n_columns = matrix.shape
    halves = np.hstack([matrix / 2, matrix / 2]).ravel()
    columns = np.tile(np.arange(n_columns), 2 * n_rows)
    untidy = sparse.csr_array((halves, columns, np.arange(n_rows + 1) * 2 * n_columns))
    fitted = C45Classifier().fit(untidy, labels)
    assert nested(fitted.tree_) == plain_c45(matrix, labels)
    assert np.array_equal(fitted.predict(untidy), fitted.predict(matrix))
    assert untidy.nnz == 2 * matrix.size


@pytest.mark.parametrize("pair", [(1 + 2**-52, 1 + 2**-51), (1e-300, 2e-300), (1e307, 2e307)])
def test_any_two_different_floats_can_be_told_apart(pair):
    matrix, labels = np.repeat(pair, 4)[:, None], np.repeat([0, 1], 4)
    assert np.array_equal(C45Classifier().fit(matrix, labels).predict(matrix), labels)


@pytest.mark.filterwarnings("ignore:The number of unique classes")
def test_a_tree_deeper_than_the_recursion_limit_fits_predicts_and_pickles():
    n_classes = sys.getrecursionlimit() + 50
    labels = np.repeat(np.arange(n_classes), 2)
    own_term = sparse.csr_array((np.ones(len(labels)), (np.arange(len(labels)), labels)))
    fitted = C45Classifier().fit(own_term, labels)  # each split peels off one class
    for classifier in fitted, pickle.loads(pickle.dumps(fitted)), copy.deepcopy(fitted):
        assert np.array_equal(classifier.predict(own_term), labels)


def test_sparse_input_is_never_made_dense():
    matrix = sparse.random_array((400, 500_000), density=2e-4, format="csr", rng=0).ceil()
    labels = np.arange(400) % 3
    tracemalloc.start()
    C45Classifier().fit(matrix, labels).predict(matrix)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < math.prod(matrix.shape) / 5  # a fifth of one byte a cell


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("confidence", 0),
        ("confidence", 0.6),
        ("confidence", "high"),
        ("min_leaf_documents", 0),
        ("min_leaf_documents", 2.5),
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(ValueError, match=f"{name} must be .*, not {value!r}"):
        C45Classifier(**{name: value}).fit([[0], [1]], [0, 1])


@parametrize_with_checks([C45Classifier()])
def test_scikit_learn_accepts_it(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # or the array API check skips itself
    check(estimator)
