"""The lists of words that users give."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from termsieve.arguments import bad_argument

_FILE_NAME = re.compile(r"\.(txt|csv)$", re.IGNORECASE)


def word_list(name: str, words: Any) -> tuple[str, ...]:
    """Words or phrases in a fixed order. One string is one entry, unless it reads as several."""
    if isinstance(words, str) and _FILE_NAME.search(words):
        hint = "a list of words (read a file's with Path(name).read_text().split())"
        raise bad_argument(name, hint, words)
    if isinstance(words, str) and len(parts := re.split(r"\s*[,;\n]\s*", words.strip())) > 1:
        raise bad_argument(name, f"a list, such as {parts[:3]!r}", words)
    words = [words] if isinstance(words, str) else words
    listed = isinstance(words, Iterable) and not isinstance(words, Mapping)
    entries = list(words) if listed else [None]
    if not all(isinstance(entry, str) for entry in entries):
        raise bad_argument(name, "a list of strings", words)
    return tuple(sorted({str(entry).strip() for entry in entries} - {""}))


def merge_groups(groups: Any) -> dict[str, tuple[str, ...]]:
    named = isinstance(groups, Mapping) and all(isinstance(n, str) and n.strip() for n in groups)
    if not named:
        example = 'a name for each list of words, such as {"CBR": ["case-based reasoning"]}'
        raise bad_argument("merge", example, groups)
    return {" ".join(name.split()): word_list(name, words) for name, words in groups.items()}
