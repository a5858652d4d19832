"""The rules that look at a word's neighbours. Each array has a place for every word of a shard."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from termsieve.arrays import Integers, Mask, as_mask, matches
from termsieve.tokens.fates import Fate
from termsieve.tokens.verdicts import Kind
from termsieve.words.characters import APOSTROPHE, HYPHEN, UNWRITTEN_SPACE
from termsieve.words.shards import Shard


class Gap(IntEnum):
    """What follows a word."""

    BREAK = 0
    ARITHMETIC = 1  # after a number that is a quantity or a date, and no label
    FULL_STOP = 2
    # From here on, a phrase may span it.
    SPACE = 3
    HYPHEN = 4
    APOSTROPHE = 5
    UNWRITTEN = 6
    INDENT = 7


_LONGEST_SIGN = 6  # bytes
SPELLED = {Gap.HYPHEN: "-", Gap.APOSTROPHE: "'", Gap.UNWRITTEN: ""}
_PATTERNS = {
    Gap.ARITHMETIC: r"^(?:[,:/–]$|\s?[%‰°])",
    Gap.FULL_STOP: r"^\.[ \xa0]*\r?\n?[ ]*$",
    Gap.HYPHEN: f"^{HYPHEN}$",
    Gap.APOSTROPHE: f"^{APOSTROPHE}$",
    Gap.UNWRITTEN: f"^{UNWRITTEN_SPACE}(?:\n?{UNWRITTEN_SPACE})*$",
    Gap.INDENT: r"^\s*\n(?:\t|  )",
}


def gap_kinds(shard: Shard, technical: bool) -> Integers:
    """By piece."""
    kinds = (shard.bridges * Gap.SPACE).astype(np.int8)
    short = ~shard.is_word & (pc.binary_length(shard.pieces).to_numpy() <= _LONGEST_SIGN)
    for kind, pattern in _PATTERNS.items() if technical else ():
        tried = shard.bridges if kind >= Gap.SPACE else short & ~shard.bridges
        kinds[matches(shard.pieces, pattern, tried)] = kind
    return kinds


def shouted(shard: Shard, kinds: Integers, has_lower_case: Mask) -> Integers:
    """The would-be acronyms that stand in a line of capitals, or among stressed words."""
    doubtful = np.flatnonzero((kinds == Kind.ACRONYM) | (kinds == Kind.CAPITAL_STOP_LETTER))
    if not len(doubtful):
        return doubtful
    breaks, gaps = ~shard.is_word, shard.tokens[1::2].astype(np.intp)
    breaks[breaks] = as_mask(pc.match_substring(shard.pieces.filter(breaks), "\n"))
    ends_line = breaks.take(gaps)
    last_words = np.flatnonzero(ends_line)
    in_line = np.diff(np.cumsum(has_lower_case, dtype=np.int32).take(last_words), prepend=0)
    loud = in_line.take(last_words.searchsorted(doubtful)) == 0
    # A stretch of capitals ends at lower case or punctuation: "RESULTS: SAD was rare."
    ends_stretch = ends_line | ~shard.bridges.take(gaps)
    stretches = np.cumsum(has_lower_case | np.roll(ends_stretch, 1), dtype=np.int32)
    loud |= np.isin(stretches.take(doubtful), stretches[kinds == Kind.STRESSED])
    found: Integers = doubtful[loud]
    return found


class Binding(NamedTuple):
    bound: Mask  # it is no term, but may stand in a phrase
    continues: Mask  # a phrase may go on to the next word
    starts: Mask
    ends: Mask


def bind(
    codes: Integers, kinds: Integers, gaps: Integers, titled: Callable[[Integers], Mask]
) -> Binding:
    """Where whole phrases may run. They show every word that they span."""
    dotted = np.flatnonzero(kinds[:-1] == Kind.DOTTED)  # "U.S. economy"
    gaps[dotted[(gaps[dotted] == Gap.FULL_STOP) & ~titled(dotted + 1)]] = Gap.SPACE
    indents = np.flatnonzero(gaps[:-1] == Gap.INDENT)  # a new paragraph, or an entry's description
    gaps[indents[titled(indents + 1) & ~titled(indents)]] = Gap.BREAK
    tied, hyphened = gaps >= Gap.SPACE, gaps == Gap.HYPHEN

    def after(words: Mask) -> Mask:
        shifted = np.zeros_like(words)
        np.logical_and(words[:-1], tied[:-1], out=shifted[1:])
        return shifted

    word, stop = codes >= 0, codes == -Fate.STOP_WORD
    negation, link = codes == -Fate.NEGATION, stop & (kinds == Kind.LINK)
    letter = (kinds == Kind.LETTER) & (codes == -Fate.TOO_SHORT)
    number = (kinds == Kind.SMALL_NUMBER) & (codes == -Fate.NUMBER)
    after_word, after_hyphen = after(word), after(hyphened)

    # "not very helpful", "qualité de l'eau"
    negated = stop & after(negation)
    inner = link | negated | stop & (after(negated) | (kinds == Kind.ARTICLE) & after(link))
    # "trade-off", "20-year"
    compound = (stop | number) & (hyphened | after_hyphen) & ~link
    # "type 2", "vitamin A", "type I"
    label = after_word & (
        number & (gaps != Gap.ARITHMETIC) & ~hyphened
        | stop & (kinds == Kind.CAPITAL_STOP_LETTER)
        | stop & (kinds == Kind.CAPITAL_I) & after(kinds == Kind.NUMBERED)
    )
    outer = word | letter | compound
    bound = (inner | compound | label | letter | negation) & ~word
    tied[:-1] &= ~negation[1:]
    starts, ends = (outer | negation) & ~after_hyphen, (outer | label) & ~hyphened
    return Binding(bound, tied, starts, ends)
