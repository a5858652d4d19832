"""Check what a user's hand edit names, and list the spellings that an edit is made from."""

import numpy as np
import pandas as pd
import pyarrow as pa

from termsieve.arrays import Integers, as_list
from termsieve.counting.keys import NONE
from termsieve.terms.columns import lookup
from termsieve.terms.columns.sieve import Sieve


def meant(sieve: Sieve, words: tuple[str, ...]) -> Integers:
    return lookup.meant(sieve.glossary, sieve.merges, sieve.stages[0].columns, words)


def resolve(sieve: Sieve, words: tuple[str, ...], names: tuple[str, ...]) -> Integers:
    """The columns meant, all of which the documents must have."""
    by_word = meant(sieve, words)
    by_name = lookup.named(sieve.glossary, sieve.merges, sieve.stages[0].columns, words)
    differ = (by_name != by_word) & (by_word != NONE)
    if NONE not in by_name and differ.any() and not sieve.glossary.has_words(words):
        place = int(differ.argmax())
        [stem], [other] = sieve.names_of(by_word[[place]]), sieve.spellings_of(by_name[[place]])
        raise ValueError(
            f"These look like stems, but {words[place]!r} is a word too. For the stem of "
            f"“{other}”, pass the list as names=. For the word, write {stem.as_py()!r} in names=."
        )
    found = np.append(by_word, sieve.find(names))
    _require(words + names, found)
    return np.unique(found)


def resolve_groups(
    sieve: Sieve, groups: dict[str, tuple[str, ...]]
) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """Each new name, with the names of the terms that it takes in."""
    words = tuple(word for own in groups.values() for word in own)
    found = meant(sieve, words)
    _require(words, found)
    names = dict(zip(words, as_list(sieve.names_of(found)), strict=True))
    owners: dict[str, str] = {}
    for group, own in groups.items():
        for word in own:
            if owners.setdefault(names[word], group) != group:
                raise ValueError(
                    f"{word!r} cannot join both {owners[names[word]]!r} and {group!r}."
                )
    return tuple((group, tuple(sorted({names[w] for w in own}))) for group, own in groups.items())


def separable(sieve: Sieve, words: tuple[str, ...]) -> tuple[str, ...]:
    _require(words, meant(sieve, words))
    for word, fates in zip(words, sieve.glossary.fates(words), strict=True):
        if fates.empty:
            raise ValueError(
                f"{word!r} is not one word as the documents spell it: see Terms.forms."
            )
    return words


def _require(entries: tuple[str, ...], found: Integers) -> None:
    for place in np.flatnonzero(found == NONE).tolist():
        word = entries[place]
        raise ValueError(
            f"{word!r} is not a term of these documents: explain(terms, {word!r}) says why."
        )


def spellings(sieve: Sieve, columns: Integers) -> pd.DataFrame:
    """Each ``spelling`` and its ``count``, by place among the columns, the commonest first."""
    members, places = sieve.merges.members(columns)
    terms, written, counts = sieve.glossary.speller.all(members, places)
    table = pa.table({"spelling": written, "count": counts, "column": terms})
    order = [("column", "ascending"), ("count", "descending"), ("spelling", "ascending")]
    return table.sort_by(order).to_pandas()
