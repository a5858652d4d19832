"""Seeded random texts, full of what trips tokenizers, through the engine and the plain rules."""

import random
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import termsieve as ts
from termsieve.arrays import sort_pairs
from termsieve.counting import tallies
from termsieve.words import shards
from tests.counting.plain_rules import plain_terms

WORDS = [
    "soil",
    "soils",
    "Soil",
    "RAIN",
    "raining",
    "the",
    "of",
    "a",
    "I",
    "x",
    "s",
    "don't",
    "don’t",
    "farmer's",
    "1990's",
    "CO2",
    "co₂",
    "p53",
    "2019",
    "7",
    "classiﬁer",
    "classifier",
    "informação",
    "informações",
    "não",
    "año",
    "Ano",
    "почва",
    "Йод",
    "ΟΔΟΣ",
    "έδαφος",
    "土壤",
    "मिट्टी",
    "ＡＢＣ",
    "𝐬𝐨𝐢𝐥",
    "straße",
    "İzmir",
    "de",
    "é",
]
GAPS = [
    *[" "] * 25,
    *[
        "  ",
        "\t",
        "\xa0",
        "-",
        " - ",
        "‐",
        "\n",
        " \n ",
        "\r\n",
        "\n\n",
        "\r\n\r\n",
        "\n \n",
        "-\n",
    ],
    *["- \r\n  ", " -\n", "-\n\n", "\xad", "\xad\n", "\u200b", " \ufeff", ". ", ", ", "'", "' "],
    *["''", "_", "/", "…", "—", " 😀\ufe0f ", "\0", "\ud800"],
]
STEMS = ts.Recipe.preset("stems")
RECIPES = [
    STEMS,
    STEMS.replace(stop_words=None, stemmer=None, accents="keep", min_bigram_count=1, min_llr=1.5),
    ts.Recipe.preset("nogueira"),
    ts.Recipe.preset("gaigole").replace(selections=(), bigrams=True),
]


def random_texts(draw, documents=25):
    def text():
        parts = [draw.choice(side) for _ in range(draw.randrange(40)) for side in (GAPS, WORDS)]
        return "".join(parts[draw.randrange(2) :]) + draw.choice(["", *GAPS])

    return [text() for _ in range(documents)]


def rows_of(counts, names):
    return [{names[c]: n for c, n in enumerate(row) if n} for row in counts.toarray().tolist()]


@pytest.mark.parametrize("seed", range(24))
def test_counts_scores_and_spellings(seed, monkeypatch):
    draw = random.Random(seed)
    recipe, texts = RECIPES[seed % len(RECIPES)], random_texts(draw)
    monkeypatch.setattr(shards, "SHARD_BYTES", draw.choice([1, 900, 10**6]))
    languages = draw.choices(["en", "pt", "es", "ru", "zh"][: draw.randint(1, 5)], k=len(texts))
    frame = pd.DataFrame({"text": pd.Series(texts, dtype=object), "language": languages})

    terms = ts.generate_terms(ts.Corpus(frame), recipe)

    counts, scores, spellings = plain_terms(texts, recipe, languages)
    assert terms.names.tolist() == sorted(spellings)
    assert rows_of(terms.counts, terms.names) == counts
    assert terms.bigrams["llr"].to_dict() == pytest.approx(scores, abs=1e-9)
    assert terms.table["spelling"].to_dict() == spellings
    assert terms.counts.has_canonical_format
    assert (terms.transform(ts.Corpus(frame)) != terms.counts).nnz == 0


@pytest.mark.parametrize(("shard_bytes", "threads"), [(1, 1), (700, 2), (3000, 5)])
@pytest.mark.parametrize("recipe", ["stems", "default"])
def test_shard_size_and_threads_change_nothing(recipe, shard_bytes, threads, monkeypatch):
    texts = random_texts(random.Random(1), 120)
    settings = {"recipe": recipe, "protect": ["soil rain", "x"], "add_stop_words": ["p53 2019"]}
    whole = ts.generate_terms(texts, **settings)
    monkeypatch.setattr(shards, "SHARD_BYTES", shard_bytes)
    monkeypatch.setattr(tallies, "_SAMPLED", 10)
    monkeypatch.setattr(tallies, "_KEYS_IN_RANGE", 50)
    monkeypatch.setattr(pa, "cpu_count", lambda: threads)

    sharded = ts.generate_terms(iter(texts), **settings)

    assert len(sharded.tokens.stream.shards) > 3
    assert (sharded.counts != whole.counts).nnz == 0
    for part in ("table", "bigrams", "documents"):
        pd.testing.assert_frame_equal(getattr(sharded, part), getattr(whole, part))


@pytest.mark.parametrize("seed", range(4))
def test_fitting_on_some_rows_is_generating_from_them(seed):
    texts = random_texts(random.Random(seed), 60)
    recipe = STEMS.replace(
        language="en", min_llr=1, selections=[ts.MinDF(3), ts.TopTerms("tc", 25)]
    )
    rows = np.random.default_rng(seed).random(60) < 0.7

    fitted = ts.generate_terms(texts, recipe).fit_on(rows)

    alone = ts.generate_terms([text for text, row in zip(texts, rows, strict=True) if row], recipe)
    assert fitted.names.equals(alone.names)
    expected = alone.vocabulary.transform(texts, "tfidf")
    assert ts.weigh(fitted, "tfidf").toarray() == pytest.approx(expected.toarray())


def test_bigrams_equal_text_nsp():
    """The documents are generated, and the expected values come from Text::NSP 1.27."""
    folder = Path(__file__).with_name("nsp")
    texts = (folder / "documents.txt").read_text().splitlines()
    expected = pd.read_csv(folder / "expected.tsv", sep="\t", index_col="bigram").sort_index()

    ours = ts.generate_terms(texts, STEMS, stop_words=None, stemmer=None).bigrams

    assert ours["count"].to_dict() == expected["count"].to_dict()
    assert ours["llr"].to_numpy() == pytest.approx(expected["llr"].to_numpy(), abs=1e-6)


@pytest.mark.parametrize("largest", [2**20, 2**62])
def test_pairs_sort_whether_or_not_they_fit_one_integer(largest):
    draw = np.random.default_rng(0)
    major, minor = largest - draw.integers(0, 9, 200), draw.integers(0, 2**20, 200, np.int32)
    expected = sorted(zip(major, minor, strict=True))
    assert list(zip(*sort_pairs(major, minor), strict=True)) == expected


def test_a_shard_with_more_pieces_than_16_bits_hold():
    words = [f"w{number}x" for number in range(70_000)]
    terms = ts.generate_terms([" ".join(words) + " a-\nb"], STEMS, stemmer=None, language="en")
    assert terms.names.tolist() == sorted([*words, "ab"])
