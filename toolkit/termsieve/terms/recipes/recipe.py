"""Everything that decides which terms a collection gives."""

import math
import os
from collections.abc import Hashable
from dataclasses import dataclass, fields, replace
from difflib import get_close_matches
from numbers import Real
from pathlib import Path
from typing import Any, Self

from pandas.api.types import is_list_like

from termsieve.arguments import bad_argument, checked
from termsieve.language.codes import language_code
from termsieve.language.stemmers import STEMMERS
from termsieve.saving import PathLike
from termsieve.selection.scaling import least_count, least_llr
from termsieve.selection.weights import SCHEMES
from termsieve.terms.recipes import files
from termsieve.terms.recipes.steps import Drop, Keep, Merge, Select, Step
from termsieve.terms.recipes.word_lists import word_list
from termsieve.tokens.fates import SKIPPABLE
from termsieve.tokens.settings import TokenSettings
from termsieve.words.characters import WORD_RULES

PRESETS = ("default", "stems", "nogueira", "gaigole")
_CHOICES: dict[str, tuple[Any, ...]] = {
    "words": tuple(WORD_RULES),
    "accents": ("telling", "after", "before", "keep"),
    "stemmer": (*STEMMERS, None),
    "phrases": ("whole", "bridged"),
    "longest_phrase": (2, 3, 4, 5, 6),
    "naming": ("spelling", "form"),
    "weighting": SCHEMES,
    **dict.fromkeys(("acronyms", "negation", "bigrams", "above_chance"), (True, False)),
}
_STEMS = {
    "words": "words",
    "accents": "after",
    "stemmer": "snowball",
    "acronyms": False,
    "skip": (),
    "phrases": "bridged",
    "longest_phrase": 2,
    "negation": False,
    "naming": "form",
}


