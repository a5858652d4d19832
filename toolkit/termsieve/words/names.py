"""What the ``technical`` word rules keep in one piece: IL-6, R&D, C++, an address, and the like.

Each different sign is judged once, and the words beside it only where it could join them.
"""

import numpy as np
import pyarrow as pa

from termsieve.arrays import Integers, Mask, as_list, matches, runs_of, slices
from termsieve.words.characters import APOSTROPHE, BROKEN_WORD, HYPHEN, LINE_END_HYPHEN

# A number after one of these is a word of its own, so that "type-2" and "type 2" are alike.
NUMBERED = """type tipo typ phase fase stage grade grau grado class classe clase level group tier
    step part war"""
# French, Italian and Catalan shorten these before a vowel. They are words of their own.
_ELIDED = """c d j l m n s t qu jusqu lorsqu puisqu quoiqu quelqu all dall dell nell sull coll
    quell quest un anch com cos dov nessun tutt senz"""

_VOWEL = "(?is)[aeiouhyà-æè-ïò-öù-üœ].*"
_INSIDE_ADDRESS = r"[-./:@_?=&#%~+!()]+"
ADDRESS = "|".join(
    [
        r"^@\w|@[\w-]+\.\w|@[A-Za-z]{3}",  # a handle, or a mail address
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
    is_sign = matches(pieces, f"^(?:{HYPHEN}|–|\\*|{APOSTROPHE}|{_INSIDE_ADDRESS})$", is_gap)
    places = 2 * np.flatnonzero(is_sign.take(tokens[1:-1:2], mode="clip")) + 1
    left, gap, right = (tokens.take(places + side) for side in (-1, 0, 1))
    signs, sign_of_place = pieces.filter(is_sign), (np.cumsum(is_sign) - 1).take(gap)
    last_byte, next_byte = data.take(edges.take(places) - 1), data.take(edges.take(places + 1))
    digit_before, digit_after = last_byte - ord("0") < 10, next_byte - ord("0") < 10

    def sign(pattern: str) -> Mask:
        return matches(signs, f"^(?:{pattern})$").take(sign_of_place)

    def between(where: Mask, before: str = "", after: str = "") -> Mask:
        """Those of some places whose two words match these patterns whole."""
        found = where.copy()
        for words, pattern in ((left, before), (right, after)):
            if pattern:
                found[found] = matches(pieces.take(words[found]), f"^(?:{pattern})$")
        return found

    dash, full_stop, apostrophe = sign(f"{HYPHEN}|–"), sign(r"\."), sign(APOSTROPHE)
    one_byte_before = edges.take(places) - edges.take(places - 1) == 1
    is_ending = np.isin(next_byte, list(b"sdlmrtv"))  # most, and quickly told
    joined = apostrophe & ~between(apostrophe & ~is_ending, _any_of(_ELIDED), _VOWEL)  # farmer's
    joined |= dash & digit_after & ~between(dash & digit_after, rf"\d+|{_any_of(NUMBERED)}")  # IL-6
    joined |= between(dash & digit_before & ~digit_after, r"\d\d?", r"[A-Z][A-Z\d]*")  # 5-HT
    joined |= full_stop & digit_before & digit_after  # 3.5
    joined |= between(full_stop & one_byte_before, "[A-Za-z]", "[A-Za-z]")  # U.S
    joined |= between(sign("&"), "[A-Za-z]{1,2}", "[A-Za-z]{1,2}")  # R&D
    joined |= sign("_")  # array_like
    joined |= between(sign("[*:/]") & (next_byte == ord("i")), after="innen")  # Lehrer*innen
    joined |= between(sign(r"\*"), after="in")

    line_ends = np.flatnonzero(sign(LINE_END_HYPHEN))
    halves = zip(
        *(as_list(pieces.take(side[line_ends])) for side in (left, gap, right)), strict=True
    )
    joined[line_ends] |= np.array([bool(BROKEN_WORD.search("".join(own))) for own in halves], bool)

    tight = np.flatnonzero(sign(_INSIDE_ADDRESS))
    firsts, lasts = runs_of(places.take(tight), 2)
    is_address = matches(slices(data, edges[firsts - 1], edges[lasts + 2]), ADDRESS)
    joined[tight] |= np.repeat(is_address, (lasts - firsts) // 2 + 1)
    found: Integers = places[joined]
    return found


def _any_of(words: str) -> str:
    return f"(?i:{'|'.join(words.split())})"
