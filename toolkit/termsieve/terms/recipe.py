"""Everything that decides which terms a collection gives."""

import math
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from difflib import get_close_matches
from numbers import Real
from pathlib import Path
from typing import Any, Self

from termsieve.language.codes import language_code
from termsieve.language.stemmers import STEMMERS
from termsieve.saving import PathLike
from termsieve.selection.weights import SCHEMES
from termsieve.terms.steps import Drop, Keep, Select, Step
from termsieve.words.characters import WORD_RULES

PRESETS = ("default", "nogueira", "gaigole")
_FILE_NAME = re.compile(r"\.(txt|csv)$", re.IGNORECASE)
_CHOICES: dict[str, tuple[Any, ...]] = {
    "words": tuple(WORD_RULES),
    "accents": ("after", "before", "keep"),
    "stemmer": (*STEMMERS, None),
    "bigrams": (True, False),
    "above_chance": (True, False),
    "weighting": SCHEMES,
}


@dataclass(frozen=True, repr=False)
class Recipe:
    """Frozen settings, and the selections made since. docs/api.md describes each.

    >>> Recipe(language="Portuguese", protect=["vitamina D"])
    Recipe(language='pt', protect=('vitamina D',))
    """

    language: str | None = None
    words: str = "words"
    accents: str = "after"
    stop_words: str | Iterable[str] | None = "default"
    add_stop_words: Iterable[str] = ()
    remove_stop_words: Iterable[str] = ()
    stemmer: str | None = "snowball"
    protect: Iterable[str] = ()
    bigrams: bool = True
    min_llr: float | None = 3.84
    min_bigram_count: int = 2
    above_chance: bool = True
    weighting: str = "count"
    selections: tuple[Step, ...] = ()

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if getattr(self, name) not in choices:
                raise _bad(name, f"one of {', '.join(map(repr, choices))}", getattr(self, name))
        settled = {
            "language": None if self.language is None else language_code(self.language),
            "stop_words": _stop_words(self.stop_words),
            "min_llr": None if self.min_llr is None else _number("min_llr", self.min_llr, 0.0),
            "min_bigram_count": _number("min_bigram_count", self.min_bigram_count, 1),
            "selections": tuple(map(_step, self.selections)),
        } | {
            name: word_list(name, getattr(self, name))
            for name in ("add_stop_words", "remove_stop_words", "protect")
        }
        for name, value in settled.items():
            object.__setattr__(self, name, value)

    @classmethod
    def preset(cls, name: str) -> Self:
        """``default``, or a paper's own steps, faults included: ``nogueira`` or ``gaigole``."""
        if name not in PRESETS:
            raise _bad("preset", f"one of {', '.join(PRESETS)}", name)
        if name == "default":
            return cls()
        papers = cls(accents="before", stop_words="smart", stemmer="porter")
        if name == "nogueira":
            return papers.replace(words="stripped", min_bigram_count=1, above_chance=False)
        from termsieve.selection.cutoffs import MinDF, NonzeroIDF  # scikit-learn is slow to import

        selections = [MinDF(2), NonzeroIDF()]
        return papers.replace(
            words="letters", bigrams=False, weighting="tfidf", selections=selections
        )

    def replace(self, **changes: Any) -> Self:
        """A recipe with these settings changed."""
        names = [field.name for field in fields(self)]
        for name in changes.keys() - names:
            hints = get_close_matches(name, names, 1) or names
            raise ValueError(f"Unknown setting {name!r}. Did you mean {', '.join(hints)}?")
        return replace(self, **changes)

    def save(self, path: PathLike) -> None:
        """Write the recipe as TOML."""
        from termsieve.terms.recipe_file import write_recipe

        write_recipe(self, path)

    @staticmethod
    def load(path: PathLike) -> "Recipe":
        """Read a saved recipe. That runs no code."""
        from termsieve.terms.recipe_file import read_recipe

        return read_recipe(path)

    def __repr__(self) -> str:
        changed = [
            field.name for field in fields(self) if getattr(self, field.name) != field.default
        ]
        return f"Recipe({', '.join(f'{name}={getattr(self, name)!r}' for name in changed)})"


def as_recipe(recipe: Recipe | PathLike, **changes: Any) -> Recipe:
    """A Recipe from itself, a preset's name or a saved file."""
    if isinstance(recipe, str) and recipe in PRESETS:
        recipe = Recipe.preset(recipe)
    elif isinstance(recipe, str | os.PathLike) and Path(recipe).expanduser().is_file():
        recipe = Recipe.load(recipe)
    if not isinstance(recipe, Recipe):
        raise ValueError(
            f"{str(recipe)!r} is neither a preset ({', '.join(PRESETS)}) nor a saved recipe."
        )
    return recipe.replace(**changes)


def word_list(name: str, words: Any) -> tuple[str, ...]:
    """Words or phrases in a fixed order. One string is one entry."""
    if isinstance(words, str) and _FILE_NAME.search(words):
        raise _bad(
            name, "a list of words (read a file's with Path(name).read_text().split())", words
        )
    words = [words] if isinstance(words, str) else words
    listed = isinstance(words, Iterable) and not isinstance(words, Mapping)
    entries = list(words) if listed else [None]
    if not all(isinstance(entry, str) for entry in entries):
        raise _bad(name, "a list of strings", words)
    return tuple(sorted({str(entry).strip() for entry in entries} - {""}))


def _stop_words(value: Any) -> str | tuple[str, ...] | None:
    if isinstance(value, str) and value not in ("default", "smart"):
        raise _bad("stop_words", "'default', 'smart', None or a list of words", value)
    return value if value is None or isinstance(value, str) else word_list("stop_words", value)


def _number(name: str, value: Any, least: float) -> float:
    """A number of the type of ``least``."""
    usable = isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)
    if not usable or value < least or type(least)(value) != value:
        kind = "a whole number" if isinstance(least, int) else "a number"
        raise _bad(name, f"{kind} of {least:g} or more", value)
    return type(least)(value)


def _step(step: Any) -> Step:
    return step if isinstance(step, Select | Keep | Drop) else Select.of(step)


def _bad(name: str, allowed: str, value: Any) -> ValueError:
    return ValueError(f"{name} must be {allowed}, not {value!r}.")
