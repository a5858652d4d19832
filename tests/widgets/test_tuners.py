"""Every control, to both ends, on tiny collections too."""

import json

import ipywidgets as widgets
import pytest

import termsieve as ts
from termsieve.widgets.model.methods import BANDS, METHODS


@pytest.fixture(autouse=True)
def let_callbacks_raise(monkeypatch):
    """ipywidgets logs an exception in a button's callback, and goes on."""
    monkeypatch.setattr(
        widgets.CallbackDispatcher, "__call__", lambda self, *a: [f(*a) for f in self.callbacks]
    )


def moves(tuner, names):
    for name in names:
        dial = tuner.dials[name]
        for position in (dial.slider.max, 0, dial.slider.max // 2):
            dial.slider.value = position
            yield
        for dial.box.value in ("1000000000", "-5", "0", "2"):
            yield
    for edge in tuner.curve.band["edges"]:
        for rank in (-1, 10**9):
            tuner.curve.handle({"cutoff": edge["cutoff"], "rank": rank})
            yield


def check(tuner, terms):
    """The figures, the selection and the line of code all agree."""
    json.dumps([tuner.curve.curve, tuner.curve.band, tuner.table.page], allow_nan=False)
    if not tuner.preview.terms:
        with pytest.raises(ValueError, match="No terms are left"):
            _ = tuner.selection
        return
    selection = tuner.selection
    assert tuner.curve.band["figures"][0][0] == f"{len(selection):,}"
    assert tuner.preview.coverage == pytest.approx(selection.counts.sum() / terms.counts.sum())
    assert eval(tuner.code, {"ts": ts, "terms": terms}).recipe == selection.recipe


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("texts", [None, ["soil"], ["soil rain", "soil", ""]])
def test_every_control_to_both_ends(terms, texts, method):
    terms = ts.generate_terms(texts) if texts else terms
    tuner = ts.tune(terms)
    tuner.menu.value = method
    names = [edge["cutoff"] for edge in tuner.curve.band["edges"]]
    for _ in moves(tuner, names):
        check(tuner, terms)
        value = tuner.cutoffs[0] if method in BANDS else tuner.k
        assert tuner.dials[names[-1]].box.value == str(value)
    tuner.trials.button.click()


def test_each_step_of_a_slider_changes_the_value(terms):
    tuner, values = ts.tune(terms, "tv"), []
    slider = tuner.dials["size"].slider
    for position in range(slider.max + 1):
        slider.value = position
        values.append(tuner.k)
    assert values == sorted(set(values))
    assert (values[0], values[-1]) == (1, len(terms))


def test_a_refused_number_changes_nothing_and_says_why(terms):
    tuner = ts.tune(terms)
    before, dial = tuner.cutoffs, tuner.dials["lower"]
    dial.box.value = "7.9"
    assert (tuner.cutoffs, dial.box.value) == (before, str(before[0]))
    assert "not a whole number" in dial.unit.value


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
    band = tuner.curve.band
    tuner.cutoffs, tuner.k = (9, None), 3
    assert tuner.curve.band != band
    tuner.reset.click()
    assert tuner.curve.band == band


def test_the_curve_names_the_terms_at_each_point(terms):
    curve = ts.tune(terms).curve.curve
    for names, height in zip(curve["terms"], curve["heights"], strict=True):
        assert terms.table.loc[names[0], "tf"] == height


def test_a_suggested_merge_is_offered_until_it_is_taken():
    texts = ["Case-based reasoning (CBR) works.", "We like case-based reasoning, and CBR sells."]
    tuner = ts.tune(ts.generate_terms(texts))
    tuner.table.handle("suggest")
    assert tuner.table.suggestions == [["case-based reasoning", ["CBR"]]]
    tuner.table.handle("accept", "case-based reasoning")
    assert tuner.selection.table.loc["case-based reasoning", "tf"] == 4
    assert tuner.table.suggestions == []


@pytest.mark.parametrize(("name", "value"), [("method", "x"), ("cutoffs", (9, 2)), ("k", 0)])
def test_a_bad_value_is_refused(terms, name, value):
    with pytest.raises(ValueError, match=r"Unknown method|is above|must be"):
        setattr(ts.tune(terms), name, value)


@pytest.mark.parametrize("selected", [False, True])
@pytest.mark.parametrize("texts", [None, ["rain rain"]])
def test_the_bigram_tuner(terms, texts, selected):
    terms = ts.generate_terms(texts) if texts else terms
    terms = terms.select(ts.TopTerms("tf", 30)) if selected else terms
    tuner = ts.tune_bigrams(terms)
    assert tuner.selection.names.equals(terms.names)
    for _ in moves(tuner, ["threshold", "count"]):
        selection = eval(tuner.code, {"ts": ts, "terms": terms})
        assert selection.recipe == tuner.selection.recipe
        assert f"Chosen: {selection.names.str.contains(' ').sum():,} of" in repr(tuner)
        assert float(tuner.dials["threshold"].box.value) == tuner.min_llr
