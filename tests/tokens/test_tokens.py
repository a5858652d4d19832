"""The record of each word, and those who read it."""

from collections import Counter

import pandas as pd
import pytest

import termsieve as ts
from termsieve.language.stop_words import stop_list

PRESETS = ["default", "stems", "nogueira", "gaigole"]


def test_each_word_has_its_form_and_fate():
    texts = pd.Series(["The 2 soils of New York, x vitamin D", "soil"], ["a", "b"])
    terms = ts.generate_terms(texts, "stems", protect="vitamin D", add_stop_words="new york")
    assert terms.tokens.of("a").fillna("").to_numpy().tolist() == [
        ["The", "", "stop word"],
        ["2", "", "number"],
        ["soils", "soil", "kept"],
        ["of", "", "stop word"],
        ["New", "", "stop word"],
        ["York", "", "stop word"],
        ["x", "", "too short"],
        ["vitamin", "vitamin d", "protected"],
        ["D", "vitamin d", "protected"],
    ]
    fates = {"kept": 2, "number": 1, "stop word": 4, "too short": 1, "protected": 2}
    assert terms.tokens.fates.to_dict() == fates
    assert "among its stop words" in str(ts.explain(terms, "New York"))
    assert "among its stop words" in str(ts.explain(terms, "york"))
    with pytest.raises(ValueError, match="No document has the id 0"):
        terms.tokens.of(0)


@pytest.mark.parametrize("preset", ["default", "stems"])
def test_the_kept_forms_are_the_row(toy, preset):
    terms = ts.generate_terms(toy, preset, bigrams=False)
    for row, id in enumerate(terms.documents.index[:9]):
        counts = terms.counts[[row]]
        forms = terms.tokens.of(id).query("fate == 'kept'")["form"]
        assert Counter(forms) == dict(zip(terms.names[counts.indices], counts.data, strict=True))


def test_it_shows_as_the_text_which_stays_text():
    tokens = ts.generate_terms(["", "Soil <b>& the</b> rain."]).tokens
    shown = tokens.of(1)._repr_html_()
    assert "<b>" not in shown
    assert 'title="stop word"' in shown
    assert "rain</span>." in shown
    assert tokens.of(0).empty
    assert "<table" in tokens.of(1).head()._repr_html_()


@pytest.mark.parametrize("preset", ["default", "stems"])
def test_a_stop_word_is_not_taken_for_another_words_stem(preset):
    terms = ts.generate_terms(["Wills will put the ins in cans, as he can"], preset)
    for word in ("in", "can", "will"):
        explanation = ts.explain(terms, word)
        assert (explanation.kept, explanation.term) == (False, None)
        assert f"“{word}” is a stop word (1 use)" in str(explanation)
        assert ts.concordance(terms, word)["match"].tolist() == [word]
        with pytest.raises(ValueError, match="not a term"):
            terms.keep([word])


@pytest.mark.parametrize("preset", ["default", "stems"])
def test_a_word_that_was_stopped_as_english(preset):
    text = "O solo da fazenda não está seco. The soil is dry."
    assert "“is” is a stop word" in str(
        ts.explain(ts.generate_terms([text], preset, language="pt"), "is")
    )


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(("name", "language"), [("20newsgroups-sample", "en"), ("news-pt", "pt")])
def test_every_stop_word_is_explained_as_one(collection, preset, name, language):
    terms = ts.generate_terms(collection(name), preset)
    words = stop_list(language, smart=terms.recipe.stop_words == "smart")
    for word in sorted(words):
        if preset == "gaigole" and "'" in word:
            continue  # its words are runs of letters, so this is two
        explanation = ts.explain(terms, word)
        assert not explanation.kept, word
        skipped_only = any(step == "skip" for step, _ in explanation.steps)
        assert "is a stop word" in str(explanation) or skipped_only, word


def test_copies_are_what_a_corpus_marks():
    texts = ["5 °C", "-5 °C", "• It's well-known", "", "it’s wellknown", "", "5 °c"]
    expected = [0, 1, 2, 3, 2, 5, 0]
    assert ts.generate_terms(texts).copies.tolist() == expected
    assert ts.generate_terms(ts.read_corpus(texts)).copies.tolist() == expected
