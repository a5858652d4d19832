"""From what a user types to the terms that it means."""

import numpy as np

from termsieve.arrays import Integers
from termsieve.terms.recipe import Recipe
from termsieve.terms.source import Source, read_source


def names_in(language: str, texts: tuple[str, ...], recipe: Recipe) -> list[list[str]]:
    """The terms of each text in a language, with the longest first."""
    source = read_source(texts, recipe.replace(language=language))
    everything = np.arange(len(source.candidates.keys))
    names, counts = source.names(everything).tolist(), source.candidates.counts_of(everything)
    return [
        sorted((names[column] for column in columns), key=len, reverse=True)
        for columns in np.split(counts.indices, counts.indptr[1:-1])
    ][: len(texts)]


def one_term(names: list[str]) -> str | None:
    """The term that a text stands for, if it holds no other than that one's own stems."""
    return names[0] if names and set(names[1:]) <= set(names[0].split()) else None


def as_text(source: Source, recipe: Recipe, words: tuple[str, ...]) -> Integers:
    """The candidate that each word or phrase is read as, or -1.

    Of the collection's languages, the one that gives the commonest term is taken.
    """
    totals = np.append(source.candidates.totals, 0)
    best = np.full(len(words), -1)
    for language in source.languages.codes:
        names = names_in(language, words, recipe.replace(bigrams=True))
        found = source.find(one_term(own) or "" for own in names)
        best = np.where(totals[found] > totals[best], found, best)
    return best


def candidates_for(source: Source, recipe: Recipe, words: tuple[str, ...]) -> Integers:
    """The candidate that each string means, or -1.

    A string can be both a word and another word's stem: "experiment" is that of "experimental".
    The word is meant.
    """
    named, read = source.find(words), as_text(source, recipe, words)
    for place in np.flatnonzero((named >= 0) & (named != read)).tolist():
        if read[place] < 0 or not source.reader.stream.has_all([words[place]]):
            read[place] = named[place]
    return read


def resolve(
    source: Source, recipe: Recipe, words: tuple[str, ...], names: tuple[str, ...]
) -> tuple[str, ...]:
    """The names of the terms meant, all of which the documents must have."""
    meant, named = candidates_for(source, recipe, words), source.find(words)
    if (named >= 0).all() and (named != meant).any() and not source.reader.stream.has_all(words):
        place = int((named != meant).argmax())
        [stem], [other] = source.names(meant[[place]]), source.spellings(named[[place]])
        raise ValueError(
            f"These look like stems, but {words[place]!r} is a word too. For the stem of "
            f"“{other}”, pass the list as names=. For the word, write {stem!r} in names=."
        )
    found = np.append(meant, source.find(names))
    for word, candidate in zip(words + names, found, strict=True):
        if candidate < 0:
            raise ValueError(
                f"{word!r} is not a term of these documents: explain(terms, {word!r}) says why."
            )
    return tuple(source.names(np.unique(found)))
