"""The counts of every word and phrase, chosen or not. Each figure is a sum over the shards."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Self, TypeVar

import numpy as np
from scipy import sparse

from termsieve.arrays import Integers, Mask, sort_pairs
from termsieve.counting.keys import NONE, Keys
from termsieve.counting.tallies import documents_of_links, merge, tally
from termsieve.counting.uses import Uses, find_uses
from termsieve.progress import progress
from termsieve.threads import in_threads
from termsieve.tokens.chains import Role, chain_of
from termsieve.tokens.lexicon import protected_forms
from termsieve.tokens.tokens import Tokens

Result = TypeVar("Result")


@dataclass(frozen=True)
class Candidates:
    """A candidate is known by its number in `keys`."""

    tokens: Tokens
    keys: Keys
    totals: Integers
    blocks: list[sparse.csc_array]  # by shard: documents by the shard's own terms
    numbers: list[Integers]  # by shard: the candidate in each column of its block
    uses: Callable[[int], Uses]  # by shard

    @classmethod
    def count(cls, tokens: Tokens, known: Keys | None = None) -> Self:
        """Count everything, or only what is made of the forms of a fitted vocabulary."""
        forms, new_forms, longest = tokens.lexicon.forms, None, tokens.settings.longest
        if known is not None:
            forms, new_forms = known.forms, known.numbers_of(forms)
        # Whole phrases are judged by their uses, and by one more word, which tells a fragment.
        is_judged = tokens.settings.phrases == "whole" and known is None
        find = partial(_find, tokens, new_forms, len(forms), longest + (is_judged and longest > 1))

        def count(number: int) -> tuple[Any, ...]:
            uses, keys = find(number)
            return keys, *tally(tokens.stream.shards[number], uses), uses if is_judged else None

        shards = progress(range(len(tokens.stream.shards)), "Counting terms", unit="shard")
        keys, blocks, totals, uses = list(zip(*in_threads(count, shards), strict=True)) or [()] * 4
        all_keys, all_totals, numbers = merge(keys, totals, len(forms))
        recall = uses.__getitem__ if is_judged else partial(_find_again, find)
        return cls(tokens, Keys(forms, all_keys), all_totals, list(blocks), numbers, recall)

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def is_bound(self) -> Mask:
        """By form: it stands only in phrases."""
        return self.tokens.lexicon.is_bound

    @cached_property
    def is_word(self) -> Mask:
        """The single forms that are terms, as "of" and "2" are not."""
        is_word = self.keys.is_single.copy()
        is_word[is_word] = ~self.is_bound.take(self.keys.parts(is_word)[0])
        return is_word

    @cached_property
    def protected(self) -> dict[int, str]:
        """The protected words and phrases that occur, as the user wrote them."""
        if not (entries := protected_forms(self.tokens.settings)):
            return {}
        found = zip(self.keys.find_strings(list(entries.values())).tolist(), entries, strict=True)
        return {candidate: written for candidate, written in found if candidate != NONE}

    def totals_in(self, deciding: Mask | None) -> Integers:
        """Each candidate's uses in some of the documents."""
        if deciding is None:
            return self.totals
        totals = np.zeros_like(self.totals)
        for number, (block, numbers) in enumerate(zip(self.blocks, self.numbers, strict=True)):
            totals[numbers] += (
                deciding[self.tokens.stream.documents_in(number)].astype(np.int32) @ block
            )
        return totals

    def over_uses(
        self,
        function: Callable[[int, Uses, Integers, Integers, Integers], Result],
        candidates: Integers,
        columns: Integers,
        is_shared: Mask | None = None,
    ) -> Iterator[Result]:
        """Call a function for each shard that uses some of these different candidates.

        It gets the shard's number and its Uses; and each use's column, first link and last link.
        In a column that candidates share, the uses that overlap are one.
        """
        targets = np.full(len(self), NONE, np.int32)
        targets[candidates] = columns
        shared = np.bincount(columns) > 1 if is_shared is None else is_shared

        def in_shard(number: int) -> list[Result]:
            own = targets.take(self.numbers[number])
            if not len(terms := np.flatnonzero(own != NONE)):
                return []
            uses = self.uses(number)
            which, firsts, lasts = uses.of(terms)
            found = own.take(terms).take(which), firsts, lasts
            return [function(number, uses, *_united(*found, shared) if shared.any() else found)]

        shards = progress(range(len(self.blocks)), "Reading uses", unit="shard")
        return (result for results in in_threads(in_shard, shards) for result in results)

    def whole_uses(self, phrases: Integers, deciding: Mask | None) -> Integers:
        """Each phrase's uses that start and end on no linking word, and cut no compound."""

        def add(number: int, uses: Uses, terms: Integers, firsts: Integers, lasts: Integers) -> Any:
            roles = uses.chain.roles
            whole = (roles.take(firsts) & Role.STARTS > 0) & (roles.take(lasts) & Role.ENDS > 0)
            if deciding is not None:
                whole &= self.within(deciding, number, uses).take(firsts)
            return terms[whole]

        found = self.over_uses(add, phrases, np.arange(len(phrases)))
        return np.bincount(np.concatenate([phrases[:0], *found]), minlength=len(phrases))

    def margins(self, uses: Integers) -> tuple[Any, Any]:
        """By form: the ``uses`` of the pairs that start with it, and of those that end with it."""
        (first, second), forms = self.keys.parts(slice(None)), len(self.keys.forms)
        weights = uses.astype(np.float64)
        return np.bincount(first, weights, forms), np.bincount(second + 1, weights, forms + 1)[1:]

    def tested_uses(self, totals: Integers) -> Integers:
        """These ``totals``, with 0 for words and for the protected, which face no test."""
        tested = totals * ~self.keys.is_single
        tested[list(self.protected)] = 0
        return tested

    def within(self, deciding: Mask, number: int, uses: Uses) -> Mask:
        """Which links of a shard's chain lie in some of the documents."""
        stream = self.tokens.stream
        return deciding[stream.documents_in(number)].take(
            documents_of_links(stream.shards[number], uses)
        )

    def spans(
        self, candidates: Integers, columns: Integers, is_shared: Mask | None = None
    ) -> Iterator[tuple[Any, ...]]:
        """By shard: its number, and the column, first word and last word of each use."""

        def in_words(number: int, uses: Uses, own: Integers, *links: Integers) -> tuple[Any, ...]:
            return number, own, *map(uses.chain.words.take, links)

        return self.over_uses(in_words, candidates, columns, is_shared)

    def matrix(self, candidates: Integers, columns: Integers, is_shared: Mask) -> sparse.csr_array:
        """The counts of these candidates by document, each in its column."""
        shared, width = is_shared.take(columns), len(is_shared)
        targets = np.full(len(self), NONE, np.int32)
        targets[candidates] = np.where(shared, NONE, columns)

        def of_shard(number: int) -> sparse.csr_array:
            own = targets.take(self.numbers[number])
            wanted: Integers = np.flatnonzero(own != NONE)
            if (np.diff(own.take(wanted)) < 0).any():
                wanted = sort_pairs(own.take(wanted).astype(np.int64), wanted)[1]
            block = self.blocks[number][:, wanted].tocsr()
            parts = block.data, own.take(wanted).take(block.indices), block.indptr
            return sparse.csr_array(parts, shape=(block.shape[0], width))

        blocks = list(in_threads(of_shard, range(len(self.blocks))))
        # SciPy widens the indices if the whole needs it.
        whole = sparse.vstack(blocks or [sparse.csr_array((0, width))], "csr")
        blocks.clear()
        whole.data = whole.data.astype(np.int64)
        return (
            whole + self._shared(candidates[shared], columns[shared], is_shared)
            if shared.any()
            else whole
        )

    def _shared(self, candidates: Integers, columns: Integers, is_shared: Mask) -> sparse.csr_array:
        stream, width = self.tokens.stream, len(is_shared)
        cells = np.hstack([
            [stream.first_rows[number] + stream.shards[number].documents_of(2 * firsts), own]
            for number, own, firsts, _ in self.spans(candidates, columns, is_shared)
        ]).astype(sparse.get_index_dtype(maxval=max(len(stream), width)))  # fmt: skip
        ones = np.ones(cells.shape[1], np.int64)
        return sparse.csr_array((ones, tuple(cells)), shape=(len(stream), width))


def _united(
    columns: Integers, firsts: Integers, lasts: Integers, is_shared: Mask
) -> tuple[Integers, Integers, Integers]:
    width = int(lasts.max()) + 1
    offsets = columns.astype(np.int64) * width  # each column gets a stretch of its own
    order = np.argsort(offsets + firsts)
    firsts, reach = (offsets + firsts).take(order), np.maximum.accumulate((offsets + lasts)[order])
    opens = np.append(True, firsts[1:] > reach[:-1]) | ~is_shared.take(columns.take(order))
    return *np.divmod(firsts[opens], width), reach[np.roll(opens, -1)] % width


def _find(
    tokens: Tokens, new_forms: Integers | None, forms: int, longest: int, number: int
) -> tuple[Uses, list[Integers]]:
    chain = chain_of(tokens, number)
    return find_uses(chain if new_forms is None else chain.with_forms(new_forms), forms, longest)


def _find_again(find: Callable[[int], tuple[Uses, list[Integers]]], number: int) -> Uses:
    return find(number)[0]
