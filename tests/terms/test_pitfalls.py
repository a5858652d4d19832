"""Small inputs that other text tools get wrong, under the `stems` preset."""

import unicodedata
from functools import partial

import numpy as np
import pandas as pd
import pytest

import termsieve as ts
from termsieve.counting.phrase_test import log_likelihood
from termsieve.words import shards

generate = partial(ts.generate_terms, recipe="stems")


def tf(*texts, **settings):
    return generate(texts, **settings).table["tf"].to_dict()


def candidates(*texts, **settings):
    return generate(texts, **settings).bigrams.index.tolist()


PT, ES = {"language": "pt"}, {"language": "es"}


@pytest.mark.parametrize(
    ("text", "settings", "expected"),
    [
        ("this was because soil", {}, {"soil": 1}),
        ("we don’t irrigate", {}, {"irrig": 1}),
        ("we don't irrigate", {}, {"irrig": 1}),
        ("we don´t irrigate", {}, {"irrig": 1}),
        ("não há solo", PT | {"stop_words": ["NÃO", "ha\u0301"]}, {"sol": 1}),
        ("expert system", {}, {"expert": 1, "system": 1}),
        ("least squares", {}, {"least": 1, "squar": 1}),
        ("mean value", {}, {"mean": 1, "valu": 1}),
        ("estado", ES, {"estad": 1}),
        ("CO2 p53 2019", {}, {"co2": 1, "p53": 1}),
        ("soil 1990's 1º Java™", {}, {"java": 1, "soil": 1}),
        ("é ser sobre eleição eleições", PT, {"eleica": 2}),
        ("informação informações", PT, {"inform": 2}),
        (unicodedata.normalize("NFD", "informação informações"), PT, {"inform": 2}),
        ("año ano", ES, {"ano": 1, "año": 1}),
        ("classiﬁer classifier classi-\nfier classi\xadfier", {"bigrams": False}, {"classifi": 4}),
        (
            "Йод έδαφος मिट्टी café",
            {"language": "en"},
            {"cafe": 1, "έδαφος": 1, "йод": 1, "मिट्टी": 1},
        ),
        ("soil and rain", {"add_stop_words": "Rain"}, {"soil": 1}),
        ("soil not rain", {"remove_stop_words": ["not"]}, {"not": 1, "rain": 1, "soil": 1}),
        ("New York has new soil", {"add_stop_words": ["new york"]}, {"new": 1, "soil": 1}),
        ("decision-making 2x", {"recipe": "nogueira"}, {"decisionmak": 1}),
    ],
)
def test_terms_of_one_text(text, settings, expected):
    assert tf(text, **settings) == expected


@pytest.mark.parametrize(
    ("language", "pair"),
    [
        *[("pt", p) for p in ("pão pães", "animal animais", "papel papéis", "imagem imagens")],
        *[("pt", p) for p in ("possível possíveis", "lençol lençóis", "mãe mães", "herói heróis")],
        *[("es", p) for p in ("luz luces", "raíz raíces", "matriz matrices", "índice índices")],
        *[("es", p) for p in ("elección elecciones", "enlace enlaces", "capaz capaces")],
    ],
)
def test_singular_and_plural_are_one_term(language, pair):
    assert list(tf(pair, language=language).values()) == [2]


@pytest.mark.parametrize(
    ("text", "protect", "expected"),
    [
        ("Vitamin D", "vitamin D", {"vitamin d": 1}),
        ("vitamin\nD, vitamin. D", "vitamin D", {"vitamin": 1, "vitamin d": 1}),
        ("The Who plays", "the who", {"play": 1, "the who": 1}),
        ("type 2 diabetes, type 1", "type 2 diabetes", {"type": 1, "type 2 diabetes": 1}),
        ("C++, C and C#", ["C++", "C#"], {"c#": 1, "c++": 1}),
        (".NET or a net", ".NET", {".net": 1, "net": 1}),
        ("COVID-19; covid 19", "COVID-19", {"covid 19": 2}),
        ("AIDS aid", "AIDS", {"aid": 1, "aids": 1}),
        ("new york times", ["new york", "new york times"], {"new york times": 1}),
        ("soil", "vitamin D", {"soil": 1}),
    ],
)
def test_protected_phrases(text, protect, expected):
    terms = generate([text], protect=protect)
    assert terms.table["tf"].to_dict() == expected
    assert (terms.transform([text]) != terms.counts).nnz == 0


def test_a_protected_phrase_shares_a_column_with_the_bigram_of_its_name():
    terms = generate(["expert system. Expert systems"], protect=["Expert System"])
    assert terms.table.loc["expert system"].tolist() == ["Expert System", 2, 1]
    assert terms.names.is_unique


