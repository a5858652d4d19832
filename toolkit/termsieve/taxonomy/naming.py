"""Name each topic by key terms that are common in it and rare outside it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice

import numpy as np

from termsieve.arrays import Floats, Integers
from termsieve.selection.scores import best_first, document_frequency, term_frequency
from termsieve.taxonomy.material import Material
from termsieve.taxonomy.nodes import Node

NAME_TERMS = 3
CANDIDATES = 100
RECALL_WEIGHT = 0.5  # beta squared: to be rare outside counts for more than to be common inside
COMMON = 0.2  # a term in a smaller share of the topic's documents loses in proportion
DISTINCT = 5  # and so, squared, does one that is not so many times commoner inside than outside
TERMHOOD_POWER = 0.6
REPEATS = 2  # uses in a document that make a term its subject
FIRST_USE = 0.75  # is discounted by this much, since an author's name or address has one too
WEAKEST = 0.2  # of the best term's score: a short name is better than one with filler
FRAGMENT = 0.4  # a term is part of a longer one that has this share of its uses
ROOT_LETTERS = 4  # "plan" repeats "planning"


def named(material: Material, root: Node) -> Node:
    """The tree with new terms for each topic. No term names two topics."""
    ranked: dict[Node, dict[int, float]] = {}
    for node in [*root.walk()][:0:-1]:  # each after its branches
        ranked[node] = ranked_terms(material, node)
        if node.branches and not _any_telling(material, node, [*ranked[node]][:NAME_TERMS]):
            # Its parts share only filler, so the best term of each names it.
            parts = sorted(node.branches, key=lambda part: -len(part.rows))
            ranked[node] = dict(best for part in parts for best in islice(ranked[part].items(), 1))

    def name(node: Node, above: tuple[str, ...], lost: set[int]) -> Node:
        # A term goes to the branch that holds the topic which it fits best.
        claims = [
            (score, column, place)
            for place, branch in enumerate(node.branches)
            for inner in branch.walk()
            for column, score in ranked[inner].items()
        ]
        owners = {column: place for _, column, place in sorted(claims)}
        branches = []
        for place, branch in enumerate(node.branches):
            barred = lost | {column for column, owner in owners.items() if owner != place}
            free = {c: score for c, score in ranked[branch].items() if c not in barred}
            terms = tuple(islice(_distinct(material.spellings, free, above), NAME_TERMS))
            branches.append(name(replace(branch, terms=terms), above + terms, barred))
        return replace(node, branches=tuple(branches))

    return name(root, (), set())


def ranked_terms(material: Material, node: Node, most: int = CANDIDATES) -> dict[int, float]:
    """A topic's best columns in order, with their scores. A fragment gives way to its whole."""
    uses = term_frequency(material.counts[node.rows])
    present = np.flatnonzero(uses)
    scores = _scores(material, node, present, uses[present])
    order = best_first(scores)[: min(most, np.count_nonzero(scores))]
    wholes = _wholes(material.spellings, uses, present[order].tolist())
    ranked: dict[int, float] = {}
    for whole, score in zip(wholes, scores[order].tolist(), strict=True):
        ranked.setdefault(whole, score)
    return ranked


def _spread(material: Material, node: Node, columns: Integers) -> tuple[Integers, Floats, Floats]:
    """How many of the topic's documents hold each term, and its share inside and outside.

    A branch's share is the geometric mean of its parts', so that one does not speak for all.
    """
    parts = node.branches or (node,)
    by_part = np.array([document_frequency(material.counts[p.rows])[columns] for p in parts])
    sizes = np.array([[len(part.rows)] for part in parts])
    inside, holders = np.exp(np.log((by_part + 0.01) / sizes).mean(axis=0)), by_part.sum(axis=0)
    outside = (material.df[columns] - holders) / max(1, len(material.ids) - len(node.rows))
    return holders, inside, outside


def _any_telling(material: Material, node: Node, columns: list[int]) -> bool:
    _, inside, outside = _spread(material, node, np.array(columns, int))
    return bool((inside >= np.maximum(COMMON, DISTINCT * outside)).any())


def _scores(material: Material, node: Node, columns: Integers, uses: Integers) -> Floats:
    """The F-measure with which holding a term predicts the topic, lowered for a poor term."""
    holders, recall, outside = _spread(material, node, columns)
    chance = material.has_terms[node.rows].sum() / material.has_terms.sum()
    chance = chance if chance < 1 else 0  # there is nothing to tell the topic from
    precision = ((holders / material.df[columns] - chance) / (1 - chance)).clip(0)
    fit = precision * recall / (RECALL_WEIGHT * precision + recall)
    common = (recall / COMMON).clip(max=1)
    distinct = (recall / np.maximum(recall, DISTINCT * outside)) ** 2
    repeats = (uses / holders).clip(1, REPEATS) - FIRST_USE
    term_like = (material.sureness[columns] * repeats) ** TERMHOOD_POWER
    scores: Floats = fit * common * distinct * term_like
    return scores


def _distinct(
    spellings: list[str], ranked: dict[int, float], above: tuple[str, ...]
) -> Iterator[str]:
    """The terms that share no word with one before, and add one to each term from above."""
    taken: set[str] = set()
    least = 0.0
    for column, score in ranked.items():
        roots = _roots(spellings[column])
        marks = roots | _acronym(spellings[column])
        is_new = taken.isdisjoint(marks) and not any(roots <= _roots(term) for term in above)
        if is_new and score >= least:
            least = least or WEAKEST * score
            taken |= marks
            yield spellings[column]


def _wholes(spellings: list[str], uses: Integers, columns: list[int]) -> Iterator[int]:
    """For each term, the longest that accounts for most of its uses: "neural" is "neural net"."""
    common = np.flatnonzero(uses >= max(2, FRAGMENT * uses[columns].min(initial=uses.max())))
    holders = defaultdict(list)
    for other in common.tolist():
        for word in _words(spellings[other]):
            holders[word].append(other)
    for column in columns:
        part = _words(spellings[column])
        longer = (
            other
            for other in holders[part[0]]
            if uses[other] >= FRAGMENT * uses[column]
            and f" {' '.join(part)} " in f" {' '.join(_words(spellings[other]))} "
        )
        yield max([column, *longer], key=lambda other: len(_words(spellings[other])))


@lru_cache(2**16)
def _words(spelling: str) -> tuple[str, ...]:
    return tuple(word.removesuffix("s") for word in re.split(r"[\s-]+", spelling.casefold()))


def _roots(spelling: str) -> set[str]:
    """The start of each word, but for a short one within a phrase, such as "of"."""
    words = _words(spelling)
    telling = [words[0], words[-1], *(word for word in words if len(word) > 3)]
    return {word[:ROOT_LETTERS] if word.isalpha() else word for word in telling}


def _acronym(spelling: str) -> set[str]:
    words = _words(spelling)
    return {"".join(word[:1] for word in words).removesuffix("s")} if len(words) > 2 else set()
