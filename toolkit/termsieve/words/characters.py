"""Which characters make words, and how a word is put in standard form."""

import re
import string
import unicodedata
from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex
from numpy.typing import NDArray

from termsieve.arrays import BETWEEN_WORDS, Mask, matches, not_ascii, rewrite

APOSTROPHES = "'’ʼ´＇"
HYPHENS = "\\-\u2010\u2011\ufe63\uff0d"
UNWRITTEN_SPACE = "\x1f"  # put between the words of scripts that write no spaces
# Their compatibility forms are letters, which would turn "Java™" into "javatm".
_SIGNS = "™℠№ºª"
_INVISIBLE = (
    "\xad\u034f\u061c\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff"
    "\U000e0000-\U000e0fff"
)
_SPACES = " \t\xa0\u1680\u2000-\u200a\u202f\u205f\u3000"
_LINE_ENDS = "\n\r\v\f\x85\u2028"

_LINE_BREAK = f"(?:\r\n|[{_LINE_ENDS}])"
_HIDDEN = f"[{_INVISIBLE}]*"
_BLANKS = f"[{_SPACES}{_INVISIBLE}]*"
_FILLER = f"[{_SPACES}{HYPHENS}{_INVISIBLE}]*"
_NEXT_LINE = f"{_BLANKS}{_LINE_BREAK}{_BLANKS}"
_WITHIN_PHRASE = f"{_FILLER}{_LINE_BREAK}?{_FILLER}"

LINE_END_HYPHEN = f"{_HIDDEN}[{HYPHENS}]{_NEXT_LINE}"
APOSTROPHE = f"{_HIDDEN}[{APOSTROPHES}]{_HIDDEN}"
HYPHEN = f"{_HIDDEN}[{HYPHENS}](?:{_NEXT_LINE}|{_HIDDEN})"  # not a dash, which has spaces around
_UNSEEN = f"{_HIDDEN}(?:\xad{_NEXT_LINE})?"
_SPACE = f"[{_SPACES}{_INVISIBLE}{UNWRITTEN_SPACE}]*"


@dataclass(frozen=True)
class WordRules:
    """What a word is. A text is runs of word characters, with a gap between each two."""

    digits: bool  # whether digits are word characters
    apostrophes: bool  # whether one stays inside a word
    shortest: int
    joins: str  # the pattern of a gap whose two sides are one word
    bridges: str  # the pattern of a gap that a phrase may span
    technical: bool = False  # words keep their capitals, and the signs that `names.py` joins over


WORD_RULES = {
    "technical": WordRules(
        True, True, 2, _UNSEEN, f"{_SPACE}{_LINE_BREAK}?{_SPACE}|{HYPHEN}|{APOSTROPHE}", True
    ),
    "words": WordRules(True, True, 2, f"{_UNSEEN}|{APOSTROPHE}|{LINE_END_HYPHEN}", _WITHIN_PHRASE),
    "letters": WordRules(False, False, 1, f"[{_INVISIBLE}]+", _WITHIN_PHRASE),
    # To delete punctuation and digits is to join across every gap that holds no white space.
    "stripped": WordRules(
        False, False, 1, f"[^{_SPACES}{_LINE_ENDS}\u2029]+", f"[^{_LINE_ENDS}\u2029]+"
    ),
}


# The letter before is looked at last, since a hyphen is far quicker to search for.
BROKEN_WORD = regex.compile(rf"[{HYPHENS}](?<=\p{{L}}{_HIDDEN}.){_NEXT_LINE}(?=\p{{Ll}})")


def join_broken_words(text: str) -> str:
    r"""Remove the hyphen at a line's end, where the word goes on in lower case.

    >>> join_broken_words("classi-\nfier, Anglo-\nSaxon")
    'classifier, Anglo-\nSaxon'
    """
    joined: str = BROKEN_WORD.sub("", text)
    return joined


@cache
def is_word_character(character: str, digits: bool) -> bool:
    if character in APOSTROPHES + _SIGNS or re.match(f"[{_INVISIBLE}]", character):
        return False
    categories = "LMN" if digits else "LM"
    parts = unicodedata.normalize("NFKC", character)
    return all(unicodedata.category(part)[0] in categories for part in parts)


