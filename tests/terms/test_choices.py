"""Selecting, keeping and dropping, and the account that is given of them."""

import pickle

import pytest
from sklearn.feature_selection import SelectKBest, chi2

import termsieve as ts

TEXTS = [
    "Neural networks learn. The experiment was run in 2019.",
    "A neural network, and an experimental rain of frogs",
    "Neural networks: rain stopped the experiments",
]


@pytest.fixture(scope="module")
def small():
    return ts.generate_terms(TEXTS, "stems")


def test_kept_terms_outlast_selections_and_the_bigram_test(small):
    kept = small.keep(["frogs", "rain stopped"]).select(ts.MinDF(3))
    assert kept.names.tolist() == ["frog", "network", "neural", "neural network", "rain stop"]
    assert kept.table["tf"].tolist() == [1, 3, 3, 3, 1]
    assert "rain stop" in kept.choose_bigrams(1000, 1).names
    assert "frog" not in kept.drop("frog").select(ts.MinDF(1)).names


def test_a_word_that_is_also_another_words_stem(small):
    assert small.resolve(["experiment"]) == ("experi",)
    assert small.resolve(names=["experiment"]) == ("experiment",)
    assert small.resolve(small.names) == tuple(small.names)
    assert small.resolve(["experiment", "frogs"]) == ("experi", "frog")
    with pytest.raises(ValueError, match="'experiment' is a word too"):
        small.drop(["experiment", "frog"])


@pytest.mark.parametrize("words", [{"en": ["soil"]}, "stop.txt"])
def test_stop_words_are_not_taken_from_a_dict_or_a_files_name(words):
    with pytest.raises(ValueError, match="add_stop_words must be a list"):
        ts.Recipe(add_stop_words=words)


@pytest.mark.parametrize("word", ["the", "zebra", "neural networks learn", ""])
def test_only_terms_can_be_kept(small, word):
    with pytest.raises(ValueError, match="not a term"):
        small.keep([word or "?"])


def test_choosing_bigrams_again_is_generating_again(toy, terms):
    again = terms.select(ts.MinDF(2)).choose_bigrams(10, 1)
    fresh = ts.generate_terms(toy, min_llr=10, min_bigram_count=1).select(ts.MinDF(2))
    assert again.recipe == fresh.recipe
    assert again.table.equals(fresh.table)
    assert again.bigrams.equals(fresh.bigrams)


def test_steps_count_what_is_left(small):
    steps = small.select(ts.MinDF(3)).drop(["neural"]).steps
    assert steps.index[1:].tolist() == ["bigram test", "MinDF(documents=3)", "dropped by hand"]
    assert steps.to_numpy().tolist() == [[9, 7, 16], [9, 1, 10], [2, 1, 3], [1, 1, 2]]


def test_another_librarys_selector_works_but_cannot_be_saved(terms, tmp_path):
    kept = terms.select(SelectKBest(chi2, k=5))
    assert len(kept) == 5
    assert kept.table["df"].max() <= 20
    with pytest.raises(ValueError, match="SelectKBest"):
        kept.recipe.save(tmp_path / "recipe.toml")


def test_terms_survive_pickling(small):
    assert pickle.loads(pickle.dumps(small.select(ts.MinDF(2)))).keep("frogs").names[1] == "frog"


@pytest.mark.parametrize(
    ("word", "kept", "reason"),
    [
        ("The", False, "“the” is a stop word"),
        ("2019", False, "“2019” is a number"),
        ("zebras", False, "“zebra” does not occur"),
        ("?!", False, "no word"),
        ("neural networks learn", False, "a bigram is two adjacent stems"),
        ("rain of frogs", False, "count, 1, is below the minimum of 2"),
        ("stopped", False, "below the lower cutoff of 2"),
        ("neural networks", False, "above the upper cutoff of 2"),
        ("Experiments", False, "dropped by hand"),
        ("frogs", True, "kept by hand"),
        ("raining", True, "“raining” becomes “rain”"),
    ],
)
def test_explain(small, word, kept, reason):
    chosen = small.select(ts.LuhnTF(2, 2)).keep("frog").drop("experiments")
    explanation = ts.explain(chosen, word)
    assert explanation.kept is kept
    assert reason in str(explanation)


def test_explain_gives_the_rank_and_the_failed_threshold(small):
    assert "ranks 3 by tf, outside the top 2" in str(
        ts.explain(small.select(ts.TopTerms("tf", 2)), "neural network")
    )
    assert "not above 100" in str(ts.explain(small.choose_bigrams(100), "neural network"))


def test_concordance_shows_the_text_as_written(small):
    uses = ts.concordance(small, "neural network", context=2)
    assert uses.reset_index().to_numpy().tolist() == [
        [0, "", "Neural networks", "learn. The"],
        [1, "A", "neural network", ", and an"],
        [2, "", "Neural networks", ": rain stopped"],
    ]
    assert ts.concordance(small, "rain frog")["match"].tolist() == ["rain of frogs"]
    assert ts.concordance(small, "the", limit=1)["match"].tolist() == ["The"]
    assert ts.concordance(small, "zebra").empty


def test_counts_stay_exact_where_shards_store_them_in_different_widths(monkeypatch):
    monkeypatch.setattr("termsieve.words.shards.SHARD_BYTES", 100)
    uses = [200, 200, 300, 70_000]
    terms = ts.generate_terms(["soil " * n for n in uses], bigrams=False)
    assert terms.counts.toarray().ravel().tolist() == uses
    assert terms.table["tf"].tolist() == [sum(uses)]
    assert ts.score_terms(terms.fit_on([0, 1]), "tf").tolist() == [400]
