"""How many terms each step left."""

import numpy as np
import pandas as pd

from termsieve.arrays import Integers, distinct
from termsieve.terms.columns.sieve import Sieve, Stage
from termsieve.terms.recipes.recipe import Recipe
from termsieve.tokens.fates import Fate
from termsieve.tokens.tokens import Tokens

_REMOVALS = {
    "references": [Fate.REFERENCE],
    "copyright lines": [Fate.COPYRIGHT],
    "quoted replies": [Fate.QUOTE],
    "signatures": [Fate.SIGNATURE],
    "addresses": [Fate.ADDRESS],
    "overlong words": [Fate.TOO_LONG],
    "numbers": [Fate.NUMBER],
    "stop words": [Fate.STOP_WORD, Fate.STOP_PHRASE],
    "negations": [Fate.NEGATION],
    "single letters": [Fate.TOO_SHORT],
}


def describe(stage: Stage, recipe: Recipe) -> str:
    if stage.step:
        return stage.step.description
    return "phrase test" if recipe.phrases == "whole" else "bigram test"


def steps_table(sieve: Sieve, recipe: Recipe, phrases: Integers) -> pd.DataFrame:
    """A recipe that does more than the papers' starts with a row for each kind of word removed."""
    candidates = sieve.glossary.candidates
    proposed = candidates.is_word.copy()
    proposed[[*candidates.protected]] = proposed[phrases] = True
    is_detailed = recipe.words == "technical" or bool(recipe.skip)
    first = "word forms and phrases" if is_detailed else "stop words and stems"
    left: list[tuple[str, Integers]] = [(first, np.flatnonzero(proposed & (sieve.totals > 0)))]
    left += [(describe(stage, recipe), stage.columns) for stage in sieve.stages]
    if not recipe.bigrams:  # there was no test
        left[:2] = [(first, left[1][1])]
    rows = [(step, candidates.keys.is_single[own].sum(), len(own), 0) for step, own in left]
    rows = _removals(sieve.glossary.tokens) + rows if is_detailed else rows
    table = pd.DataFrame(rows, columns=["after", "unigrams", "terms", "words removed"])
    table.insert(2, "bigrams", table["terms"] - table["unigrams"])
    return table.set_index("after").iloc[:, : 3 + is_detailed]


def _removals(tokens: Tokens) -> list[tuple[str, int, int, int]]:
    census = tokens.census
    words = distinct(tokens.cases.lower)[1].take(census["word"])
    stays = np.ones(len(census), dtype=bool)
    rows = []
    for reason, fates in {"cutting into words": [], **_REMOVALS}.items():
        removed = census["fate"].isin(fates).to_numpy()
        stays &= ~removed
        if removed.any() or not fates:
            left = int(np.count_nonzero(np.bincount(words[stays])))
            rows.append((reason, left, left, int(census["uses"][removed].sum())))
    return rows