@dataclass(frozen=True, repr=False)
class Recipe(TokenSettings):
    """Frozen settings, and the choices made since. The defaults are given first.

    - ``language``: None detects each document's. A code or name, such as "pt", is that of all.
    - ``words``: "technical" keeps IL-6, R&D, C++ and addresses whole. "words" are letters and
      digits, "letters" are runs of letters, and "stripped" deletes punctuation and digits first.
    - ``acronyms``: whether WHO differs from "who". It needs technical words.
    - ``skip``: what gives no terms, of "addresses" (which needs technical words), "copyright",
      "quotes", "references" and "signatures".
    - ``stop_words``: "default", "smart", a list, or None. ``add_stop_words`` takes words and
      phrases, and ``remove_stop_words`` words.
    - ``stemmer``: "lemmas" joins only the forms of one word. Others are "snowball", "porter",
      "nltk_porter", "lancaster" and None. ``separate`` lists spellings to join to no other.
    - ``accents``: "telling" keeps those that tell two words apart. "after" and "before" fold all,
      after or before stemming, and "keep" folds none.
    - ``protect``: words and phrases that are one term, whatever the other rules say.
    - ``bigrams``: whether there are phrases. ``phrases``: "whole" ones show every word and have up
      to ``longest_phrase``; "bridged" ones are pairs that span stop words.
    - ``negation``: whether "not helpful" is a term. It needs whole phrases.
    - ``min_llr``, ``min_bigram_count``, ``above_chance``: the test that a phrase must pass.
    - ``naming``: a term is named by its commonest "spelling", or by its "form", such as a stem.
    - ``weighting``: "count", "binary", "tfidf" or "sublinear_tfidf".
    - ``selections``: the selectors and hand edits, in order.

    >>> Recipe(language="Portuguese", protect=["vitamina D"])
    Recipe(language='pt', protect=('vitamina D',))
    """

    min_llr: float | None = 3.84
    min_bigram_count: int = 2
    above_chance: bool = True
    weighting: str = "count"
    selections: tuple[Step, ...] = ()

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            value = getattr(self, name)
            if not isinstance(value, Hashable) or value not in choices:
                raise bad_argument(name, f"one of {', '.join(map(repr, choices))}", value)
        lists = "add_stop_words", "remove_stop_words", "protect", "separate"
        settled = {name: word_list(name, getattr(self, name)) for name in lists} | {
            "language": None if self.language is None else language_code(self.language),
            "stop_words": _stop_words(self.stop_words),
            "skip": word_list("skip", self.skip if is_list_like(self.skip) else self.skip or ()),
            "longest_phrase": int(self.longest_phrase),
            "min_llr": None if self.min_llr is None else _number("min_llr", self.min_llr, 0.0),
            "min_bigram_count": _number("min_bigram_count", self.min_bigram_count, 1),
            "selections": tuple(
                s if isinstance(s, Step) else Select.of(s) for s in self.selections
            ),
        }
        for name, value in settled.items():
            object.__setattr__(self, name, value)
        if not set(self.skip) <= SKIPPABLE.keys():
            raise bad_argument("skip", f"a list of any of {', '.join(SKIPPABLE)}", self.skip)

    @classmethod
    @checked
    def preset(cls, name: str) -> Self:
        """The recipe of this ``name``: "default", "stems", "nogueira" or "gaigole".

        The last two are the papers' own steps, faults included. "stems" is their method on clean
        words: Snowball's stems, and bigrams that bridge stop words.
        """
        if name not in PRESETS:
            raise bad_argument("preset", f"one of {', '.join(PRESETS)}", name)
        if name in ("default", "stems"):
            return cls().replace(**_STEMS if name == "stems" else {})
        papers = cls.preset("stems").replace(accents="before", stop_words="smart", stemmer="porter")
        if name == "nogueira":
            return papers.replace(words="stripped", min_bigram_count=1, above_chance=False)
        from termsieve.selection.cutoffs import MinDF, NonzeroIDF  # scikit-learn is slow to import

        selections = [MinDF(2), NonzeroIDF()]
        return papers.replace(
            words="letters", bigrams=False, weighting="tfidf", selections=selections
        )

    def replace(self, **changes: Any) -> Self:
        """A recipe with these ``changes`` to its settings."""
        names = [field.name for field in fields(self)]
        for name in changes.keys() - names:
            hints = get_close_matches(name, names, 1) or names
            raise ValueError(f"Unknown setting {name!r}. Did you mean {', '.join(hints)}?")
        return replace(self, **changes)

    @property
    def edited(self) -> tuple[str, ...]:
        """The terms that its hand edits name."""
        names = [step.names for step in self.selections if isinstance(step, Keep | Drop)]
        groups = (step.groups for step in self.selections if isinstance(step, Merge))
        names += [(name, *members) for own in groups for name, members in own]
        return tuple(name for own in names for name in own)

    def in_share(self, share: float) -> Self:
        """With the phrase test that this one comes to in a ``share`` of the documents."""
        if share == 1:
            return self
        count = least_count(self.min_bigram_count, share)
        return replace(self, min_llr=least_llr(self.min_llr, share), min_bigram_count=count)

    @checked
    def save(self, path: PathLike) -> None:
        """Write the recipe to ``path``, as TOML."""
        files.write(self.to_table(), path)

    @classmethod
    @checked
    def load(cls, path: PathLike) -> Self:
        """Read the recipe saved at ``path``. That runs no code."""
        try:
            return cls.from_table(*files.read(path))
        except ValueError as error:
            raise ValueError(f"Cannot read the recipe {path}: {error}") from None

    def to_table(self) -> dict[str, Any]:
        """Every setting as plain data, so that a later change of a default cannot alter it."""
        return files.plain({field.name: getattr(self, field.name) for field in fields(self)})

    @classmethod
    def from_table(cls, table: dict[str, Any], version: int) -> Self:
        """The reverse of `to_table`, for a ``table`` of this format ``version``."""
        base = cls.preset("stems" if version == 1 else "default")  # for what it does not state
        return base.replace(**files.settings_from(table))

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


def _stop_words(value: Any) -> str | tuple[str, ...] | None:
    if isinstance(value, str) and value not in ("default", "smart"):
        raise bad_argument("stop_words", "'default', 'smart', None or a list of words", value)
    return value if value is None or isinstance(value, str) else word_list("stop_words", value)


def _number(name: str, value: Any, least: float) -> float:
    """A number of the type of ``least``."""
    usable = isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)
    if not usable or value < least or type(least)(value) != value:
        kind = "a whole number" if isinstance(least, int) else "a number"
        raise bad_argument(name, f"{kind} of {least:g} or more", value)
    return type(least)(value)
