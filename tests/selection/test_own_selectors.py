"""A researcher's own score or selector works wherever a built-in one does."""

import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest, VarianceThreshold, chi2

import termsieve as ts


def peak(counts):
    return counts.max(axis=0).toarray()


class Even(ts.Selector):
    def _choose(self, scores):
        return scores["df"] % 2 == 0


def test_a_function_is_a_score(terms, tmp_path):
    kept = terms.select(ts.TopTerms(peak, 5))
    assert kept.counts.max(axis=0).toarray().tolist() == pytest.approx(peak(kept.counts))
    assert sorted(peak(kept.counts)) == sorted(peak(terms.counts))[-5:]
    assert "by peak, within the top 5" in str(ts.explain(kept, kept.names[0]))
    assert ts.score_terms(terms, peak).name == "peak"
    with pytest.raises(ValueError, match=r"holds no code.*peak"):
        kept.recipe.save(tmp_path / "r.toml")


def test_a_function_of_scikit_learn_gets_the_labels(terms, toy):
    kept, theirs = terms.select(ts.TopTerms(chi2, 7)), terms.select(SelectKBest(chi2, k=7))
    expected = kept.names
    assert sorted(ts.score_terms(kept, chi2)) == sorted(ts.score_terms(theirs, chi2))
    vectorizer = ts.TermVectorizer(selector=ts.TopTerms(chi2, 7))
    vectorizer.fit(toy.documents["text"].tolist(), toy.labels.tolist())
    assert vectorizer.get_feature_names_out().tolist() == expected.tolist()


def test_a_function_must_give_a_score_a_column_and_nan_is_last(terms):
    with pytest.raises(ValueError, match="gave 60 scores"):
        terms.select(ts.TopTerms(lambda counts: counts.sum(axis=1)))
    only_last = ts.TopTerms(lambda counts: np.r_[[np.nan] * (counts.shape[1] - 1), -1], 1)
    assert terms.select(only_last).names.tolist() == [terms.names[-1]]


@pytest.mark.parametrize("own", [Even(), VarianceThreshold(0.1), ts.TopTerms(peak, 9)])
def test_the_contract(terms, own):
    kept = terms.select(own)
    left_out = terms.names.difference(kept.names)[0]
    assert ts.explain(kept, left_out).steps[-1][1].startswith("out, as")
    assert f"{len(kept):,} of {len(terms):,}" in ts.plots.selection(kept).get_title()
    assert f"{len(kept):,} of" in ts.plots.cutoffs(terms, own).get_title()

    tuner = ts.tune(terms, own)
    tuner.table.handle("filter", left_out)
    assert not tuner.table.page["rows"][0]["stays"]
    assert tuner.preview.terms == len(kept)
    assert eval(tuner.code).names.equals(kept.names)
    tuner.keep([left_out])
    assert tuner.preview.terms == len(tuner.selection) == len(kept) + 1


def test_the_tuner_takes_a_function(terms):
    tuner = ts.tune(terms, peak)
    tuner.k = 4
    assert tuner.code == "terms.select(ts.TopTerms(score=peak, k=4))"
