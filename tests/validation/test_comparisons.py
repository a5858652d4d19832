"""Sweeps, paired tests and the neighbours kept."""

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics.pairwise import cosine_similarity

import termsieve as ts
from termsieve.validation.differences import corrected_t_test, holm


@pytest.fixture(scope="module")
def terms(toy):
    return ts.generate_terms(toy, "stems")


@pytest.fixture(scope="module")
def swept(terms):
    return ts.sweep(terms, ["tc", "tv"], [2, 10, 40, 10**6])


def test_a_sweep_is_validate_at_each_size(terms, swept):
    alone = ts.validate(terms, {"tv": ts.TopTerms("tv", 10), "all": None}, classifiers="linear_svm")
    assert swept.table.loc[("tv", 10)].tolist() == alone.iloc[0].tolist()
    assert swept.table.loc["all terms"].iloc[0].tolist() == alone.iloc[1].tolist()
    assert swept.table.loc["random", "terms"].tolist() == [2, 10, 40]


def test_the_smallest_vocabulary_within_a_point(swept):
    table, smallest = swept.table.reset_index(), swept.smallest
    assert smallest["accuracy"] >= table["accuracy"].max() - 1
    assert (
        table.loc[table["size"] < smallest["size"], "accuracy"].max() < table["accuracy"].max() - 1
    )
    assert f"{smallest['terms']} terms" in repr(swept)


def test_a_sweep_compares_at_equal_sizes(swept):
    accuracy = swept.table["accuracy"]
    row = swept.compare("random").loc[(10, "tv", "random")]
    assert row["difference"] == pytest.approx(accuracy["tv", 10] - accuracy["random", 10])
    assert row["p"] < 0.05
    assert row["p"] < row["p_adjusted"]
    assert len(swept.compare()) == len(swept.compare("all terms")) == 9


def test_equal_selectors_do_not_differ(terms):
    selectors = {name: ts.TopTerms(name, 5) for name in ("tv", "tvq")}
    assert ts.compare(terms, selectors, classifiers="knn").iloc[0].tolist() == [0, 0, 1, 1]


def test_the_corrected_test_is_the_plain_one_with_a_wider_variance():
    differences = np.random.default_rng(0).normal(1, 2, 10)
    t = stats.ttest_1samp(differences, 0).statistic / np.sqrt(1 + 10 / 9)
    assert corrected_t_test(differences)[2] == pytest.approx(2 * stats.t.sf(abs(t), 9))


def test_holm_rejects_what_the_step_down_procedure_does():
    p = np.random.default_rng(0).random(12) ** 5
    passed = np.cumprod([value <= 0.05 / (12 - step) for step, value in enumerate(sorted(p))]).sum()
    assert 0 < passed < 12
    assert ((holm(p) <= 0.05) == (p <= sorted(p)[passed - 1])).all()


def test_neighbours_kept_equals_the_plain_count(terms):
    def nearest(subset):
        rows = cosine_similarity(ts.weigh(subset, "sublinear_tfidf")).round(12)
        return {
            (i, j)
            for i, row in enumerate(rows)
            for j in sorted((j for j in range(60) if j != i and row[j]), key=lambda j: -row[j])[:10]
        }

    for k in (3, 30):
        subset = terms.select(ts.TopTerms("tv", k))
        expected = 100 * len(nearest(terms) & nearest(subset)) / len(nearest(terms))
        assert ts.neighbours_kept(subset) == pytest.approx(expected)
    assert ts.neighbours_kept(terms) == 100
