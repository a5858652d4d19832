"""Why a word is in or out, read from what each step recorded."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from termsieve.arguments import checked
from termsieve.arrays import as_list
from termsieve.counting.keys import NONE
from termsieve.counting.phrase_test import score_phrases
from termsieve.messages import counted
from termsieve.terms.accounts import describe
from termsieve.terms.columns.glossary import runs_of_forms
from termsieve.terms.columns.sieve import Sieve
from termsieve.terms.edits import resolving
from termsieve.terms.recipes.recipe import Recipe
from termsieve.terms.recipes.steps import Drop, Merge
from termsieve.terms.terms import Terms, sieve_of
from termsieve.tokens.fates import PASSAGES, Fate

if TYPE_CHECKING:
    from termsieve.selection.base import Selector

Steps = Iterator[tuple[str, str]]

_REASONS = {
    Fate.REFERENCE: ("references", "is in a list of references"),
    Fate.COPYRIGHT: ("copyright", "is in a copyright line"),
    Fate.QUOTE: ("quotes", "is in a quoted reply"),
    Fate.SIGNATURE: ("signatures", "is in a signature"),
    Fate.ADDRESS: ("addresses", "is an address"),
    Fate.TOO_LONG: ("words", "is too long to be a word"),
    Fate.NUMBER: ("words", "is a number"),
    Fate.TOO_SHORT: ("words", "is a single letter"),
    Fate.NEGATION: ("stop list", "is a stop word, but as a negation it starts phrases"),
    Fate.STOP_WORD: ("stop list", "is a stop word"),
    Fate.STOP_PHRASE: ("stop list", "is in a phrase that the recipe lists among its stop words"),
    Fate.PROTECTED: ("protected", "is in a protected phrase, which is counted instead"),
}


@dataclass(frozen=True, repr=False)
class Explanation:
    word: str
    term: str | None  # None if the word is no candidate
    kept: bool
    steps: tuple[tuple[str, str], ...]  # each step's name, and what it did

    def __repr__(self) -> str:
        lines = [f"  {step}: {outcome}" for step, outcome in self.steps]
        return "\n".join([f"“{self.word}” is {'in' if self.kept else 'out'}.", *lines])


@checked
def explain(terms: Terms, word: str) -> Explanation:
    """The fate of a ``word``, a phrase or a term's name in ``terms``, step by step.

    >>> from termsieve import MinDF, generate_terms
    >>> explain(generate_terms(["Soils crack.", "Wet soil"]).select(MinDF(2)), "cracks")
    “cracks” is out.
      form: “cracks” becomes “crack”
      count: 1 use in the documents, most often as “crack”
      MinDF(documents=2): out, as its document frequency is 1, below the lower cutoff of 2
    """
    sieve = sieve_of(terms)
    if not isinstance(word, str):
        raise TypeError(f"Expected one word or phrase as a string, not {type(word).__name__}.")
    [column], [fates] = resolving.meant(sieve, (word,)), sieve.glossary.fates((word,))
    if column == NONE:
        steps = _removals(word, fates) if len(fates) else _why_no_term(sieve, terms.recipe, word)
        return Explanation(word, None, False, tuple(steps))
    [name] = as_list(sieve.names_of(np.array([column])))
    if column in sieve.glossary.candidates.protected:
        fates = fates.drop(Fate.PROTECTED, errors="ignore")
    steps = _reading(sieve, terms.recipe, word, name, column)
    lines = (*steps, *_removals(word, fates), *_choices(sieve, terms.recipe, column))
    return Explanation(word, name, bool(column in sieve.columns), lines)


def _removals(word: str, fates: pd.Series) -> Steps:
    """What the record says of the uses of a word that were not counted."""
    shown = word if word.isupper() else word.lower()
    for fate, uses in fates.drop(Fate.KEPT, errors="ignore").sort_values(ascending=False).items():
        share = f"{uses:,} of its {fates.sum():,} uses" if len(fates) > 1 else _uses(uses)
        yield _removal(shown, fate, f" ({share})")
    if len(fates) and fates.index.isin(PASSAGES).all():
        yield "skip", "skip=[] would read those passages too"


def _removal(word: str, fate: Fate, share: str = "", advise: bool = True) -> tuple[str, str]:
    step, reason = _REASONS[fate]
    advise &= fate in (Fate.NUMBER, Fate.TOO_SHORT, Fate.STOP_WORD)
    return step, f"“{word}” {reason}{share}{f'; protect=[{word!r}] would keep it' * advise}"


def _why_no_term(sieve: Sieve, recipe: Recipe, text: str) -> Steps:
    """For a phrase, or a word that the documents lack: how it would be read."""
    # The language that leaves the least of it is the one that the user has in mind.
    typed = min(sieve.glossary.typed((text,)), key=lambda own: own.fates.get("kept", 0))
    words, codes = (
        as_list(typed.identities.take(typed.stream.word_numbers(0))),
        typed.record(0).codes,
    )
    if not words:
        yield "words", "it holds no word"
    elif (codes == -Fate.STOP_PHRASE).all():
        yield "stop list", f"“{text}” is a phrase that the recipe lists among its stop words"
        return
    forms, [run] = as_list(typed.lexicon.forms), runs_of_forms(typed)
    for word, code in zip(words, codes.tolist(), strict=True):
        if code < 0 and not (code == -Fate.PROTECTED and run):
            yield _removal(word, Fate(-code), advise=len(words) == 1)
        elif code >= 0 and recipe.naming == "form":
            yield "stem", f"“{word}” becomes “{forms[code]}”"
    if not ((codes >= 0) | (codes == -Fate.PROTECTED)).any():
        return
    advice = f"protect=[{text!r}] would make this one term"
    if 0 < len(run) <= recipe.longest or (codes == -Fate.PROTECTED).all():
        name = " ".join(run) if sieve.glossary.names_are_keys else text
        yield "count", f"“{name}” does not occur in the text that is counted"
    elif not recipe.bigrams:
        yield "bigrams", f"the recipe makes none; {advice}"
    elif recipe.phrases == "bridged":
        yield "bigrams", f"a bigram is two adjacent stems; {advice}"
    else:
        rule = f"a phrase has up to {recipe.longest} words, and no stop word but a linking one"
        yield "phrases", f"{rule}; {advice}"


def _reading(sieve: Sieve, recipe: Recipe, word: str, name: str, column: int) -> Steps:
    if column in sieve.glossary.candidates.protected:
        yield "protected", f"“{name}” is not stopped, stemmed or tested"
    else:
        step = "form" if recipe.naming == "spelling" else "stem"
        yield step, f"“{word}” becomes “{name}”" if word != name else f"the term is “{name}”"
    columns = np.array([column])
    uses, [spelling] = sieve.totals[column], as_list(sieve.glossary.speller.commonest(columns))
    if column in sieve.merges.names:
        counts = sieve.counts_of(columns)
        uses = (counts if sieve.deciding is None else counts[sieve.deciding]).sum()
    yield "count", f"{_uses(uses)} in the documents, most often as “{spelling}”"


def _choices(sieve: Sieve, recipe: Recipe, column: int) -> Steps:
    candidates = sieve.glossary.candidates
    is_phrase = not (candidates.is_word[column] or column in candidates.protected)
    if is_phrase and sieve.totals[column] and column not in sieve.merges.names:
        yield describe(sieve.stages[0], recipe), _phrase_verdict(sieve, recipe, column)
    for before, stage in pairwise(sieve.stages):
        if column in sieve.merges.names and column not in stage.merges.names:
            continue  # it was not yet this term
        if stage.selector and len(place := np.flatnonzero(before.columns == column)):
            yield (
                describe(stage, recipe),
                outcome(stage.selector, place[0], column in stage.columns),
            )
        elif isinstance(stage.step, Merge) and column in stage.named:
            members = sieve.glossary.speller.commonest(stage.merges.members(np.array([column]))[0])
            yield describe(stage, recipe), f"in, for “{'”, “'.join(as_list(members))}”"
        elif column in stage.named:
            yield describe(stage, recipe), "out" if isinstance(stage.step, Drop) else "in"


def outcome(selector: "Selector", place: int, stays: bool) -> str:
    """What a fitted selector made of a column, which ``stays`` or not."""
    chosen = selector.support_[place]
    overruled = "; but it was kept by hand" * (stays and not chosen)
    return f"{'in' if chosen else 'out'}, as {selector.verdict(place)}{overruled}"


def _phrase_verdict(sieve: Sieve, recipe: Recipe, column: int) -> str:
    count = int(sieve.totals[column])
    scores = score_phrases(sieve.glossary.candidates, sieve.totals, sieve.deciding, count)
    own = scores.take(scores.candidates == column)
    if not len(own.candidates):
        return "out, as it starts or ends on a linking word, or inside a hyphenated compound"
    reasons = {
        "count": f"its count, {count}, is below the minimum of {recipe.min_bigram_count}",
        "fragment": "it hardly occurs outside a longer phrase or compound",
        "llr": f"its log-likelihood, {own.llr[0]:.2f}, is not above {recipe.min_llr or 0:g}",
        "chance": "its words meet no more often than chance",
    }
    if failures := [reasons[part] for part, failed in own.failures(recipe).items() if failed[0]]:
        return f"out, as {' and '.join(failures)}"
    if own.is_one_word[0]:
        return "in, as a word with a negation or a label needs only the minimum count"
    return f"in, with a log-likelihood of {own.llr[0]:.2f}"


def _uses(count: int) -> str:
    return counted(count, "use")
