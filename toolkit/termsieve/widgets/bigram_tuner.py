"""The tuner for the test that phrases face."""

from termsieve.arguments import checked
from termsieve.saving import PathLike
from termsieve.terms.terms import Terms
from termsieve.widgets.model.phrase_choice import PhraseChoice
from termsieve.widgets.workbench import Workbench


@checked
def tune_bigrams(terms: Terms, *, file: PathLike | None = None) -> "BigramTuner":
    """Sliders for the test that the phrases of ``terms`` face, and a table of the candidates.

    ``file`` is a recipe that remembers the choice, as in `tune`.
    """
    return BigramTuner(PhraseChoice(terms, file))


class BigramTuner(Workbench):
    """Set ``min_llr`` and ``min_count`` by hand or from code."""

    _choice: PhraseChoice

    @property
    def min_llr(self) -> float | None:
        """The log-likelihood that a phrase must exceed. None is no test."""
        return self._choice.min_llr

    @min_llr.setter
    def min_llr(self, min_llr: float | None) -> None:
        self._choice.set(min_llr, self.min_count)

    @property
    def min_count(self) -> int:
        """How often a phrase must occur."""
        return self._choice.min_count

    @min_count.setter
    def min_count(self, min_count: int) -> None:
        self._choice.set(self.min_llr, min_count)
