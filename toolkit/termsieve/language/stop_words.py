"""The built-in stop lists. stop_lists/CREDITS.md says where they come from."""

import re
import tomllib
import unicodedata
from functools import cache
from importlib.resources import files

from termsieve.words.characters import fold_word

_LISTED = """en pt es fr de it nl da no sv fi hu ru ar bg bn bs ca cs el fa he hi hr id ja ko ms pl
    ro sk sr th tr uk vi zh"""
LISTED_LANGUAGES = tuple(_LISTED.split())

# Standard forms of one language share a list.
_BORROWED = {"bs": "hr", "sr": "hr", "ms": "id"}
# Where a file spells a letter in one of two common ways, both count: a pattern, and the other way.
_OTHER_SPELLINGS = {
    "el": {"σ$": "ς"},
    "fa": {"ي": "ی", "ك": "ک"},
    "ro": {"ş": "ș", "ţ": "ț"},
}
_FOLDER = files(__package__) / "stop_lists"


@cache
def stop_list(language: str, smart: bool = False) -> frozenset[str]:
    """A language's function words, in NFKC lower case. ``smart`` takes SMART's for English.

    >>> "the" in stop_list("en"), "value" in stop_list("en"), "value" in stop_list("en", True)
    (True, False, True)
    """
    if language not in LISTED_LANGUAGES:
        return frozenset()
    if smart and language == "en":
        return frozenset(_read("smart"))
    words = _read(language) | _amended(language, "add")
    if language in _BORROWED:
        words |= stop_list(_BORROWED[language])
    words |= {_respelt(word, language) for word in words}
    return frozenset(words - _amended(language, "remove"))


@cache
def careless_spellings(language: str) -> dict[str, str]:
    """The entries that a list has only as other spellings of its words.

    >>> careless_spellings("pt")["nao"], "esta" in careless_spellings("pt")
    ('não', False)
    """
    words = _read(language) | _amended(language, "add")
    return {
        other: word for word in sorted(words) if (other := _respelt(word, language)) not in words
    }


def _respelt(word: str, language: str) -> str:
    if language in ("pt", "es"):  # often typed without accents
        return fold_word(word, keep_enye=True)
    for pattern, other in _OTHER_SPELLINGS.get(language, {}).items():
        word = re.sub(pattern, other, word)
    return word


def _read(name: str) -> set[str]:
    """A file's entries of one word, if there is a file."""
    file = _FOLDER / f"{name}.txt"
    lines = _standard(file.read_text("utf-8-sig")).splitlines() if file.is_file() else []
    entries = (line.partition("#")[0].split() for line in lines)
    return {entry[0] for entry in entries if len(entry) == 1}


def _amended(language: str, change: str) -> set[str]:
    return set(_standard(_amendments().get(language, {}).get(change, "")).split())


@cache
def _amendments() -> dict[str, dict[str, str]]:
    return tomllib.loads((_FOLDER / "amendments.toml").read_text("utf-8"))


def _standard(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()
