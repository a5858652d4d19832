"""`tune(terms, file=...)`: nothing that was decided is lost."""

import shutil
from pathlib import Path

import pytest

import termsieve as ts


@pytest.fixture
def file(tmp_path):
    return tmp_path / "en" / "choice.toml"


def test_edits_that_match_nothing_are_listed_and_come_back(toy, terms, file):
    tuner = ts.tune(terms, file=file)
    tuner.drop(["compost", "voltage"])
    tuner.merge({"care": ["nurses", "tractors"]})
    fewer = ts.generate_terms(toy.drop(toy.labels == "farming"))
    with pytest.warns(UserWarning, match="match no term"):
        tuner = ts.tune(fewer, file=file)
    assert set(tuner.unmatched) == {"compost", "tractors"}
    assert [lost for _, lost in tuner.table.edits] == [True, True, False]
    tuner.cutoffs = (1, None)
    assert eval(tuner.code, {"ts": ts, "terms": fewer}).names.equals(tuner.selection.names)
    names = ts.tune(terms, file=file).selection.names
    assert names.intersection(["compost", "tractors", "care"]).tolist() == ["care"]


def test_other_settings_are_named_and_the_old_file_is_kept(toy, terms, file):
    ts.tune(ts.generate_terms(toy, protect=["the report"]), file=file)
    old = file.read_bytes()
    with pytest.warns(UserWarning, match="in protect"):
        tuner = ts.tune(terms, file=file)
    assert file.read_bytes() == old
    tuner.cutoffs = (2, 9)
    assert ts.Recipe.load(file) == tuner.selection.recipe
    assert file.with_name("choice.earlier-1.toml").read_bytes() == old


@pytest.mark.parametrize("text", ["", "format = 2\nstemmer = [", "format = 99\n", "my notes"])
def test_a_damaged_file_is_never_overwritten(terms, file, text):
    tuner = ts.tune(terms, file=file)
    file.write_text(text)
    with pytest.warns(UserWarning, match="Not saved"):
        tuner.drop(["compost"])
    assert "Not saved" in repr(tuner)
    with pytest.raises(ValueError, match="left as it is"):
        ts.tune(terms, file=file)
    assert file.read_text() == text


def test_a_forgotten_tuner_does_not_undo_a_newer_one(terms, file):
    old, new = ts.tune(terms, file=file), ts.tune(terms, file=file)
    new.drop(["compost"])
    with pytest.warns(UserWarning, match="changed outside"):
        old.cutoffs = (2, 9)
    assert ts.tune(terms, file=file).edits == ["drop “compost”"]


@pytest.mark.filterwarnings("ignore:The file's earlier")
@pytest.mark.parametrize(
    "make",
    [
        lambda t: t,
        lambda t: t.drop(holding=["solar"]).keep(["solar panels"]),
        lambda t: t.merge({"x": ["seeds", "diet"]}).select(ts.TopTerms("tf", 9)).drop(["report"]),
        lambda t: t.select(ts.MinDF(3)).select(ts.LuhnTF()).select(ts.NonzeroIDF()),
        lambda t: t.merge({"x": ["seeds", "diet"]}).merge({"y": ["x", "sleep"]}),
    ],
)
def test_any_recipe_opens_as_it_replays(terms, file, make):
    made = make(terms)
    made.recipe.save(file)
    for given in (terms, made):
        tuner = ts.tune(given, file=file)
        assert tuner.selection.table.equals(made.table)
        assert tuner.preview.terms == len(made)


def test_an_earlier_step_of_the_file_can_be_undone(terms, file):
    terms.select(ts.MinDF(9)).select(ts.LuhnTF(1, None)).recipe.save(file)
    with pytest.warns(UserWarning, match="earlier steps are applied"):
        tuner = ts.tune(terms, file=file)
    tuner.table.handle("remove", "before the cutoffs: MinDF(documents=9)")
    assert len(tuner.selection) == tuner.table.page["total"] == len(terms)


def test_a_new_decision_replaces_one_that_is_spelled_otherwise(terms, file):
    file.parent.mkdir()
    steps = ['select = "MinDF"', 'keep = ["diet"]', 'drop = ["tractor"]']
    file.write_text("\n[[selections]]\n".join(["format = 2", *steps]))
    tuner = ts.tune(terms, file=file)
    assert "tractors" not in tuner.selection.names
    tuner.keep(["tractors"])
    assert "tractors" in tuner.selection.names


@pytest.mark.filterwarnings("ignore:The")
def test_a_file_of_the_first_release_opens_whole(sample, tmp_path):
    file = shutil.copy(Path(__file__).parents[1] / "released/0.1.0/sample-edited.toml", tmp_path)
    saved = ts.generate_terms(ts.read_corpus(sample), file)
    assert ts.tune(saved.reset(), file=file).selection.table.equals(saved.table)


def test_a_function_cannot_be_remembered(terms, file):
    with pytest.raises(ValueError, match="holds no code"):
        ts.tune(terms, lambda counts: counts.sum(axis=0), file=file)
    assert not file.exists()
