import numpy as np
import pandas as pd
import pytest
from scipy import stats

import termsieve as ts


@pytest.mark.parametrize("count", ["documents", "uses"])
def test_keyness_agrees_with_scipy(corpus, field_terms, count):
    words = corpus.documents["text"].str.split(", ")
    inside = corpus.documents["field"] == "farm"
    table = ts.keyness(field_terms, "field", None, count=count).loc["farm"]
    assert len(table) == len(field_terms)
    for term, row in table.iterrows():
        uses = words.map(lambda own, term=term: own.count(term))
        hits, size = (uses, words.map(len)) if count == "uses" else (uses > 0, uses * 0 + 1)
        cells = np.array([[hits[at].sum(), (size - hits)[at].sum()] for at in (inside, ~inside)])
        test = stats.chi2_contingency(cells, correction=False, lambda_="log-likelihood")
        own, rest = np.maximum(cells[:, 0], 0.5) / cells.sum(axis=1)
        expected = [test.statistic, test.pvalue, np.log2(own / rest)]
        assert row[["g2", "p", "log_ratio"]].tolist() == pytest.approx(expected, abs=1e-7)
    p = np.sort(table["p"])
    stepped = np.minimum.accumulate((p * len(p) / np.arange(1, len(p) + 1))[::-1])[::-1]
    assert np.sort(table["p_adjusted"]) == pytest.approx(stepped)


def test_the_first_terms_are_the_groups_own(field_terms):
    assert set(ts.keyness(field_terms, k=3).loc["dairy"].index) == {"cow", "milk", "udder"}
    assert (ts.keyness(field_terms, k=1000)["log_ratio"] > 0).all()


def test_groups_drawn_by_lot_do_not_differ(field_terms):
    lots = np.random.default_rng(0).integers(2, size=120)
    assert ts.keyness(field_terms, lots)["p_adjusted"].min() > 0.05


def test_the_leaves_of_a_tree_are_groups(field_terms, tree):
    table = ts.keyness(field_terms, tree, 3)
    for leaf in tree.leaves():
        assert set(table.loc[f"{leaf.number} {leaf.name}"].index) == set(leaf.terms)
    assert set(ts.keyness(field_terms, tree["2"])["rest_total"]) == {20}


def test_a_series_goes_by_id_and_a_missing_group_is_left_out(corpus, field_terms):
    fields = corpus.documents["field"].replace("sky", None)
    table = ts.keyness(field_terms, fields[::-1])
    pd.testing.assert_frame_equal(table, ts.keyness(field_terms, fields.tolist()))
    assert set(table["rest_total"]) == {40}


@pytest.mark.parametrize(
    ("by", "message"),
    [("year", "Choose from.*field"), ("language", "two groups"), ([1, 2], "2 labels for 120")],
)
def test_bad_groups(field_terms, by, message):
    with pytest.raises(ValueError, match=message):
        ts.keyness(field_terms, by)
