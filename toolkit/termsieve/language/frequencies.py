"""How common each word is in general language, from wordfreq (Robyn Speer; CC BY-SA 4.0)."""

from functools import cache
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from termsieve.arrays import TEXT, Floats, not_ascii, rewrite

_WORDFREQ_CODES = {"no": "nb", "bs": "sh", "hr": "sh", "sr": "sh", "tl": "fil"}


@cache
def common_words(language: str) -> tuple[pa.Array, Floats]:
    """A language's words, the commonest first, and the share of general text that each makes.

    Both are empty for a language that wordfreq lacks.
    """
    import wordfreq  # slow to import

    path = wordfreq.available_languages().get(_WORDFREQ_CODES.get(language, language))
    bands = wordfreq.read_cBpack(path) if path else []  # each is a hundredth of a decade rarer
    shares = np.repeat(10 ** (-np.arange(len(bands)) / 100), np.fromiter(map(len, bands), int))
    return pa.array(list(chain.from_iterable(bands)), TEXT), shares


def general_shares(words: pa.Array, language: str) -> Floats:
    """The share of general text that each of these words, in lower case, makes; or 0."""
    listed, shares = common_words(language)
    folded = rewrite(words, pa.array(not_ascii(words)), str.casefold)
    places = pc.index_in(folded, listed).fill_null(-1).to_numpy()
    found: Floats = np.append(shares, 0)[places]
    return found
