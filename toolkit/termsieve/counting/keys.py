"""A term of any length as one integer."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from termsieve.arrays import (
    TEXT,
    Integers,
    Mask,
    as_list,
    distinct,
    look_up,
    sorted_distinct,
    sorted_set,
)

NONE = -1
_MOST_IN_DICT = 1_000_000  # forms, which then take 100 MB


def pack(heads: Integers, lasts: Integers | None, forms: int) -> Integers:
    """Keys from their two parts, where there are so many ``forms``."""
    keys = np.left_shift(heads, forms.bit_length(), dtype=np.int64)
    if lasts is not None:
        keys |= lasts + 1
    return keys


def unpack(keys: Integers, forms: int) -> tuple[Integers, Integers]:
    bits = forms.bit_length()
    return keys >> bits, (keys & ((1 << bits) - 1)) - 1


def are_single(keys: Integers, forms: int) -> Mask:
    single: Mask = keys & ((1 << forms.bit_length()) - 1) == 0
    return single


@dataclass(frozen=True)
class Keys:
    """A sorted set of terms, each of which is known by its place in it: its number.

    A key packs a head and a last form. A word has no last form. The head of a word or a pair is
    its first form, so those keys sort as their names do. The head of a longer phrase is the number
    of the phrase that lacks its last form, counted on from the forms.
    """

    forms: pa.Array  # in alphabetical order
    values: Integers

    @classmethod
    def of(cls, forms: pa.Array, rows: Integers) -> Self:
        """The terms in these rows of forms, and all that they start with."""
        keys = cls(forms, sorted_set(pack(rows[:, 0], rows[:, 1], len(forms))))
        for length in range(3, rows.shape[1] + 1):
            longer = rows[rows[:, length - 1] != NONE]
            heads = len(forms) + keys.find(longer[:, : length - 1])
            added = sorted_set(pack(heads, longer[:, length - 1], len(forms)))
            keys = cls(forms, np.append(keys.values, added))
        return keys

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def is_single(self) -> Mask:
        return are_single(self.values, len(self.forms))

    def parts(self, terms: Integers | Mask | slice) -> tuple[Integers, Integers]:
        return unpack(self.values[terms], len(self.forms))

    def forms_of(self, terms: Integers) -> Integers:
        """Each term's forms, in a row that NONE fills up. There are at least two columns."""
        heads, lasts = self.parts(terms)
        longer = np.flatnonzero(heads >= len(self.forms))
        if not len(longer):
            return np.column_stack([heads, lasts])
        starts = self.forms_of(heads.take(longer) - len(self.forms))
        rows = np.full((len(terms), starts.shape[1] + 1), NONE)
        rows[:, 0], rows[:, 1], rows[longer, :-1] = heads, lasts, starts
        rows[longer, lengths(starts)] = lasts.take(longer)
        return rows

    def find(self, rows: Integers) -> Integers:
        """The number of the term in each row of forms, or NONE."""
        seconds = rows[:, 1] if rows.shape[1] > 1 else None
        terms = look_up(pack(rows[:, 0], seconds, len(self.forms)), self.values)
        for lasts in rows.T[2:]:
            longer = np.flatnonzero((lasts != NONE) & (terms != NONE))
            keys = pack(len(self.forms) + terms.take(longer), lasts.take(longer), len(self.forms))
            terms[longer] = look_up(keys, self.values)
        return terms

    def indexed(self, terms: Integers, columns: Integers) -> tuple[Self, Integers, Mask]:
        """These keys, the column of each or NONE, and which columns several ``terms`` share."""
        column_of = np.full(len(self) + 1, NONE, np.int32)  # the last is that of NONE
        column_of[terms] = columns
        return self, column_of, np.bincount(columns) > 1

    def translate(self, other: "Keys") -> Integers:
        """The number here of each term of another set with the same forms, or NONE."""
        pairs = int(other.values.searchsorted(len(self.forms) << len(self.forms).bit_length()))
        longer = self.find(other.forms_of(np.arange(pairs, len(other))))
        return np.append(look_up(other.values[:pairs], self.values), longer)

    def find_strings(self, terms: list[list[str]]) -> Integers:
        """`find` for terms whose forms are given as strings."""
        return self.find_spelled(*numbered(terms))

    def find_spelled(self, forms: pa.Array, rows: Integers) -> Integers:
        """`find` for rows of other ``forms`` than these."""
        own = np.append(self.numbers_of(forms), NONE)[rows]
        own[((own == NONE) & (rows != NONE)).any(axis=1)] = NONE
        return self.find(own)

    def numbers_of(self, forms: pa.Array) -> Integers:
        """The place of each of some different forms, or NONE."""
        if 20 * len(forms) < len(self.forms) < _MOST_IN_DICT:  # too few to go through all of ours
            return np.array([self._form_numbers.get(f, NONE) for f in as_list(forms)], np.int32)
        numbers = np.full(len(forms) + 1, NONE, np.int32)
        numbers[pc.index_in(self.forms, forms).fill_null(NONE).to_numpy()] = np.arange(
            len(self.forms)
        )
        return numbers[:-1]

    def joined(self, rows: Integers, between: str = " ") -> pa.Array:
        """Each row's forms as one string."""
        columns = (self.forms.take(pa.array(forms, mask=forms == NONE)) for forms in rows.T)
        return pc.binary_join_element_wise(*columns, pa.scalar(between, TEXT), null_handling="skip")

    @cached_property
    def _form_numbers(self) -> dict[str, int]:
        return dict(zip(as_list(self.forms), range(len(self.forms)), strict=True))

    def __getstate__(self) -> dict[str, Any]:
        return {"forms": self.forms, "values": self.values}


def lengths(rows: Integers) -> Integers:
    counts: Integers = np.count_nonzero(rows != NONE, axis=1)
    return counts


def numbered(terms: list[list[str]]) -> tuple[pa.Array, Integers]:
    return as_rows(pa.array(terms, pa.large_list(TEXT)))


def as_rows(terms: pa.Array) -> tuple[pa.Array, Integers]:
    """The different forms in some lists of them, and the lists as rows of their numbers."""
    different, places = distinct(terms.flatten().cast(TEXT))
    forms, numbers = sorted_distinct(different)
    sizes = terms.value_lengths().to_numpy()
    rows = np.full((len(terms), sizes.max(initial=2)), NONE, np.int32)
    rows[np.arange(rows.shape[1]) < sizes[:, None]] = numbers.take(places)
    return forms, rows
