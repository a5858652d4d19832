"""Why a word is in or out."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa

from termsieve.arrays import TEXT, look_up
from termsieve.terms.lexicon import stems_of
from termsieve.terms.lookup import candidates_for, names_in, one_term
from termsieve.terms.phrases import parse_phrases
from termsieve.terms.steps import Keep, Select
from termsieve.terms.terms import Terms, describe, require_terms
from termsieve.words.characters import fold_word

Steps = Iterator[tuple[str, str]]


@dataclass(frozen=True, repr=False)
class Explanation:
    word: str
    term: str | None  # None if the word is no candidate
    kept: bool
    steps: tuple[tuple[str, str], ...]  # each step's name, and what it did

    def __repr__(self) -> str:
        lines = [f"  {step}: {outcome}" for step, outcome in self.steps]
        return "\n".join([f"“{self.word}” is {'in' if self.kept else 'out'}.", *lines])


def explain(terms: Terms, word: str) -> Explanation:
    """The fate of a word, a phrase or a term, step by step.

    >>> from termsieve import MinDF, generate_terms
    >>> explain(generate_terms(["Soils crack.", "Wet soil"]).select(MinDF(2)), "cracks")
    “cracks” is out.
      stem: “cracks” becomes “crack”
      count: 1 use in the documents, most often as “crack”
      MinDF(documents=2): out, as its document frequency is 1, below the lower cutoff of 2
    """
    require_terms(terms)
    if not isinstance(word, str):
        raise TypeError(f"Expected one word or phrase as a string, not {type(word).__name__}.")
    source = terms.sieve.source
    [candidate] = candidates_for(source, terms.recipe, (word,))
    if candidate < 0:
        return Explanation(word, None, False, tuple(_why_no_term(terms, word)))
    [name] = source.names(np.array([candidate]))
    steps = (*_reading(terms, word, name, candidate), *_choices(terms, name, candidate))
    return Explanation(word, name, bool(candidate in terms.sieve.columns), steps)


def _why_no_term(terms: Terms, text: str) -> Steps:
    recipe, rules = terms.recipe, terms.sieve.source.reader.stream.rules
    [phrase] = parse_phrases((text,), rules)
    words = phrase.parts[::2]
    if not words:
        yield "words", "it holds no word"
        return
    readings = {code: names_in(code, (*words, text), recipe) for code in terms.languages}
    # The language that leaves the least of it is the one that the user has in mind.
    language = min(readings, key=lambda code: len(readings[code][-1]))
    *by_word, whole = readings[language]
    for word, names in zip(words, by_word, strict=True):
        plain = pa.array([fold_word(word) if recipe.accents == "before" else word], TEXT)
        if names:
            yield "stem", f"“{word}” becomes “{names[0]}”"
        elif not any(map(str.isalpha, stems_of(plain, recipe, language)[0].as_py())):
            yield "words", f"“{word}” is a number; protect=[{word!r}] would keep it"
        elif len(word) < rules.shortest:
            yield "words", f"“{word}” is a single letter; protect=[{word!r}] would keep it"
        else:
            yield "stop list", f"“{word}” is a stop word; protect=[{word!r}] would keep it"
    if one_term(whole) and sum(map(bool, by_word)) <= 2:
        yield "count", f"“{whole[0]}” does not occur in the documents"
    elif whole and not recipe.bigrams:
        yield "bigrams", f"the recipe makes none; protect=[{text!r}] would make this one term"
    elif whole:
        yield (
            "bigrams",
            f"a bigram is two adjacent stems; protect=[{text!r}] would make it one term",
        )


def _reading(terms: Terms, word: str, name: str, candidate: int) -> Steps:
    source = terms.sieve.source
    if candidate in source.protected:
        yield "protected", f"“{name}” is not stopped, stemmed or tested"
    else:
        yield "stem", f"“{word}” becomes “{name}”" if word != name else f"the term is “{name}”"
    uses, [spelling] = terms.sieve.totals[candidate], source.spellings(np.array([candidate]))
    yield (
        "count",
        f"{uses:,} use{'s' * bool(uses != 1)} in the documents, most often as “{spelling}”",
    )


def _choices(terms: Terms, name: str, candidate: int) -> Steps:
    if (
        " " in name
        and terms.sieve.totals[candidate]
        and candidate not in terms.sieve.source.protected
    ):
        yield "bigram test", _bigram_verdict(terms, candidate)
    for before, stage in pairwise(terms.sieve.stages):
        [column] = look_up(np.array([candidate]), before.columns)
        if not isinstance(stage.step, Select):
            if stage.step and name in stage.step.names:
                yield describe(stage.step), "in" if isinstance(stage.step, Keep) else "out"
        elif column >= 0:
            outcome = selector_outcome(stage.selector, column)
            if outcome.startswith("out") and candidate in stage.columns:
                outcome += "; but it was kept by hand"
            yield describe(stage.step), outcome


def selector_outcome(selector: Any, column: int) -> str:
    outcome = "in" if selector.get_support()[column] else "out"
    return f"{outcome}, as {selector.verdict(column)}" if hasattr(selector, "verdict") else outcome


def _bigram_verdict(terms: Terms, candidate: int) -> str:
    recipe, scores = terms.recipe, terms.bigram_scores
    place = np.searchsorted(scores.candidates, candidate)
    count, llr = scores.count[place], scores.llr[place]
    failures = []
    if count < recipe.min_bigram_count:
        failures.append(f"its count, {count}, is below the minimum of {recipe.min_bigram_count}")
    if recipe.min_llr is not None and llr <= recipe.min_llr:
        failures.append(f"its log-likelihood, {llr:.2f}, is not above {recipe.min_llr:g}")
    if recipe.min_llr is not None and recipe.above_chance and not scores.above_chance[place]:
        failures.append("its words meet no more often than chance")
    if failures:
        return f"out, as {' and '.join(failures)}"
    return f"in, with a log-likelihood of {llr:.2f}"
