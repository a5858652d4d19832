"""How the documents spell each term."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from termsieve.arrays import (
    TEXT,
    Integers,
    concatenated,
    distinct,
    ranges,
    run_edges,
    sort_pairs,
)
from termsieve.counting.candidates import Candidates
from termsieve.counting.uses import Uses
from termsieve.threads import in_threads
from termsieve.tokens.chains import Role
from termsieve.tokens.context import SPELLED, Gap
from termsieve.tokens.settings import TokenSettings
from termsieve.tokens.verdicts import Kind

_TERMS_AT_ONCE = 16_000  # their spellings fit in the processor's cache

Spelled = tuple[Integers, pa.Array, Integers]  # ascending terms, spellings, and their counts


class Speller:
    """Spells terms when they are first asked for, since that takes a pass over their uses."""

    def __init__(self, candidates: Candidates) -> None:
        self._candidates, self._tokens = candidates, candidates.tokens
        self._spellings = pa.array(candidates.protected.values(), TEXT)  # as the user wrote them
        self._places = np.full(len(candidates), -1, np.int32)  # in _spellings, by candidate
        self._places[list(candidates.protected)] = np.arange(len(self._spellings))

    def commonest(self, candidates: Integers) -> pa.Array:
        wanted = np.zeros(len(self._places), dtype=bool)
        wanted[candidates] = True
        missing = np.flatnonzero(wanted & (self._places < 0))
        if len(missing):
            spellings = pa.concat_arrays([self._spellings, *self._find_commonest(missing)])
            self._places[missing] = np.arange(len(self._spellings), len(spellings))
            self._spellings = spellings
        return self._spellings.take(self._places.take(candidates))

    def _find_commonest(self, candidates: Integers) -> Iterator[pa.Array]:
        spelled = self._counted(candidates, np.arange(len(candidates)))
        return in_threads(partial(commonest_of, self._tokens.settings), spelled)

    def all(self, candidates: Integers, columns: Integers) -> Spelled:
        """Every spelling of the terms that these candidates make, by their ``columns``."""
        if not len(candidates):
            return columns, pa.array([], TEXT), np.zeros(0, np.int64)
        terms, spellings, counts = zip(*self._counted(candidates, columns), strict=True)
        return np.concatenate(terms), pa.concat_arrays(spellings), np.concatenate(counts)

    def _counted(self, candidates: Integers, columns: Integers) -> Iterator[Spelled]:
        words, parts = zip(
            *self._candidates.over_uses(self._in_shard, candidates, columns), strict=True
        )
        terms, numbers, counts = _totals(*map(np.concatenate, zip(*words, strict=True)))
        parts += ((terms, self._shown.take(numbers), counts),)
        firsts = range(0, int(columns.max()) + 1, _TERMS_AT_ONCE)
        return in_threads(partial(_added_up, parts), firsts)

    def _in_shard(
        self, number: int, uses: Uses, terms: Integers, firsts: Integers, lasts: Integers
    ) -> tuple[tuple[Integers, Integers, Integers], Spelled]:
        chain, stream = uses.chain, self._tokens.stream
        words = self._tokens.by_word(number, self._places_shown)
        if stream.rules.technical:
            shouted = chain.words[chain.roles & np.uint8(Role.SHOUTED) > 0]
            words[shouted] = self._places_shown.size + words[shouted] % len(stream.words)
        single = firsts == lasts

        # A word's uses add up as numbers. A phrase is spelled out, with all that it spans.
        numbers = words.take(chain.words).take(firsts[single])
        own, numbers = sort_pairs(terms[single].astype(np.int64), numbers)
        runs = run_edges(own, numbers)
        singles = own.take(runs[:-1]), numbers.take(runs[:-1]), np.diff(runs)
        phrases: Integers = np.flatnonzero(~single)
        own = terms.take(phrases)
        if (np.diff(own) < 0).any():
            own, phrases = sort_pairs(own.astype(np.int64), phrases)
        starts = chain.words.take(firsts.take(phrases))
        sizes = chain.words.take(lasts.take(phrases)) - starts + 1
        spanned = ranges(starts, sizes)
        pieces = np.full((len(spanned), 2), len(self._shown) - len(Gap) + Gap.SPACE, np.int32)
        pieces[:, 0] = words.take(spanned)
        if self._tokens.settings.phrases == "whole":
            # The words of a protected phrase are not all links, and spaces divide them.
            gaps = np.full(len(words), Gap.SPACE, np.int8)
            gaps[chain.words] = chain.gaps
            pieces[:, 1] += gaps.take(spanned) - Gap.SPACE
        pieces[np.cumsum(sizes) - 1, 1] = len(self._shown) - len(Gap) + Gap.UNWRITTEN
        spelled = concatenated(self._shown.take(pieces.ravel()), 2 * sizes)
        return singles, (own, spelled, np.ones(len(own), np.int32))

    @cached_property
    def _places_shown(self) -> Integers:
        """Dialects by words: the place in `_shown`."""
        kinds = self._tokens.lexicon.kinds[: None if self._tokens.stream.rules.technical else 1]
        return np.arange(kinds.size, dtype=np.int32).reshape(kinds.shape)

    @cached_property
    def _shown(self) -> pa.Array:
        """Each word as each dialect shows it, each for a line of capitals, and then each Gap."""
        words, tokens = self._tokens.stream.words, self._tokens
        gaps = pa.array([SPELLED.get(gap, " ") for gap in Gap], TEXT)
        if not tokens.stream.rules.technical:
            return pa.concat_arrays([words, gaps])
        # mRNA, IL-6, C++ and the D of vitamin D, but not the capital of a sentence or a name.
        telling = tokens.cases.has_capitals & ~tokens.cases.is_titled & tokens.settings.acronyms

        def in_dialect(kinds: Integers) -> pa.Array:
            shown = pc.if_else(telling & (kinds != Kind.STRESSED), words, tokens.cases.lower)
            dotted = pa.array(kinds == Kind.DOTTED)
            with_stop = pc.replace_substring_regex(shown.filter(dotted), "(.)$", r"\1.")
            return pc.replace_with_mask(shown, dotted, with_stop)

        return pa.concat_arrays([*map(in_dialect, tokens.lexicon.kinds), tokens.cases.lower, gaps])


def _added_up(parts: Sequence[Spelled], first: int) -> Spelled:
    """The different spellings of a range of terms."""
    bounds = np.array([first, first + _TERMS_AT_ONCE])
    spans = [slice(*terms.searchsorted(bounds).tolist()) for terms, _, _ in parts]
    owners, strings, times = (
        [part[span] for part, span in zip(column, spans, strict=True)]
        for column in zip(*parts, strict=True)
    )
    spellings, numbers = distinct(pa.concat_arrays(strings))
    terms, numbers, counts = _totals(np.concatenate(owners), numbers, np.concatenate(times))
    return terms, spellings.take(numbers), counts


def _totals(terms: Integers, numbers: Integers, counts: Integers) -> tuple[Integers, ...]:
    """Add up the counts of each pair of a term and a spelling's number."""
    bits = int(numbers.max(initial=0)).bit_length()
    pairs, counts = sort_pairs(terms.astype(np.int64) << bits | numbers, counts)
    runs = run_edges(pairs)[:-1]
    pairs = pairs.take(runs)
    return pairs >> bits, pairs & (1 << bits) - 1, np.add.reduceat(counts, runs, dtype=np.int64)


def commonest_of(settings: TokenSettings, spelled: Spelled) -> pa.Array:
    """Ties go by the alphabet; for a name, first to one with accents, and then the shortest."""
    terms, spellings, counts = spelled
    edges = run_edges(terms)
    leading = counts == np.repeat(np.maximum.reduceat(counts, edges[:-1]), np.diff(edges))
    leaders = pa.table({"term": terms[leading], "spelling": spellings.filter(leading)})
    if settings.naming == "spelling":
        leaders = leaders.add_column(1, "plain", pc.string_is_ascii(leaders["spelling"]))
        leaders = leaders.add_column(2, "length", pc.utf8_length(leaders["spelling"]))
    ordered = leaders.sort_by([(name, "ascending") for name in leaders.column_names])["spelling"]
    return ordered.take(run_edges(terms[leading])[:-1]).combine_chunks()
