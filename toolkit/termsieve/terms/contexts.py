"""A word in its contexts, read back from the stream."""

from collections.abc import Iterator
from itertools import islice, pairwise

import numpy as np
import pandas as pd

from termsieve.terms.lookup import candidates_for
from termsieve.terms.phrases import PhraseFinder, parse_phrases
from termsieve.terms.source import Source
from termsieve.terms.terms import Terms, require_terms

Spans = Iterator[tuple[int, int, int]]  # shard, first token, last token


def concordance(
    terms: Terms, word: str, *, context: int = 8, limit: int | None = 20
) -> pd.DataFrame:
    """The first uses of a word's term, as written, with ``context`` words on each side.

    A stop word or a longer phrase is looked up as it is.

    >>> from termsieve import generate_terms
    >>> concordance(generate_terms(["No rain.", "It Rains, at last."]), "rain").values.tolist()
    [['No', 'rain', '.'], ['It', 'Rains', ', at last.']]
    """
    require_terms(terms)
    source = terms.sieve.source
    stream = source.reader.stream
    [candidate] = candidates_for(source, terms.recipe, (word,))
    spans = _uses_of_term(source, candidate) if candidate >= 0 else _uses_of_text(source, word)
    rows, lines = [], []
    for number, first, last in islice(spans, limit):
        shard = stream.shards[number]
        [document] = shard.documents_of(np.array([first]))
        start, stop = shard.starts[document : document + 2]
        edges = max(start, first - 2 * context), first, last + 1, min(stop, last + 1 + 2 * context)
        rows.append(stream.first_rows[number] + document)
        lines.append([" ".join(shard.text(*span).split()) for span in pairwise(edges)])
    return pd.DataFrame(lines, terms.documents.index[rows], ["before", "match", "after"])


def _uses_of_term(source: Source, candidate: int) -> Spans:
    key = source.candidates.keys[candidate]
    for number, candidates in enumerate(source.candidates.numbers):
        if candidate in candidates:
            found = source.reader.read(number)
            uses = np.flatnonzero(found.keys == key)
            for use in uses[np.argsort(found.places[uses])]:
                place = found.places[use]
                yield number, found.kept[place], found.kept[place + (use >= found.singles)]


def _uses_of_text(source: Source, text: str) -> Spans:
    stream = source.reader.stream
    [phrase] = parse_phrases((text,), stream.rules)
    if phrase.parts and stream.has_all(phrase.parts[::2]):
        finder = PhraseFinder([phrase], stream)
        for number in range(len(stream.shards)):
            for start, _ in finder.find(number):
                yield number, start, start + len(phrase.parts) - 1
