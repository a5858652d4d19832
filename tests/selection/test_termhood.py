"""Key terms. The small cases are model-labelled; ACTER's lists are its annotators'."""

import math
import zipfile

import numpy as np
import pytest
import wordfreq

import termsieve as ts
from tests.benchmarks.key_terms import acter_collections, share_listed


def test_the_formula_by_hand():
    texts = ["The rotor blade is long. A Rotor blade", "rotor of the mill, near a rotor blade hub"]
    terms = ts.generate_terms(texts, language="en")
    length, scores = 17, ts.score_terms(terms, "termhood")

    def share(some, uses):
        return (some + 0.5) / (uses + 1)

    def keyness(word, uses):
        return uses / length / (wordfreq.get_frequency_dict("en")[word] + 1e-6)

    rotor = 4 * (2 / 4) ** 0.5 * keyness("rotor", 4) * share(0, 4) * share(3, 4) * share(3, 4)
    assert scores["rotor"] == pytest.approx(math.sqrt(rotor))
    keys = keyness("rotor", 4), keyness("blade", 3)
    phrase = 3**2 * (math.sqrt(keys[0] * keys[1]) * min(keys)) ** 0.5 * share(2, 3)
    phrase *= math.sqrt(share(3, 4) * share(0, 3)) * share(3, 4)
    assert scores["rotor blade"] == pytest.approx(math.sqrt(phrase))


def test_key_terms_are_rows_of_the_table(terms):
    best = ts.key_terms(terms, 7)
    assert best.drop(columns="score").equals(terms.table.loc[best.index])
    assert best["score"].tolist() == ts.score_terms(terms, "termhood").nlargest(7).tolist()
    assert set(terms.select(ts.TopTerms("termhood", 7)).names) == set(best.index)
    assert len(ts.key_terms(terms, 10**6)) == len(terms)
    with pytest.raises(ValueError, match="k must be"):
        ts.key_terms(terms, -1)


def test_a_score_depends_on_neither_the_selection_nor_the_shards(toy, terms, monkeypatch):
    scores = ts.score_terms(terms, "termhood")
    monkeypatch.setattr("termsieve.words.shards.SHARD_BYTES", 900)
    texts = toy.documents["text"].tolist()[::-1]
    some = ts.score_terms(ts.generate_terms(texts).select(ts.MinDF(5)), "termhood")
    assert some.to_numpy() == pytest.approx(scores[some.index].to_numpy())


def test_a_copied_paragraph_makes_no_key_term():
    sentences = ["The rotor is new.", "We saw a rotor; it turned.", "Is that the rotor, or not?"]
    texts = [f"{text} Please see the disclaimer for all of this." for text in sentences * 5]
    scores = ts.score_terms(ts.generate_terms(texts), "termhood")
    assert scores["rotor"] > 2 * scores["disclaimer"]


@pytest.mark.parametrize("preset", ["default", "stems", "nogueira"])
@pytest.mark.parametrize(("text", "language"), [("mvua", "sw"), ("猫", "zh"), ("Boden", "de")])
def test_any_recipe_and_language_has_scores(preset, text, language):
    terms = ts.generate_terms([f"{text} {text}{text}", ""], preset, language=language)
    assert np.all(ts.key_terms(terms)["score"] > 0)


def test_a_bare_matrix_has_no_termhood():
    with pytest.raises(ValueError, match="termhood reads the text"):
        ts.TopTerms("termhood").fit([[1, 2]])


@pytest.mark.parametrize("as_one_document", [False, True])
def test_against_terminologists_lists(data_folder, as_one_document):
    shares = []
    with zipfile.ZipFile(data_folder / "acter.zip") as archive:
        for _, texts, listed in acter_collections(archive):
            terms = ts.generate_terms(["\n\n".join(texts)] if as_one_document else texts)
            best = ts.key_terms(terms, 500)["spelling"].tolist()
            shares.append([share_listed(best[:k], listed) for k in (100, 500)])
    assert len(shares) == 6
    assert np.all(np.mean(shares, axis=0) >= [62, 40])
