"""A term as one integer."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from termsieve.arrays import TEXT, Integers, sorted_distinct

UNKNOWN = -1


@dataclass(frozen=True)
class Stems:
    """Stems in alphabetical order. A term's key packs the places of its one or two stems.

    A space sorts before every word character, so keys sort as the terms' names do. A protected
    phrase is keyed as two stems: its first word, and the rest.
    """

    strings: pa.Array

    @classmethod
    def of(cls, strings: pa.Array) -> tuple[Self, Integers]:
        """The different strings as stems, and the place of each string."""
        different, places = sorted_distinct(strings)
        return cls(different), places

    @classmethod
    def of_names(cls, names: list[str]) -> tuple[Self, Integers]:
        """The stems of these terms, and the terms' keys."""
        stems, _ = cls.of(pa.array([part for name in names for part in name.split(" ", 1)], TEXT))
        return stems, stems.keys_of(names)

    @property
    def bits(self) -> int:
        return len(self.strings).bit_length()

    def pack(self, first: Integers, second: Integers | None = None) -> Integers:
        keys = np.left_shift(first, self.bits, dtype=np.int64)
        if second is not None:
            keys |= second + 1
        return keys

    def unpack(self, keys: Integers) -> tuple[Integers, Integers]:
        """The first and second stems. A unigram's second is -1."""
        return keys >> self.bits, (keys & ((1 << self.bits) - 1)) - 1

    def names(self, keys: Integers) -> pa.Array:
        first, second = self.unpack(keys)
        parts = self.strings.take(first), self.strings.take(pa.array(second, mask=second < 0))
        return pc.binary_join_element_wise(*parts, pa.scalar(" ", TEXT), null_handling="skip")

    def places_of(self, strings: list[str]) -> Integers:
        return np.array([self._places.get(string, UNKNOWN) for string in strings], np.int32)

    def keys_of(self, names: list[str]) -> Integers:
        """Each name's key, or UNKNOWN where it has a stem that is not here."""
        parts = [name.partition(" ") for name in names]
        first, second = (self.places_of([part[side] for part in parts]) for side in (0, 2))
        paired = np.array([bool(part[1]) for part in parts], dtype=bool)
        known = (first != UNKNOWN) & ~(paired & (second == UNKNOWN))
        return np.where(known, self.pack(first, second), UNKNOWN)

    @cached_property
    def _places(self) -> dict[str, int]:
        return dict(zip(self.strings.to_pylist(), range(len(self.strings)), strict=True))

    def __getstate__(self) -> dict[str, Any]:
        return {"strings": self.strings}
