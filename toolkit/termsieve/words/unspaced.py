"""Words in the scripts that write no spaces, by ICU's dictionaries."""

import re
from itertools import accumulate

from icu4py.breakers import WordBreaker

from termsieve.words.characters import UNWRITTEN_SPACE

# Thai and Lao, Burmese, Khmer, kana, and Chinese characters.
_LETTERS = (
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3041-\u30ff\u3400-\u9fff\uf900-\ufaff"
    "\uff66-\uff9f\U00020000-\U000323af]+"
)
_LINE_BREAK = r"\r?\n[ \t]*"
_OTHERS = bytes([*range(0xE0), 0xE2])  # in UTF-8, none of those letters starts with these
_RUN = re.compile(f"{_LETTERS}(?:{_LINE_BREAK}{_LETTERS})*")


def with_spaces(text: str) -> str:
    r"""The text, with UNWRITTEN_SPACE around each such word. No line break stays inside one.

    >>> with_spaces("今天的天\n气").split(UNWRITTEN_SPACE)
    ['', '今天', '的', '天气', '']
    """
    may_have_some = not text.isascii() and text.encode(errors="replace").translate(None, _OTHERS)
    return _RUN.sub(_segmented, text) if may_have_some else text


def _segmented(run: re.Match[str]) -> str:
    lines = re.split(_LINE_BREAK, run[0])
    line_ends = set(accumulate(map(len, lines[:-1])))
    pieces, place = [""], 0
    for word in WordBreaker("".join(lines), "und"):
        place += len(word)
        pieces += [word, "\n"] if place in line_ends else [word]
    return UNWRITTEN_SPACE.join([*pieces, ""])
