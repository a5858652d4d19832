"""Where each candidate term stands in one shard."""

from dataclasses import dataclass

import numpy as np

from termsieve.arrays import Integers, ranges, run_edges, sort_pairs
from termsieve.counting.keys import are_single, pack
from termsieve.tokens.chains import Chain, Role


@dataclass(frozen=True)
class Uses:
    """The uses of a shard's terms, term by term in the order of their keys."""

    chain: Chain
    firsts: Integers  # by use: the link of the chain at which it starts
    edges: Integers  # by term: its first use; and the end
    lengths: Integers  # by term, in links

    def of(self, terms: Integers) -> tuple[Integers, Integers, Integers]:
        """For each use of some terms: which of them it is, and its first and last link."""
        starts = self.edges.take(terms)
        times = self.edges.take(terms + 1) - starts
        which: Integers = np.repeat(np.arange(len(terms)), times)
        firsts = self.firsts.take(ranges(starts, times))
        return which, firsts, firsts + np.repeat(self.lengths.take(terms), times) - 1


def find_uses(chain: Chain, forms: int, longest: int) -> tuple[Uses, list[Integers]]:
    """Also gives the different keys, by round: words and pairs, and then each greater length.

    The heads of the longer keys number the terms as this shard does.
    """
    words = np.flatnonzero(chain.roles & np.uint8(Role.HALF) == 0)
    pairs = np.flatnonzero(chain.continues)
    keys = np.append(
        pack(chain.forms.take(words), None, forms),
        pack(chain.forms.take(pairs), chain.forms[1:].take(pairs), forms),
    )
    firsts: Integers = np.append(words, pairs).astype(np.int32)
    rounds: list[tuple[Integers, Integers, Integers, Integers]] = []
    heads = forms
    for length in range(2, max(2, longest) + 1):
        keys, firsts = sort_pairs(keys, firsts)
        edges = run_edges(keys)
        different, times = keys.take(edges[:-1]), np.diff(edges)
        is_word = are_single(different, forms)
        lengths = np.where(is_word, 1, length).astype(np.int8)
        rounds.append((different, firsts, times, lengths))
        if length < longest:
            # A phrase of the next length is one of these, and one more link.
            goes_on = chain.continues.take(firsts + length - 1, mode="clip")
            longer = np.flatnonzero(goes_on & np.repeat(~is_word, times))
            terms: Integers = np.repeat(np.arange(len(times)), times).take(longer)
            firsts = firsts.take(longer)
            keys = pack(heads + terms, chain.forms.take(firsts + length), forms)
            heads += len(times)
    all_keys, *columns = zip(*rounds, strict=True)
    firsts, times, lengths = map(np.concatenate, columns)
    edges = np.append(0, np.cumsum(times)).astype(np.int32)
    return Uses(chain, firsts, edges, lengths), list(all_keys)
