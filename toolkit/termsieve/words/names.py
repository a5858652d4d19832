"""What the ``technical`` word rules keep in one piece: IL-6, R&D, C++, an address, and the like.

Python sees no token: each place where a sign stands between two words is matched by Arrow.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from termsieve.arrays import TEXT, Integers, Mask, as_list, distinct, matches, runs_of, slices
from termsieve.words.characters import APOSTROPHE, BROKEN_WORD, HYPHEN, LINE_END_HYPHEN

# A number after one of these is a word of its own, so that "type-2" and "type 2" are alike.
NUMBERED = """type tipo typ phase fase stage grade grau grado class classe clase level group tier
    step part war"""
# French, Italian and Catalan shorten these before a vowel. They are words of their own.
_ELIDED = """c d j l m n s t qu jusqu lorsqu puisqu quoiqu quelqu all dall dell nell sull coll
    quell quest un anch com cos dov nessun tutt senz"""

_DASH = f"(?:{HYPHEN}|–)"
_SIGN = f"^(?:{_DASH}|{APOSTROPHE}|[.&_*:/])$"
# Each is matched on a word, a sign and the next word.
_JOINED = "|".join(
    [
        APOSTROPHE,  # farmer's
        rf"\pL\pN*{_DASH}\d",  # IL-6
        rf"^\d{{1,2}}{HYPHEN}\p{{Lu}}+\d*$",  # 5-HT
        r"\d\.\d",  # 3.5
        r"^[A-Za-z]\.[A-Za-z]$",  # U.S
        r"^\pL{1,2}&\pL{1,2}$",  # R&D
        "_",  # array_like
        r"[*:/]innen$|\*in$",  # Lehrer*innen
    ]
)
_APART = "|".join(
    [
        f"(?i:^(?:{'|'.join(NUMBERED.split())}){_DASH}\\d)",
        f"(?i:^(?:{'|'.join(_ELIDED.split())}){APOSTROPHE}[aeiouhyà-æè-ïò-öù-üœ])",
    ]
)

_INSIDE_ADDRESS = r"^[-./:@_?=&#%~+!()]+$"
ADDRESS = "|".join(
    [
        r"^@\w|\w@[\w-]+\.\w|\w@[A-Za-z]{3}",  # a handle, or a mail address
        r"\w://|(?i:^www\d?\.\w)",
        r"(?:^|[:/(])10\.\d{4,9}/",  # a DOI
        r"\w\.(?:com|org|net|edu|gov|mil|info|ac\.[a-z]{2}|co\.[a-z]{2})(?:$|[./:])",
        r"\w\.(?:ly|co|io|gl|be|de|fr|br|es|it|eu|uk)/",
    ]
)


def include_signs(data: Integers, inside: Mask) -> None:
    """Count as word characters the signs of C++ and C#, and the @ of an address."""
    at = np.flatnonzero(data == ord("@"))
    inside[at[inside[at + 1]]] = True
    signs = np.flatnonzero((data == ord("+")) | (data == ord("#")))
    signs = signs[((data[signs - 1] | 32) - ord("a") < 26) & ~inside[signs + 1]]
    sharp = signs[(data[signs] == ord("#")) & ~inside[signs - 2]]
    pluses = signs[(data[signs] == ord("+")) & (data[signs + 1] == ord("+"))]
    pluses = pluses[~inside[pluses + 2]]
    inside[np.concatenate([sharp, pluses, pluses + 1])] = True


def joints(
    data: Integers, edges: Integers, pieces: pa.Array, tokens: Integers, is_gap: Mask
) -> Integers:
    """The gaps, as tokens, that lie inside a name or an address."""

    def gaps(pattern: str) -> Integers:
        return 2 * np.flatnonzero(matches(pieces, pattern, is_gap).take(tokens[1:-1:2])) + 1

    def spanning(signs: Integers) -> pa.Array:
        sides = (pieces.take(tokens.take(signs + side)) for side in (-1, 0, 1))
        return pc.binary_join_element_wise(*sides, pa.scalar("", TEXT))

    signs = gaps(_SIGN)
    around = spanning(signs)
    joined = matches(around, _JOINED)
    named = signs[joined & ~matches(around, _APART, joined)]

    line_ends = gaps(f"^{LINE_END_HYPHEN}$")
    halves, numbers = distinct(spanning(line_ends))
    broken = np.array([bool(BROKEN_WORD.search(w)) for w in as_list(halves)], bool)

    tight = gaps(_INSIDE_ADDRESS)
    firsts, lasts = runs_of(tight, 2)
    is_address = matches(slices(data, edges[firsts - 1], edges[lasts + 2]), ADDRESS)
    in_address = np.repeat(is_address, (lasts - firsts) // 2 + 1)
    return np.concatenate([named, line_ends[broken[numbers]], tight[in_address]])