PORTUGUESE = "Os agricultores não irrigam o solo da fazenda quando a chuva é forte e constante."
ENGLISH = "The farmers do not irrigate the soil of the farm when it is raining."


def test_a_portuguese_paper_with_an_english_abstract():
    terms = generate([f"{ENGLISH}\n\n{PORTUGUESE * 6}"])
    assert terms.languages == ("pt",)
    assert not {"the", "of", "when"} & set(terms.names)


def test_english_stop_words_stay_in_a_text_that_quotes_no_english():
    assert "once" in tf("Son once jugadores", **ES)


def test_each_document_is_read_in_its_own_language():
    terms = generate([PORTUGUESE, ENGLISH])
    assert set(terms.names) == {*tf(PORTUGUESE, **PT), *tf(ENGLISH, language="en")}
    assert terms.documents["language"].tolist() == ["pt", "en"]
    assert "mixed languages" in repr(terms)


def test_no_bigram_crosses_a_sentence_a_number_a_paragraph_or_a_document():
    assert candidates("Prices fell. Rain stopped", "soil 5 crop\n\nseed") == [
        "price fell",
        "rain stop",
    ]


def test_a_bigram_is_spelled_with_its_stop_words():
    terms = generate(["degrees of freedom. Soil water."] * 3)
    assert terms.table.loc["degre freedom", "spelling"] == "degrees of freedom"


def test_one_repeated_word_scores_zero():
    assert generate(["rain rain rain rain"]).bigrams.values.tolist() == [[3, 0, False]]


def test_log_likelihood_does_not_overflow():
    table = (np.array([n], np.int32) for n in (500, 3000, 3000, 1_000_000))
    assert log_likelihood(*table) == pytest.approx([3206.46], abs=0.005)


def test_words_that_avoid_each_other_are_not_chosen():
    texts = ["ab cd"] + ["ab ef", "gh cd"] * 999 + ["gh ef"] * 8001
    for above_chance in (True, False):
        terms = ts.generate_terms(
            texts, "nogueira", language="en", stop_words=None, above_chance=above_chance
        )
        assert round(terms.bigrams.loc["ab cd", "llr"]) == 211
        assert terms.bigrams.loc["ab cd", "chosen"] != above_chance


def test_a_term_in_every_document_weighs_zero():
    terms = generate(["cat sleeps", "dog sleeps", "sleeps"])
    assert terms.names.tolist() == ["cat", "dog", "sleep"]
    assert ts.weigh(terms, "tfidf").toarray().tolist() == [[1, 0, 0], [0, 1, 0], [0, 0, 0]]
    assert tf("cat sleeps", "cat sleeps", "dog sleeps", recipe="gaigole") == {"cat": 2}


@pytest.mark.parametrize(
    ("texts", "recipe", "step"),
    [
        (["1 2", "3 4"], "default", "into words found only numbers"),
        (["", "?"], "default", "into words found none"),
        (["the of"], "default", "stop words"),
        ([], "default", "no documents"),
        (["cat", "dog"], "gaigole", r"MinDF\(documents=2\)"),
    ],
)
def test_the_step_that_left_no_terms_is_named(texts, recipe, step):
    with pytest.raises(ValueError, match=step):
        generate(texts, recipe=recipe)


@pytest.mark.parametrize("missing", [None, float("nan"), pd.NA])
def test_a_missing_text_is_an_empty_row(missing):
    terms = generate(pd.Series(["soil", missing, "rain"], list("abc"), dtype=object))
    assert terms.counts.toarray().tolist() == [[0, 1], [0, 0], [1, 0]]
    assert terms.documents.index.tolist() == list("abc")


@pytest.mark.parametrize(
    ("documents", "message"),
    [
        ("soil and rain", "not one string"),
        (pd.DataFrame({"text": ["soil"]}), "not a DataFrame"),
        ({"a": "soil"}, "not dict"),
        (["soil", b"rain"], "Document 1 is of type bytes"),
        ([["soil", "rain"]], "Document 0 is of type list"),
    ],
)
def test_what_is_not_a_list_of_texts(documents, message):
    with pytest.raises(TypeError, match=message):
        generate(documents)


def test_a_document_over_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(shards, "SHARD_BYTES", 10)
    monkeypatch.setattr(shards, "LONGEST_DOCUMENT", 100)
    with pytest.raises(ValueError, match="Document 1 is over the limit of 100 bytes"):
        generate(["soil", "rain " * 30])


def test_a_series_with_several_levels_of_ids():
    terms = generate(pd.Series(["soil", "rain"], pd.MultiIndex.from_tuples([("a", 1), ("b", 2)])))
    assert terms.documents.index.tolist() == [("a", 1), ("b", 2)]
