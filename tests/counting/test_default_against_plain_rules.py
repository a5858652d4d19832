"""Seeded random texts through the default recipe, and through its plain statement."""

import random

import numpy as np
import pytest

import termsieve as ts
from termsieve.words import shards
from tests.counting.plain_default import plain_terms, read
from tests.counting.test_engine_against_plain_rules import rows_of

WORDS = {
    "en": """soil soils Soil SOIL RAINFALL rain analysis analyses farmer's the of a A I not don't
        very and THE WHO who US us U.S R&D C++ GPU GPUs AIDS aids IL 6 10 2019 3.5 type D x e.g
        array_like mRNA café Saxon""",
    "pt": """solo solos país pais produção producao de da o A não nao muito é PIB EU tipo 2 C
        eleição eleições""",
    "fr": "eau eaux qualité de l d la le qu il pas très école œuf oeuf ON 2",
}
ADDRESSES = ["https://t.co/aB3", "ann.poe@example.org", "@green_party"]
GAPS = [*[" "] * 30, *["-"] * 4, "'", "\n", "-\n", "\n\n", ". ", ", ", ",", " - ", "% ", "\n> "]


def random_texts(draw, language, documents=30):
    words = WORDS[language].split()
    habits = [draw.choices(words, k=draw.randint(2, 6)) for _ in range(6)]

    def text():
        parts = []
        for _ in range(draw.randrange(14)):
            for word in draw.choice(habits) if draw.random() < 0.5 else [draw.choice(words)]:
                gap = draw.choice(GAPS)
                parts += [word, " " if word == "C++" else gap + "rain " * gap.endswith("> ")]
            parts += ["; ", draw.choice(ADDRESSES), " "] * (draw.random() < 0.05)
        return "".join(parts).rstrip("-\n' ") + "\n-- \nAnn Poe" * (draw.random() < 0.2)

    return [text() for _ in range(documents)]


@pytest.mark.parametrize("seed", range(24))
def test_fates_counts_scores_and_names(seed, monkeypatch):
    draw, language = random.Random(seed), ["en", "en", "pt", "fr"][seed % 4]
    texts = random_texts(draw, language)
    monkeypatch.setattr(shards, "SHARD_BYTES", draw.choice([700, 10**6]))
    changes = [{}, {"longest_phrase": 3, "min_llr": 1}, {"min_bigram_count": 3}][seed % 3]
    recipe = ts.Recipe(language=language, **changes)

    terms = ts.generate_terms(texts, recipe)

    documents = [read(text, language) for text in texts]
    for row, words in enumerate(documents):
        assert terms.tokens.of(row)["fate"].tolist() == [word.fate for word in words], texts[row]
    counts, scores = plain_terms(documents, language, recipe)
    assert rows_of(terms.counts, terms.names) == counts
    assert terms.names.tolist() == sorted(terms.names)
    assert sorted(terms.bigrams["llr"]) == pytest.approx(scores, abs=1e-9)
    assert terms.counts.has_canonical_format


@pytest.mark.parametrize("seed", range(4))
def test_a_row_depends_on_its_document_alone(seed, tmp_path):
    texts = random_texts(random.Random(seed), "en", 40)
    terms = ts.generate_terms(texts, language="en")
    longest = terms.names[np.argsort([-len(name) for name in terms.names])[:2]]
    terms = terms.merge({"both": longest, "wet": ["soil", "rain"]})
    terms.vocabulary.save(tmp_path / "v.json")
    vocabulary = ts.Vocabulary.load(tmp_path / "v.json")
    assert vocabulary.names == terms.names.tolist()
    for row, text in enumerate(texts):
        assert (vocabulary.count([text]) != terms.counts[[row]]).nnz == 0


@pytest.mark.parametrize("seed", range(4))
def test_fitting_on_some_rows_is_generating_from_them(seed):
    texts = random_texts(random.Random(seed), "en", 60)
    rows = np.random.default_rng(seed).random(60) < 0.7
    fitted = ts.generate_terms(texts, language="en").fit_on(rows)
    alone = ts.generate_terms(np.array(texts)[rows].tolist(), language="en")

    def columns(terms, counts):  # a name is a spelling, which all the documents vote on
        scores = ts.score_terms(terms, "termhood").round(9)
        return sorted(zip(counts.T.toarray().tolist(), scores, strict=True))

    assert columns(fitted, fitted.counts) == columns(alone, alone.transform(texts))
