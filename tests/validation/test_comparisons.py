"""Sweeps, paired tests and the neighbours kept."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics.pairwise import cosine_similarity

import termsieve as ts
from termsieve.validation import neighbours
from termsieve.validation.differences import corrected_t_test, holm
from termsieve.validation.sweeps import Sweep


@pytest.fixture(scope="module")
def terms(toy):
    return ts.generate_terms(toy, "stems")


@pytest.fixture(scope="module")
def swept(terms):
    return ts.sweep(terms, ["tc", "tv"], [2, 10, 40])


def test_a_sweep_is_validate_at_each_size(terms, swept):
    alone = ts.validate(terms, {"tv": ts.TopTerms("tv", 10), "all": None}, classifiers="linear_svm")
    assert swept.table.loc[("tv", 10)].tolist() == alone.iloc[0].tolist()
    assert swept.table.loc["all terms"].iloc[0].tolist() == alone.iloc[1].tolist()
    assert swept.table.loc["random", "terms"].tolist() == [2, 10, 40]


def test_the_smallest_vocabulary_is_within_a_standard_error_of_the_best(swept):
    folds = swept.scores.query("selector != 'random'").groupby(["size", "selector"])["macro_f1"]
    means, smallest = folds.mean(), swept.smallest
    least = means.max() - folds.sem()[means.idxmax()]
    assert smallest["macro_f1"] >= least > means.loc[: smallest["size"] - 1].max()
    assert f"{smallest['terms']} terms" in repr(swept)


@pytest.fixture(scope="module")
def lopsided():
    """Only terms of middling frequency tell the two small classes from the large one."""
    draw = np.random.default_rng(0)
    common = ["".join(draw.choice(list("bcdfgklmnprt"), 6)) for _ in range(40)]
    labels = ["large"] * 300 + ["small"] * 15 + ["tiny"] * 12
    texts = [" ".join([*draw.choice(common, 20), label * (label != "large")]) for label in labels]
    return ts.generate_terms(texts, language="en", bigrams=False).with_labels(labels)


def test_a_vocabulary_that_only_guesses_is_not_recommended(lopsided):
    result = ts.sweep(lopsided, "df", [5, 25, 41])
    assert result.table.loc[("df", 25), ["accuracy", "baseline"]].tolist() == pytest.approx(
        [100 * 300 / 327] * 2, abs=0.1
    )
    assert result.recall.loc[("df", 25)].tolist() == [100, 0, 0]
    assert result.smallest["size"] == 42
    assert "Always guessing the largest class, 'large': 31.9%" in repr(result)
    assert "balanced accuracy, %" in repr(
        ts.sweep(lopsided, "df", [5], measure="balanced_accuracy")
    )


def test_one_lost_class_among_many_is_not_hidden_by_the_spread():
    def row(selector, size, fold, f1, found):
        scores = dict.fromkeys(["accuracy", "macro_f1", "balanced_accuracy"], f1 + fold)
        names = {"selector": selector, "size": size, "terms": size, "fold": fold, "found": found}
        return scores | names | {"baseline": 5, "macro_f1_baseline": 1}

    rows = []
    for selector, size, f1, found in [
        ("df", 5, 79.5, [9, 1]), ("df", 9, 79.5, [8, 2]), ("random", 5, 99, [9, 1]),
        ("all terms", 50, 80, [9, 3]),
    ]:  # fmt: skip
        rows += [row(selector, size, fold, f1, found) for fold in range(10)]
    result = Sweep(pd.DataFrame(rows), "macro_f1", pd.Series([100, 40]), ())
    assert result.smallest[["selector", "size"]].tolist() == ["df", 9]


def test_nothing_is_recommended_for_labels_that_the_terms_cannot_tell(terms):
    result = ts.sweep(terms, "tf", [5], np.random.default_rng(0).permutation(60) < 10)
    assert "none is recommended" in repr(result)
    assert result.smallest["selector"] == "all terms"


def test_nothing_is_recommended_if_a_class_is_never_found(lopsided):
    labels = ["unmarked"] * 12 + lopsided.labels.tolist()[12:]
    result = ts.sweep(lopsided, "df", [25, 41], labels)
    assert "the best never finds 'unmarked'. So none is recommended." in repr(result)


def test_sizes_above_the_vocabulary_are_named(terms):
    with pytest.warns(UserWarning, match=f"only {len(terms)} terms: 5,000, 9,000"):
        result = ts.sweep(terms, "tf", [5, 5000, 9000])
    assert "Sizes left out" in repr(result)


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
        """Each pair's chance of being among the first ten, if ties are broken at random."""
        chances = Counter()
        for i, row in enumerate(cosine_similarity(ts.weigh(subset, "sublinear_tfidf")).round(12)):
            others = np.delete(row, i)
            for j in set(np.flatnonzero(row)) - {i}:
                chances[i, j] = np.clip((10 - sum(others > row[j])) / sum(others == row[j]), 0, 1)
        return chances

    for k in (3, 30):
        subset = terms.select(ts.TopTerms("tv", k))
        expected = 100 * (nearest(terms) & nearest(subset)).total() / nearest(terms).total()
        assert ts.neighbours_kept(subset) == pytest.approx(expected)
    assert ts.neighbours_kept(terms) == 100


def test_a_choice_of_phrases_is_compared_with_the_usual_one(toy, terms):
    kept = [ts.neighbours_kept(terms.choose_bigrams(llr)) for llr in (3.84, 10, 1000)]
    assert 100 == kept[0] > kept[1] > kept[2]
    assert ts.neighbours_kept(ts.generate_terms(toy, "stems", min_llr=1000)) == kept[2]
    words = ts.generate_terms(toy, "stems", bigrams=False)
    assert ts.neighbours_kept(words, against=terms) == kept[2]


def test_neighbours_kept_does_not_depend_on_the_order_of_the_rows(toy, monkeypatch):
    monkeypatch.setattr(neighbours, "_MOST_ASKED", 25)
    texts = (toy.documents["text"].sample(frac=1, random_state=seed) for seed in range(3))
    choices = (ts.generate_terms(own, language="en").select(ts.TopTerms("tv", 3)) for own in texts)
    assert len(set(map(ts.neighbours_kept, choices))) == 1
