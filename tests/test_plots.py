import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import termsieve as ts


@pytest.fixture
def ax():
    return Figure().add_subplot()


def test_the_shaded_band_covers_the_kept_ranks(terms, ax):
    tf = terms.table["tf"]
    assert ts.plots.cutoffs(terms, ts.LuhnTF(3, 20), ax) is ax
    [band] = ax.patches
    assert (band.get_x(), band.get_width()) == ((tf > 20).sum() + 0.5, tf.between(3, 20).sum())
    assert ax.lines[1].get_ydata().min() == 3


@pytest.mark.parametrize(("which", "cutoff"), [("lower", "low_"), ("upper", "high_")])
def test_the_bend_is_marked_at_the_suggested_cutoff(terms, which, cutoff, ax):
    ts.plots.bend(terms, which, "df", ax)
    assert ax.lines[-1].get_ydata() == [getattr(ts.LuhnDF().fit(terms.counts), cutoff)]


def test_overlap(terms, ax):
    ts.plots.overlap({f"top {k}": terms.select(ts.TopTerms("tv", k)) for k in (5, 20)}, ax)
    assert ax.images[0].get_array().tolist() == [[100, 100], [25, 100]]


def test_accuracy_shows_the_result_of_validate(terms, ax):
    table = ts.validate(terms, {"$x^": ts.TopTerms("tv", 3), "all": None}, folds=3)
    ts.plots.accuracy(table, ax).figure.draw_without_rendering()
    points = np.concatenate([bars.lines[0].get_xdata() for bars in ax.containers])
    assert points.tolist() == table["accuracy"].tolist()


def test_a_title_in_the_tree_is_no_formula(toy, ax):
    titles = "$\\" + toy.documents.index + "$"
    tree = ts.topic_tree(ts.generate_terms(ts.Corpus(toy.documents.assign(title=titles))), 3)
    ts.plots.topics(tree, 20, ax).figure.draw_without_rendering()
    assert set(titles) <= {text.get_text() for text in ax.texts}


def test_keyness_shows_each_groups_first_terms(terms, ax):
    table = ts.keyness(terms, "$\\" + terms.labels + "$")
    ts.plots.keyness(table, 2, ax).figure.draw_without_rendering()
    first = table.groupby("group").head(2)
    assert [bar.get_width() for bar in ax.patches] == first["g2"].tolist()
    assert [label.get_text() for label in ax.get_yticklabels()] == first["spelling"].tolist()


@pytest.mark.parametrize("kind", [int, str, lambda year: pd.Timestamp(year, 1, 1)])
def test_shares_over_the_years(toy, terms, kind, ax):
    years = [2000 + row // 20 for row in range(60)]
    ts.plots.shares(terms, ["Batteries"], list(map(kind, years)), ax=ax)
    ax.figure.draw_without_rendering()
    expected = 100 * toy.documents["text"].str.contains("batteries").groupby(years).mean()
    assert ax.lines[0].get_ydata() == pytest.approx(expected)


def test_shares_pool_the_years_that_have_few_documents(ax):
    terms = ts.generate_terms(["soil"] * 4 + ["wind"] * 16)
    ts.plots.shares(terms, "soil", [1, 2, 3, 4] + [5] * 15 + [21], ax=ax)
    assert ax.lines[0].get_xydata().tolist() == [[2.5, 100], [6, 0]]


def test_shares_of_a_term_that_was_dropped(terms, ax):
    with pytest.raises(ValueError, match="compost"):
        ts.plots.shares(terms.drop(["compost"]), ["compost"], "label", ax=ax)
