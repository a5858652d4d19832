"""A choice of phrases: the thresholds of their test, and hand edits."""

import numpy as np

from termsieve.saving import PathLike
from termsieve.selection.ranks import rank
from termsieve.terms.previews import Listing, followed
from termsieve.terms.recipes.recipe import Recipe
from termsieve.terms.recipes.steps import Step
from termsieve.terms.terms import Terms
from termsieve.widgets.model.choice import Choice, Cutoff, after_last_selection
from termsieve.widgets.model.edits import steps_of
from termsieve.widgets.model.numbers import read_count, read_number

_FAILURES = {
    "count": "below the minimum count",
    "fragment": "only part of a longer phrase",
    "llr": "log-likelihood too low",
    "chance": "no commoner than chance",
}


class PhraseChoice(Choice):
    """Any selections that made the terms are repeated after each move, which is slower."""

    things, score = "bigrams", "llr"

    def __init__(self, terms: Terms, file: PathLike | None = None) -> None:
        super().__init__(terms, file)
        self._scores = terms.bigram_scores
        if not len(self._scores.candidates):
            raise ValueError(
                "There are no bigrams to tune: no two words stand together, or bigrams=False."
            )
        self.ranking, self._most_uses = rank(self._scores.llr), int(self._scores.count.max())
        saved = (self.file and self.file.saved) or terms.recipe
        self.min_llr, self.min_count = saved.min_llr, saved.min_bigram_count
        steps: list[Step] = [s for s in saved.selections if s not in terms.recipe.selections]
        # A drop of all that hold a word depends on which phrases pass.
        held = (n for n, step in enumerate(steps, 1) if getattr(step, "holding", ()))
        end = max([after_last_selection(steps), *held])
        self._open(steps[:end], steps[end:])

    @property
    def recipe(self) -> Recipe:
        return self._test.replace(selections=(*self._test.selections, *steps_of(self.edits)))

    @property
    def selection(self) -> Terms:
        tested = self.terms.choose_bigrams(self.min_llr, self.min_count)
        return followed(tested, steps_of(self.edits))

    @property
    def rule(self) -> str:
        test = "no test" if self.min_llr is None else f"a log-likelihood above {self.min_llr:g}"
        repeated = ", and the earlier selections" * bool(self.terms.recipe.selections)
        return f"{test} and a count of at least {self.min_count:,}{repeated}"

    def _figures(self) -> list[tuple[str, str]]:
        kept = np.count_nonzero(self.stays & self.listing.is_phrase)
        return [(f"{kept:,}", f"of {len(self.chosen):,} bigrams")]

    def reason(self, row: int) -> str:
        failures = self._scores.take(np.array([row])).failures(self._test)
        passed = "passes the test" if self.chosen[row] else "left out by a later step"
        return next((_FAILURES[part] for part, failed in failures.items() if failed[0]), passed)

    @property
    def cutoffs(self) -> dict[str, Cutoff]:
        values, is_off = self.ranking.values, self.min_llr is None
        before = len(values) - (
            0 if is_off else int(values[::-1].searchsorted(self.min_llr or 0, "right"))
        )
        unit = "no test" if is_off else "to be exceeded"
        return {
            "threshold": Cutoff("log-likelihood", self.min_llr, values[0], unit, 2, before),
            "count": Cutoff("minimum count", self.min_count, self._most_uses, "occurrences"),
        }

    def set(self, min_llr: float | None, min_count: int) -> None:
        self._fit(min_llr, min_count)
        self._changed()

    def move(self, cutoff: str, value: float) -> None:
        if cutoff == "threshold":
            self.set(value, self.min_count)
        else:
            self.set(self.min_llr, max(int(value), 1))

    def enter(self, cutoff: str, text: str) -> None:
        """An empty threshold is no test."""
        if cutoff == "threshold" and text.strip().lower() in ("", "none"):
            self.set(None, self.min_count)
        else:
            self.move(
                cutoff, float(read_number(text) if cutoff == "threshold" else read_count(text))
            )

    def drag(self, cutoff: str, rank: int) -> None:
        self.move(cutoff, round(float(self.ranking.values[rank]), 2))

    def _survey(self) -> None:
        self.listing = Listing(self.terms, self._scores.candidates)
        self.is_quick = not self.terms.recipe.selections
        self._fit(self.min_llr, self.min_count)

    def _fit(self, min_llr: float | None, min_count: int) -> None:
        test = self.terms.recipe.replace(min_llr=min_llr, min_bigram_count=min_count)
        rows = len(self._scores.candidates)
        self.chosen = (
            self._scores.chosen(test) if self.is_quick else self.listing.chosen_under(test, rows)
        )
        self._test, self.min_llr, self.min_count = test, test.min_llr, test.min_bigram_count
