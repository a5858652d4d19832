"""Whatever the settings and however odd the texts, the parts of a Terms agree with each other."""

import pickle
import random

import pandas as pd
import pytest

import termsieve as ts
from termsieve.terms.recipes.recipe import _CHOICES
from termsieve.words import shards
from tests.counting import test_default_against_plain_rules as default
from tests.counting import test_engine_against_plain_rules as stems

ODD = [
    "",
    None,
    " ",
    "?!",
    "@",
    "a@",
    "+",
    "C++",
    "-\n",
    "\0",
    "> x",
    "-- \n",
    "©",
    "References",
    "猫",
]


@pytest.mark.parametrize("seed", range(40))
def test_the_parts_agree(seed, tmp_path, monkeypatch):
    draw = random.Random(seed)
    settings = {name: draw.choice(own) for name, own in _CHOICES.items() if draw.random() < 0.4}
    for name, value in {
        "protect": ["soil rain", "x", "C++", "the who"],
        "add_stop_words": ["rain 6", "US"],
        "stop_words": draw.choice([None, "smart", ["of", "not"]]),
        "separate": ["soils"],
        "skip": [],
        "min_bigram_count": 1,
    }.items():
        settings |= {name: value} if draw.random() < 0.3 else {}
    texts = [*stems.random_texts(draw, 8), *default.random_texts(draw, "en", 12), *ODD, "soil"]
    draw.shuffle(texts)
    languages = draw.choices(["en", "pt", "tr", "zh"][: draw.randint(1, 4)], k=len(texts))
    corpus = ts.Corpus(
        pd.DataFrame({"text": pd.Series(texts, dtype=object), "language": languages})
    )
    monkeypatch.setattr(shards, "SHARD_BYTES", draw.choice([1, 500, 10**6, 10**6]))

    terms = pickle.loads(pickle.dumps(ts.generate_terms(corpus, **settings)))

    assert terms.names.is_unique
    assert terms.names.tolist() == sorted(terms.names)
    assert terms.steps["terms"].iloc[-1] == len(terms) == len(ts.key_terms(terms, 10**6))
    assert sum(len(terms.tokens.of(row)) for row in range(len(texts))) == terms.tokens.fates.sum()
    terms.vocabulary.save(tmp_path / "v.json")
    assert (ts.Vocabulary.load(tmp_path / "v.json").count(corpus) != terms.counts).nnz == 0
    some = terms.names[draw.sample(range(len(terms)), 3)]
    assert terms.drop(some).names.equals(terms.names.drop(some))
    for word in [*some, *draw.sample(ODD[2:], 2), ""]:
        found = ts.explain(terms, word)
        if found.kept:
            uses = terms.table.loc[found.term, "tf"]
            assert len(ts.concordance(terms, word, limit=None)) == terms.forms(word).sum() == uses
