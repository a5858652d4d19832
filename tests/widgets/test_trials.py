"""The Validate button, and its list."""

import pytest

import termsieve as ts
from termsieve import progress


def shown(tuner):
    return " ".join(getattr(cell, "value", "") for cell in tuner.trials.rows.children)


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


def test_the_list_has_the_baseline_in_the_measure_chosen(terms):
    tuner = ts.tune(terms, "tv")
    tuner.trials.button.click()
    assert "16.7" in shown(tuner).partition("largest class")[2]
    tuner.trials.measure.value = "accuracy"
    assert "33.3" in shown(tuner).partition("largest class")[2]


def test_a_double_click_runs_once(terms):
    tuner = ts.tune(terms)
    tuner.trials.button.click()
    tuner.trials.button.click()
    assert len(tuner.tried) == 1
    assert "This is choice 1" in tuner.trials.note.value


def test_rows_differ_by_their_edits_and_bring_their_choice_back(terms, tmp_path):
    tuner, recipes = ts.tune(terms, "tv", file=tmp_path / "choice.toml"), []
    for number, word in enumerate(["compost", "seeds", "diet", "sleep", "cables", "nurses"]):
        tuner.undo() if number in (1, 5) else None
        tuner.drop([word])
        tuner.trials.button.click()
        recipes.append(tuner.selection.recipe)
    assert tuner.tried["choice"].is_unique
    assert tuner.tried["choice"][5].endswith("of 5, and drop “nurses”, no longer drop “cables”")

    tuner.method, edits = "salton", tuner.edits
    tuner.trials.restore[1].click()
    assert tuner.menu.value == "tv"
    assert tuner.selection.recipe == recipes[1] == ts.Recipe.load(tmp_path / "choice.toml")
    tuner.undo()
    assert tuner.edits == edits


def test_an_error_goes_with_the_choice_that_caused_it(terms):
    tuner = ts.tune(terms)
    tuner.cutoffs = 10**4, 10**4
    tuner.drop(tuner.selection.names)
    tuner.trials.button.click()
    assert "No terms are left" in tuner.trials.note.value
    tuner.cutoffs = 2, None
    assert "No terms are left" not in tuner.trials.note.value


def test_progress_shows_beside_the_button(terms, monkeypatch):
    monkeypatch.delenv("TQDM_DISABLE")
    monkeypatch.setattr(progress, "_DELAY", 0)
    tuner, notes = ts.tune(terms), []
    tuner.trials.note.observe(lambda change: notes.append(change.new), "value")
    tuner.trials.button.click()
    assert any("Validating" in note for note in notes)
    assert "linear SVM" in notes[-1]


@pytest.mark.filterwarnings("error::UserWarning")
def test_the_note_says_what_is_set_aside(terms):
    tuner = ts.tune(terms, labels=["a", "b"] * 25 + ["c"] * 7 + ["d", "d", None])
    tuner.trials.button.click()
    for words in ("in 7 folds", "1 document with no label", "&#x27;d&#x27; (2)"):
        assert words in tuner.trials.note.value
