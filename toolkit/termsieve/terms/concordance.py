"""A word in its contexts, read back from the record."""

from collections.abc import Iterator
from itertools import islice, pairwise

import numpy as np
import pandas as pd

from termsieve.arguments import ZeroOrMore, checked
from termsieve.arrays import as_list
from termsieve.counting.keys import NONE
from termsieve.terms.columns.sieve import Sieve
from termsieve.terms.edits import resolving
from termsieve.terms.terms import Terms, sieve_of
from termsieve.tokens.phrases import PhraseFinder, parse_phrases

Spans = Iterator[tuple[int, int, int]]  # shard, first token, last token


@checked
def concordance(
    terms: Terms, word: str, *, context: ZeroOrMore = 8, limit: ZeroOrMore | None = 20
) -> pd.DataFrame:
    """The first uses of a ``word``'s term in ``terms``, as written: up to ``limit``, or all.

    Each has ``context`` words on each side. A stop word or a longer phrase is looked up as it is.

    >>> from termsieve import generate_terms
    >>> concordance(generate_terms(["No rain.", "It Rains, at last."]), "rain").values.tolist()
    [['No', 'rain', '.'], ['It', 'Rains', ', at last.']]
    """
    sieve = sieve_of(terms)
    stream = sieve.rows.stream
    [column] = resolving.meant(sieve, (word,))
    spans = _uses_of_text(sieve, word) if column == NONE else _uses_of_term(sieve, column)
    rows, lines = [], []
    for number, first, last in islice(spans, limit):
        shard = stream.shards[number]
        [document] = shard.documents_of(np.array([first]))
        start, stop = shard.starts[document : document + 2]
        edges = max(start, first - 2 * context), first, last + 1, min(stop, last + 1 + 2 * context)
        rows.append(stream.first_rows[number] + document)
        lines.append([" ".join(shard.text(*span).split()) for span in pairwise(edges)])
    return pd.DataFrame(lines, terms.documents.index[rows], ["before", "match", "after"])


def _uses_of_term(sieve: Sieve, column: int) -> Spans:
    members = sieve.merges.members(np.array([column]))
    for number, _, firsts, lasts in sieve.glossary.candidates.spans(*members):
        for first, last in zip(firsts.tolist(), lasts.tolist(), strict=True):
            yield number, 2 * first, 2 * last


def _uses_of_text(sieve: Sieve, text: str) -> Spans:
    stream, typed = sieve.rows.stream, sieve.glossary.typed((text,))[0]
    [phrase] = parse_phrases((text,), stream.rules)
    compared = dict(zip(as_list(typed.stream.words), as_list(typed.identities), strict=True))
    if phrase.parts:
        finder = PhraseFinder(
            [phrase.compared_as(compared)], stream, sieve.glossary.tokens.identities
        )
        for number in range(len(stream.shards)):
            for start, _ in finder.find(number):
                yield number, start, start + len(phrase.parts) - 1