def word_bytes(data: NDArray[np.uint8], rules: WordRules) -> Mask:
    """Which bytes of a UTF-8 text belong to word characters."""
    inside: Mask = (data | 32) - ord("a") < 26
    if rules.digits:
        inside |= data - ord("0") < 10
    wide = data >= 128
    if not wide.any():
        return inside
    # Decode only what is not ASCII, judge each different character once, and blank the others.
    inside |= wide
    points = np.frombuffer(data[wide].tobytes().decode().encode("utf-32-le"), "<u4")
    present = np.flatnonzero(np.bincount(points))
    separates = np.zeros(present[-1] + 1, dtype=bool)
    separates[present] = [not is_word_character(chr(p), rules.digits) for p in present.tolist()]
    starts = np.flatnonzero(data >= 0xC0)[separates.take(points)]
    for offset, least_first_byte in enumerate((0xC0, 0xC0, 0xE0, 0xF0)):
        inside[starts[data[starts] >= least_first_byte] + offset] = False
    return inside


def standard_word(word: str, rules: WordRules) -> str:
    """A word in compatibility form, without what its halves were joined across.

    >>> standard_word("Classi-\\nﬁer’s", WORD_RULES["words"])
    "classifier's"
    >>> standard_word("COVID‑\\n19", WORD_RULES["technical"])
    'COVID-19'
    """
    if rules.technical:
        word = unicodedata.normalize("NFKC", join_broken_words(word).translate(_inner(rules)))
        return word.replace("\u0e4d\u0e32", "\u0e33")  # nobody types Thai's "am" as two signs
    return unicodedata.normalize("NFKC", word.translate(_inner(rules))).lower()


class _InnerCharacters(dict[int, str | None]):
    """A table for str.translate, filled as characters turn up."""

    def __init__(self, rules: WordRules) -> None:
        super().__init__(dict.fromkeys(map(ord, APOSTROPHES), "'" if rules.apostrophes else None))
        self[ord(BETWEEN_WORDS)] = BETWEEN_WORDS
        if rules.technical:
            self |= {ord(sign): sign for sign in string.punctuation}
            self |= dict.fromkeys(map(ord, HYPHENS[1:] + "–"), "-")
        self._digits = rules.digits

    def __missing__(self, point: int) -> str | None:
        self[point] = chr(point) if is_word_character(chr(point), self._digits) else None
        return self[point]


_inner = cache(_InnerCharacters)


def standard_words(words: pa.Array, rules: WordRules) -> pa.Array:
    if rules.technical:
        plain = pc.ascii_is_printable(words)
    else:
        plain = pc.ascii_is_alnum(words) if rules.digits else pc.ascii_is_alpha(words)
        words = pc.ascii_lower(words)
    return rewrite(words, pc.invert(plain), lambda word: standard_word(word, rules))


_LATIN = "a-z\xdf-\u024f"
_ACCENTS = re.compile(f"(?<=[{_LATIN}])[\u0300-\u036f]+")
_ACCENTS_BUT_ENYE = re.compile(f"(?<=[{_LATIN}])(?!(?<=n)\u0303)[\u0300-\u036f]+")


def fold_word(word: str, keep_enye: bool = False) -> str:
    """Take the accents from Latin letters. In other scripts they often make another letter.

    >>> fold_word("ação йод"), fold_word("cañón", keep_enye=True)
    ('acao йод', 'cañon')
    """
    accents = _ACCENTS_BUT_ENYE if keep_enye else _ACCENTS
    return unicodedata.normalize("NFC", accents.sub("", unicodedata.normalize("NFD", word)))


def fold_words(words: pa.Array, keep_enye: bool = False) -> pa.Array:
    accented = matches(words, "[\xc0-\u024f\u0300-\u036f\u1e00-\u1eff]", not_ascii(words))
    return rewrite(words, pa.array(accented), lambda word: fold_word(word, keep_enye))
