import numpy as np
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


def test_a_file_name_in_the_tree_is_no_formula(toy, ax):
    texts = toy.documents["text"].rename(lambda name: f"$\\{name}$")
    ts.plots.topics(
        ts.topic_tree(ts.generate_terms(texts), 3), 20, ax
    ).figure.draw_without_rendering()
    assert set(texts.index) <= {text.get_text() for text in ax.texts}
