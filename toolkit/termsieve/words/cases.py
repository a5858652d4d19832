"""Upper and lower case."""

from dataclasses import dataclass
from typing import Self

import pyarrow as pa
import pyarrow.compute as pc

from termsieve.arrays import Mask, as_mask, not_ascii, rewrite


def lower_case(words: pa.Array, language: str = "") -> pa.Array:
    """Turkish has a dotted and a dotless i, in both cases.

    >>> lower_case(pa.array(["IŞIK", "İzmir"], "large_string"), "tr").to_pylist()
    ['ışık', 'izmir']
    """
    if language in ("tr", "az"):
        words = pc.replace_substring(words, "I", "ı")
    wide = pa.array(not_ascii(words))
    return rewrite(pc.ascii_lower(words), wide, lambda text: text.replace("İ", "i").lower())


@dataclass(frozen=True)
class Cases:
    """By word."""

    lower: pa.Array
    has_capitals: Mask
    is_upper: Mask
    is_titled: Mask  # a capital, and then lower case

    @classmethod
    def of(cls, words: pa.Array, language: str) -> Self:
        lower = lower_case(words, language)
        has_capitals = as_mask(pc.not_equal(words, lower))
        is_upper, is_titled = has_capitals.copy(), has_capitals.copy()
        capitalized = words.filter(has_capitals)
        is_upper[has_capitals] = as_mask(pc.utf8_is_upper(capitalized))
        is_titled[has_capitals] = as_mask(pc.utf8_is_lower(pc.utf8_slice_codeunits(capitalized, 1)))
        return cls(lower, has_capitals, is_upper, is_titled)
