from itertools import permutations

import numpy as np
import pytest
from scipy import sparse
from sklearn.utils.estimator_checks import check_estimator

import termsieve as ts
from termsieve.selection.bends import suggest_cutoffs
from termsieve.selection.named_scores import Scores
from termsieve.selection.weights import weigh_counts


def random_counts(seed, shape=(12, 30)):
    draw = np.random.default_rng(seed)
    return draw.integers(1, 6, shape) * (draw.random(shape) < draw.random(shape[1]))


def idf(column):
    return np.log(len(column) / np.count_nonzero(column)) if column.any() else 0


def tvq(counts):
    return (counts**2).sum() - counts.sum() ** 2 / len(counts) if len(counts) else 0


PLAIN = {
    "tf": sum,
    "df": np.count_nonzero,
    "tc": lambda column: sum(a * b for a, b in permutations(column * idf(column), 2)),
    "tv": lambda column: ((column - column.mean()) ** 2).sum(),
    "tvq": tvq,
    "tvq_present": lambda column: tvq(column[column > 0]),
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("score", PLAIN)
def test_scores_equal_their_formulas(score, seed):
    counts = random_counts(seed)
    expected = [PLAIN[score](column) for column in counts.T]
    assert Scores(sparse.csr_array(counts))[score] == pytest.approx(expected)


@pytest.mark.parametrize("score", PLAIN)
def test_narrow_counts_do_not_overflow(score):
    counts = np.array([[2**31 - 1], [2**31 - 9], [0]])
    ours = Scores(sparse.csr_array(counts.astype(np.int32)))[score]
    assert ours[0] == pytest.approx(PLAIN[score](counts[:, 0].astype(float)), abs=2**12)


@pytest.mark.parametrize("scheme", ["tfidf", "sublinear_tfidf"])
def test_weights_equal_their_formulas(scheme):
    counts = random_counts(0)
    tf = counts if scheme == "tfidf" else (counts > 0) * (1 + np.log(counts.clip(1)))
    expected = tf * [idf(column) for column in counts.T]
    expected /= np.linalg.norm(expected, axis=1, keepdims=True)
    matrix = sparse.csr_array(counts)
    assert weigh_counts(matrix, scheme).toarray() == pytest.approx(expected)
    assert (matrix.toarray() == counts).all()
    assert (weigh_counts(matrix, "binary").toarray() == (counts > 0)).all()


@pytest.mark.parametrize("documents", range(1, 100))
def test_shares_are_inclusive_and_exact(documents):
    triangle = np.triu(np.ones((100, 100)))  # column j is in j + 1 documents
    kept = ts.Salton(documents / 100, documents / 100).fit(triangle).get_support(indices=True)
    assert kept.tolist() == [documents - 1]


@pytest.mark.parametrize("score", PLAIN)
def test_ties_go_to_the_first_columns_in_any_order_of_documents(score):
    counts = np.tile(random_counts(1, (40, 6)), 50)
    ranks = np.argsort([-round(PLAIN[score](column), 8) for column in counts.T], kind="stable")
    for seed in range(3):
        shuffled = np.random.default_rng(seed).permutation(counts)
        kept = ts.TopTerms(score, 120).fit(shuffled).get_support(indices=True)
        assert kept.tolist() == sorted(ranks[:120])


def test_auto_size_is_luhns(terms):
    assert 1 < len(terms.select(ts.TopTerms("tv"))) == len(terms.select(ts.LuhnTF())) < len(terms)


def test_the_bends_of_a_curve_with_two_corners():
    head, tail = np.linspace(5000, 100, 10), np.geomspace(10, 1, 20_000)
    middle = np.geomspace(100, 10, 1000)
    assert suggest_cutoffs(np.concatenate([head, middle, tail]).astype(int)) == (10, 100)


@pytest.mark.parametrize("frequencies", [[1], [3, 3, 3], [1, 1, 2], [0, 5]])
def test_a_curve_with_no_bend_is_not_cut(frequencies):
    assert ts.LuhnTF().fit([frequencies]).get_support().sum() == np.count_nonzero(frequencies)


def test_a_suggestion_gives_way_to_the_users_cutoff(terms):
    tf = terms.table["tf"]
    assert len(terms.select(ts.LuhnTF(low=tf.max()))) == (tf == tf.max()).sum()
    assert len(terms.select(ts.LuhnTF(high=1))) == (tf == 1).sum()


@pytest.mark.parametrize(
    ("selector", "message"),
    [
        (ts.LuhnTF(low=0.05), "low must be a count"),
        (ts.LuhnDF(9, 3), "9 is above 3"),
        (ts.Salton(1, 10), "high_share must be a share"),
        (ts.MinDF(0.5), "documents must be a count"),
        (ts.TopTerms("tc", 0), "k must be"),
        (ts.TopTerms("tcc"), "Unknown score 'tcc'"),
    ],
)
def test_a_bad_setting_is_named(terms, selector, message):
    with pytest.raises(ValueError, match=message):
        terms.select(selector)


@pytest.mark.parametrize(
    "selector",
    [
        *(ts.LuhnTF(), ts.LuhnDF(), ts.Salton(0, 1), ts.MinDF(), ts.NonzeroIDF()),
        *(ts.TopTerms(), ts.TopTerms("tc", 2)),
    ],
)
@pytest.mark.filterwarnings("ignore:No features were selected")
def test_estimator_checks(selector):
    check_estimator(selector, on_skip=None)
