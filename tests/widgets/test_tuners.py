"""Every control, to both ends, on tiny collections too."""

import ipywidgets as widgets
import numpy as np
import pytest

import termsieve as ts
from termsieve.widgets.controls import Dial
from termsieve.widgets.methods import BANDS, METHODS


@pytest.fixture(autouse=True)
def let_callbacks_raise(monkeypatch):
    """ipywidgets logs an exception in a button's callback, and goes on."""
    monkeypatch.setattr(
        widgets.CallbackDispatcher, "__call__", lambda self, *a: [f(*a) for f in self.callbacks]
    )


def within(widget, kind):
    own = [widget] if isinstance(widget, kind) else []
    return own + [
        found for child in getattr(widget, "children", ()) for found in within(child, kind)
    ]


def html(widget):
    return "".join(part.value for part in within(widget, widgets.HTML))


def moves(widget):
    for dial in within(widget, Dial):
        for value in (dial.slider.max, 0, dial.slider.max // 2):
            dial.slider.value = value
            yield
        for value in (10**9, -5, 0, 2):
            dial.box.value = value
            yield


def check(tuner, terms):
    """The preview, the selection, its recipe and the line of code all agree."""
    if not tuner.preview.terms:
        with pytest.raises(ValueError, match="No terms are left"):
            _ = tuner.selection
        return
    selection = tuner.selection
    assert tuner.preview.terms == len(selection)
    assert tuner.preview.empty_documents == (selection.counts.sum(axis=1) == 0).sum()
    if selection.names.isin(terms.names).all():
        assert tuner.preview.coverage == pytest.approx(selection.counts.sum() / terms.counts.sum())
    repeated = eval(tuner.code, {"ts": ts, "terms": terms})
    assert repeated.recipe == selection.recipe
    assert repeated.names.equals(selection.names)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("texts", [None, ["soil"], ["soil rain", "soil", ""]])
def test_every_control_to_both_ends(terms, texts, method):
    terms = ts.generate_terms(texts) if texts else terms
    tuner = ts.tune(terms)
    tuner.menu.value = method
    for _ in moves(tuner):
        check(tuner, terms)
        shown = [dial.box.value for dial in within(tuner, Dial)]
        assert shown[-1] == (tuner.cutoffs[0] if method in BANDS else tuner.k)
    tuner.trials.button.click()
    assert len(within(tuner, widgets.Image)) == 1


@pytest.mark.parametrize(
    ("method", "selector"),
    [
        ("luhn_tf", ts.LuhnTF()),
        ("luhn_df", ts.LuhnDF()),
        ("salton", ts.Salton()),
        ("recommended", ts.TopTerms()),
    ],
)
def test_it_opens_at_the_suggestion_and_can_go_back(terms, method, selector):
    tuner = ts.tune(terms, method)
    assert tuner.selection.names.equals(terms.select(selector).names)
    picture = tuner.picture.value
    tuner.cutoffs, tuner.k = (9, None), 3
    assert tuner.picture.value != picture
    tuner.reset.click()
    assert tuner.picture.value == picture


def test_one_move_draws_one_picture(terms):
    tuner, pictures = ts.tune(terms), []
    tuner.picture.observe(pictures.append, "value")
    tuner.lower.slider.value = 0
    assert len(pictures) == 1


def test_the_terms_at_each_edge(terms):
    tuner = ts.tune(terms)
    tuner.cutoffs = (4, 20)
    tf = terms.table.set_index("spelling")["tf"]
    upper, lower = tuner.preview.edges
    assert tf[upper.inside[0]] == tf[tf <= 20].max()
    assert tf[upper.outside[0]] == tf[tf > 20].min()
    assert (set(tf[lower.inside]), set(tf[lower.outside])) == ({4}, {3})


def test_choices_by_hand_survive_moves_and_reach_the_recipe(toy, terms):
    tuner = ts.tune(terms)
    failed = terms.bigrams.query("not chosen").index[0]
    tuner.keep(["reports", failed])
    tuner.search.box.value = "solar panels"
    tuner.search.buttons[False].click()
    for method in ("luhn_df", "tc"):
        tuner.method = method
        for _ in moves(tuner):
            check(tuner, terms)
            assert tuner.selection.names.isin(["report", failed, "solar panel"]).sum() == 2
    assert ts.generate_terms(toy, tuner.selection.recipe).names.equals(tuner.selection.names)
    tuner.search.buttons[None].click()
    assert "drop" not in tuner.code


def test_the_search_follows_the_sliders(terms):
    tuner = ts.tune(terms)
    tuner.search.box.value = "reports"
    assert "“reports” is out" in html(tuner.search)
    assert "above the upper cutoff" in html(tuner.search)
    tuner.cutoffs = (1, None)
    assert "“reports” is in" in html(tuner.search)
    tuner.search.box.value = "the"
    assert "stop word" in html(tuner.search)
    assert tuner.search.buttons[True].disabled


def test_text_from_documents_stays_text():
    terms = ts.generate_terms(["soil <b>x</b> <img src=x> $a$", "soil"], protect=["<b>x</b>"])
    tuner = ts.tune(terms.with_labels(["<i>one", "<i>two"]))
    tuner.keep(["<b>x</b>"])
    for word in ("soil", "<img src=x>"):
        tuner.search.box.value = word
        assert "&lt;img" in html(tuner)
        assert not any(raw in html(tuner) for raw in ("<img", "<b>x", "<i>", "$a$"))


def test_the_button_validates_with_labels_and_counts_neighbours_without(toy, terms):
    tuner = ts.tune(terms, "tv")
    for tuner.k in (2, 50):
        tuner.trials.button.click()
    expected = ts.validate(tuner.selection, classifiers="linear_svm")["accuracy"].item()
    assert tuner.tried["terms"].tolist() == [2, 50]
    assert tuner.tried["accuracy"].iloc[1] == round(expected, 1)

    tuner = ts.tune(ts.generate_terms(toy.documents["text"], language="en"))
    tuner.trials.button.click()
    assert tuner.tried["neighbours_kept"].item() == round(ts.neighbours_kept(tuner.selection), 1)


@pytest.mark.parametrize(("name", "value"), [("method", "x"), ("cutoffs", (9, 2)), ("k", 0)])
def test_a_bad_value_is_refused(terms, name, value):
    with pytest.raises(ValueError, match=r"Unknown method|is above|must be"):
        setattr(ts.tune(terms), name, value)


@pytest.mark.parametrize("texts", [None, ["rain rain"]])
def test_the_bigram_tuner(terms, texts):
    terms = ts.generate_terms(texts) if texts else terms
    tuner = ts.tune_bigrams(terms)
    assert tuner.selection.names.equals(terms.names)
    for _ in moves(tuner):
        selection = eval(tuner.code, {"terms": terms})
        assert selection.recipe == tuner.selection.recipe
        assert tuner.chosen == np.sum(selection.names.str.contains(" "))
        assert (tuner.threshold.box.value, tuner.count.box.value) == (
            tuner.min_llr,
            tuner.min_count,
        )
