"""The texts that are timed. Each is made once, kept in a temporary folder, and loaded untimed."""

import os
import pickle
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

import termsieve as ts

LATIN, CYRILLIC = "abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопщрстувшжыз"


def load(name):
    path = Path(os.environ["BENCHMARK_FOLDER"], f"{name}.pickle")
    if not path.exists():
        path.write_bytes(pickle.dumps(MAKERS[name]()))
    with path.open("rb") as file:
        return pickle.load(file)


def texts_of(collection):
    return ts.load_collection(collection).documents["text"].tolist()


def cyrillic():
    table = str.maketrans(LATIN + LATIN.upper(), CYRILLIC + CYRILLIC.upper())
    return [text.translate(table) for text in load("Reuters")]


def lines():
    texts = load("newsgroups") + load("Reuters")
    return [line for text in texts for line in text.splitlines() if line.strip()][:1_000_000]


def books():
    return ["\n\n".join(load("Reuters")[book::6]) for book in range(6)]


def growing(copies):
    """Copies of the newsgroups, each with its own rare words, and new pairs of the others."""
    split = pc.split_pattern(pa.array(load("newsgroups"), pa.large_string()), " ")
    pieces = split.flatten().dictionary_encode()
    counts, space = np.bincount(pieces.indices), pa.scalar(" ", pa.large_string())
    middling = np.flatnonzero((counts > 1) & (counts < 200))
    for copy in range(copies):
        tag = LATIN[copy % 26] + LATIN[copy // 26]
        tagged = pc.utf8_replace_slice(pieces.dictionary, 2, 2, tag)
        swaps = np.arange(len(counts))
        swaps[middling] = np.random.default_rng(copy).permutation(middling)
        words = pc.if_else(counts == 1, tagged, pieces.dictionary).take(swaps).take(pieces.indices)
        yield from pc.binary_join(pa.ListArray.from_arrays(split.offsets, words), space).to_pylist()


MAKERS = {
    "newsgroups": lambda: texts_of("20newsgroups"),
    "Reuters": lambda: texts_of("reuters"),
    "Portuguese news": lambda: texts_of("news-pt"),
    "Reuters in Cyrillic": cyrillic,
    "a million lines": lines,
    "six books": books,
    "ten short texts": lambda: [text[:200] for text in load("Reuters")[:10]],
    "100 MB, growing": lambda: list(growing(3)),
    "1 GB, growing": lambda: list(growing(30)),
}
