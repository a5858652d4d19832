"""Words in the scripts that write no spaces, by ICU's dictionaries."""

import re

from icu4py.breakers import WordBreaker

from termsieve.words.characters import UNWRITTEN_SPACE

# Thai and Lao, Burmese, Khmer, kana, and Chinese characters.
_RUN = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3041-\u30ff\u3400-\u9fff\uf900-\ufaff"
    "\uff66-\uff9f\U00020000-\U000323af]+"
)


def with_spaces(text: str) -> str:
    """The text, with UNWRITTEN_SPACE around each such word.

    >>> with_spaces("今天的天气").split(UNWRITTEN_SPACE)
    ['', '今天', '的', '天气', '']
    """
    if text.isascii():
        return text
    return _RUN.sub(lambda run: UNWRITTEN_SPACE.join(["", *WordBreaker(run[0], "und"), ""]), text)
