"""A shard as counting sees it: the forms in order, and where a phrase may run."""

from dataclasses import dataclass
from enum import IntFlag
from functools import partial

import numpy as np

from termsieve.arrays import Integers, Mask
from termsieve.tokens import context
from termsieve.tokens.context import Gap
from termsieve.tokens.fates import Fate
from termsieve.tokens.tokens import Tokens


class Role(IntFlag):
    STARTS = 1  # a whole phrase may start here
    ENDS = 2
    HALF = 4  # of a protected phrase, and not counted alone
    SHOUTED = 8


@dataclass(frozen=True)
class Chain:
    words: Integers  # of each link: its place among the shard's words
    forms: Integers
    continues: Mask  # a phrase may go on to the next link
    roles: Integers
    gaps: Integers  # the Gap after its word

    def with_forms(self, new_forms: Integers) -> "Chain":
        """Renumber the forms, and leave out those numbered -1."""
        forms = new_forms.take(self.forms)
        known = forms >= 0
        continues = self.continues & np.append(known[1:], False)
        columns = self.roles[known], self.gaps[known]
        return Chain(self.words[known], forms[known], continues[known], *columns)


def chain_of(tokens: Tokens, number: int) -> Chain:
    shard, record = tokens.stream.shards[number], tokens.record(number)
    codes, halves = record.codes, np.zeros(0, np.intp)
    gaps = context.gap_kinds(shard, tokens.stream.rules.technical).take(shard.tokens[1::2])
    is_whole = tokens.settings.phrases == "whole"
    if len(record.protected):
        # A protected word joins phrases as any other does. A protected phrase stands alone.
        first, last, first_form, second_form = record.protected.T
        apart = (second_form >= 0) | (is_whole & (first < last))
        gaps[np.append(first[apart] - 1, last[apart])] = Gap.BREAK
        codes[first] = first_form
        halves, last = first[second_form >= 0], last[second_form >= 0]
        codes[last] = second_form[second_form >= 0]

    roles = np.zeros(len(codes), np.uint8)
    if is_whole and tokens.settings.bigrams:
        titled = partial(tokens.at, number, table=tokens.cases.is_titled[None])
        binding = context.bind(codes, record.kinds, gaps, titled)
        bound = np.flatnonzero(binding.bound)
        codes[bound] = tokens.at(number, bound, tokens.lexicon.other_codes)
        roles |= binding.starts.view(np.uint8) | binding.ends.view(np.uint8) << 1
        words = np.flatnonzero(codes >= 0)
        continues = binding.continues.take(words) & (np.diff(words, append=-1) == 1)
    else:
        words = np.flatnonzero(codes >= 0)
        stops = (gaps < Gap.SPACE) | (codes < 0) & (codes > -Fate.STOP_WORD)
        stops_before = (np.cumsum(stops, dtype=np.int32) - stops).take(words)
        continues = (np.diff(stops_before, append=-1) == 0) & tokens.settings.bigrams
    roles[record.shouted] |= np.uint8(Role.SHOUTED)
    roles = roles.take(words)
    if len(halves):
        links = words.searchsorted(halves)
        continues[links], continues[links + 1] = True, False
        roles[links], roles[links + 1] = Role.HALF | Role.STARTS, Role.HALF | Role.ENDS
    return Chain(words.astype(np.int32), codes.take(words), continues, roles, gaps.take(words))
