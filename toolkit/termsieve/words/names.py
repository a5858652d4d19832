"""What the ``technical`` word rules keep in one piece: IL-6, R&D, C++, an address, and the like.

Each different word and gap is judged once, and the verdicts are combined wherever two words meet.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from termsieve.arrays import Integers, Mask, among, as_list, as_mask, matches, runs_of, slices
from termsieve.words.characters import APOSTROPHE, BROKEN_WORD, HYPHEN, LINE_END_HYPHEN

# A number after one of these is a word of its own, so that "type-2" and "type 2" are alike.
NUMBERED = """type tipo typ phase fase stage grade grau grado class classe clase level group tier
    step part war"""
# French, Italian and Catalan shorten these before a vowel. They are words of their own.
_ELIDED = """c d j l m n s t qu jusqu lorsqu puisqu quoiqu quelqu all dall dell nell sull coll
    quell quest un anch com cos dov nessun tutt senz"""

_VOWEL = "(?i)^[aeiouhyà-æè-ïò-öù-üœ]"
_INSIDE_ADDRESS = r"[-./:@_?=&#%~+!()]+"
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
    is_sign = matches(pieces, f"^(?:{HYPHEN}|–|\\*|{APOSTROPHE}|{_INSIDE_ADDRESS})$", is_gap)
    places = 2 * np.flatnonzero(is_sign.take(tokens[1:-1:2], mode="clip")) + 1
    left, gap, right = (tokens.take(places + side).astype(np.intp) for side in (-1, 0, 1))
    lower, length = pc.ascii_lower(pieces), pc.utf8_length(pieces).to_numpy()
    is_number, is_alpha = as_mask(pc.ascii_is_decimal(pieces)), as_mask(pc.utf8_is_alpha(pieces))

    def sign(pattern: str) -> Mask:
        return matches(pieces, f"^(?:{pattern})$", is_sign).take(gap)

    def letters(most: int) -> Mask:
        short = is_alpha & (length <= most)
        both: Mask = short.take(left) & short.take(right)
        return both

    digit_before, digit_after = (
        data.take(at) - ord("0") < 10 for at in (edges[places] - 1, edges[places + 1])
    )
    dash, full_stop, apostrophe = sign(f"{HYPHEN}|–"), sign(r"\."), sign(APOSTROPHE)
    elided = apostrophe & among(lower, _ELIDED.split()).take(left)
    elided[elided] = matches(pieces.take(right[elided]), _VOWEL)
    can_be_labelled = ~is_number & ~among(lower, NUMBERED.split())
    joined = (
        apostrophe & ~elided  # farmer's
        | dash & digit_after & can_be_labelled.take(left)  # IL-6
        | dash
        & (is_number & (length <= 2)).take(left)
        & as_mask(pc.ascii_is_upper(pieces)).take(right)  # 5-HT
        | full_stop & digit_before & digit_after  # 3.5
        | full_stop & letters(1) & as_mask(pc.string_is_ascii(pieces)).take(left)  # U.S
        | sign("&") & letters(2)  # R&D
        | sign("_")  # array_like
        | sign("[*:/]") & among(pieces, ["innen"]).take(right)  # Lehrer*innen
        | sign(r"\*") & among(pieces, ["in"]).take(right)
    )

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
