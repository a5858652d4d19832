"""Recipes and vocabularies. saved/ holds one file of each released format; never rewrite those."""

from pathlib import Path

import pytest

import termsieve as ts

SAVED = Path(__file__).with_name("saved")


@pytest.fixture(scope="module")
def chosen(toy):
    terms = ts.generate_terms(
        toy, protect=["Power Grid", "café"], add_stop_words=["diet"], stemmer=None
    )
    terms = terms.select(ts.LuhnTF(2, None)).select(ts.TopTerms("recommended", 30))
    return terms.keep(["report"]).drop(["sleep"])


def test_a_saved_recipe_gives_the_same_matrix(toy, chosen, tmp_path):
    chosen.recipe.save(tmp_path / "r.toml")
    assert ts.Recipe.load(tmp_path / "r.toml") == chosen.recipe
    assert "recommended" not in (tmp_path / "r.toml").read_text()
    replayed = ts.generate_terms(toy, tmp_path / "r.toml")
    assert replayed.names.equals(chosen.names)
    assert (replayed.counts != chosen.counts).nnz == 0


@pytest.mark.parametrize(
    "recipe",
    [
        *map(ts.Recipe.preset, ["default", "stems", "nogueira", "gaigole"]),
        ts.Recipe(stop_words=["none", 'a"b\\'], min_llr=None, language="no"),
        ts.Recipe(stop_words=[]),
        ts.Recipe(stop_words=None),
    ],
)
def test_every_kind_of_setting_comes_back(recipe, tmp_path):
    recipe.save(tmp_path / "r.toml")
    assert ts.Recipe.load(tmp_path / "r.toml") == recipe


def test_a_saved_vocabulary_applies_to_new_documents(toy, chosen, tmp_path):
    chosen.vocabulary.save(tmp_path / "v.json")
    loaded = ts.Vocabulary.load(tmp_path / "v.json")
    assert loaded.names == chosen.names.tolist()
    texts = toy.documents["text"].tolist()
    assert (loaded.transform(texts, "tfidf") != ts.weigh(chosen, "tfidf")).nnz == 0


def test_recipe_format_1():
    terms = ts.generate_terms(
        ["Vitamin D and soils, soil, rain", "rains, clay, sand"], SAVED / "recipe-1.toml"
    )
    assert terms.names.tolist() == ["soil", "vitamin d"]
    assert terms.recipe.weighting == "tfidf"


def test_vocabulary_format_1():
    vocabulary = ts.Vocabulary.load(SAVED / "vocabulary-1.json")
    assert vocabulary.count(["Soils lack vitamin D; soil"]).toarray().tolist() == [[2, 1]]
    assert (vocabulary.documents, vocabulary.df.tolist()) == (2, [1, 1])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("format = 3", "format 3.*Upgrade"),
        ("stemmer = 'porter'", "format must be"),
        ("format = 1\nstemer = 'porter'", "'stemer'.*stemmer"),
        ("format = 1\nstemmer = 'os.system'", "stemmer must be.*'os.system'"),
        ("format = 1\nmin_llr = 'high'", "min_llr must be.*'high'"),
        ("format = 1\nmin_bigram_count = 1.5", "min_bigram_count must be"),
        ("format = 1\nprotect = [1]", "protect must be"),
        ("format = 1\nselections = 3", "selections"),
        ("format = 1\n[[selections]]\nselect = 'eval'", "'eval'"),
        ("format = 1\n[[selections]]\nselect = 'MinDF'\nfiles = 2", "'files'"),
        ("format = 1\n[[selections]]\nselect = 'LuhnTF'\nlow = [1]", "low must be"),
        ("format = ", "line 1|end of document"),
    ],
)
def test_a_bad_recipe_is_named(content, message, tmp_path):
    (tmp_path / "r.toml").write_text(content)
    with pytest.raises(ValueError, match=f"r.toml.*({message})"):
        ts.Recipe.load(tmp_path / "r.toml")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 7', "format 7"),
        ('"documents"', '"docs"', "'docs'"),
        ('"soil": 1', '"soil": -1', "'soil'"),
        ("{", "", "line"),
    ],
)
def test_a_bad_vocabulary_is_named(old, new, message, tmp_path):
    (tmp_path / "v.json").write_text((SAVED / "vocabulary-1.json").read_text().replace(old, new))
    with pytest.raises(ValueError, match=f"v.json.*{message}"):
        ts.Vocabulary.load(tmp_path / "v.json")
