"""A choice of terms: a method, its cutoffs, and hand edits."""

import math
import re
from typing import Any, NamedTuple

import numpy as np

from termsieve.saving import PathLike
from termsieve.selection.cutoffs import LuhnDF, LuhnTF, MinDF
from termsieve.selection.ranking import TopTerms
from termsieve.selection.ranks import rank
from termsieve.terms.previews import Listing, Preview, followed
from termsieve.terms.recipes.recipe import Recipe
from termsieve.terms.recipes.steps import Keep, Select, Step
from termsieve.terms.terms import Terms
from termsieve.widgets.model.choice import Choice, Cutoff, after_last_selection
from termsieve.widgets.model.edits import Edits, edits_of, steps_of
from termsieve.widgets.model.methods import BANDS, LABELS, METHODS, OWN, as_select, band, method_of
from termsieve.widgets.model.numbers import read_count


class State(NamedTuple):
    earlier: tuple[Step, ...]
    select: Select
    edits: Edits


class TermChoice(Choice):
    """In a recipe, it is the last selection and the hand edits after it."""

    def __init__(self, terms: Terms, method: Any = "luhn_tf", file: PathLike | None = None) -> None:
        super().__init__(terms, file)
        self._documents = terms.counts.shape[0]
        self._own: Select | None = None
        self._selects: dict[str, Select] = {}  # where each method was left
        self._k: int | None = None  # the last size, with which another ranking starts
        select = as_select(method)
        if self.file:
            terms.recipe.replace(selections=[select]).to_table()  # a recipe can hold no code
        earlier: tuple[Step, ...] = ()
        later: tuple[Step, ...] = ()
        if self.file and self.file.saved:
            earlier, select, later = _parts(self.file.saved.selections)
            if terms.recipe.selections and terms.recipe.selections == self.file.saved.selections:
                self._start = terms.reset()  # they were generated from this very file
        elif isinstance(method, str):
            select = self._pinned(select)
        self._select, self.method = select, method_of(select)
        self._own = select if self.method == OWN else None
        if self.file or not isinstance(method, str):
            self._selects[self.method] = select
        self._open(earlier, later)

    @property
    def labels(self) -> dict[str, str]:
        """The methods on offer."""
        own = {OWN: f"Your own: {self._own!r}"} if self._own else {}
        return {name: LABELS[name] for name in METHODS} | own

    @property
    def steps(self) -> tuple[Step, ...]:
        """No step may leave nothing. If the cutoffs would, a term that is in by hand goes first."""
        edits = steps_of(self.edits)
        return (*(() if self.chosen.any() else _first_held(edits)), self._select, *edits)

    @property
    def state(self) -> State:
        return State(self.earlier, self._select, self.edits)

    def restore(self, state: State) -> None:
        """Go back to an earlier ``state``. `undo` brings back the edits that this replaces."""
        if (before := (self.earlier, self.edits)) != (state.earlier, state.edits):
            self._apply(state.earlier, state.edits)
            self._history.append(before)
        self._selects[method_of(state.select)] = state.select
        self._fit(state.select, rank_again=True)
        self._changed()

    @property
    def recipe(self) -> Recipe:
        return self.terms.recipe.replace(selections=(*self.terms.recipe.selections, *self.steps))

    @property
    def selection(self) -> Terms:
        return followed(self.terms, self.steps)

    @property
    def rule(self) -> str:
        if isinstance(self._selector, TopTerms):
            return f"the top {self.k:,} by {self.score.replace('_', ' ')}"
        if self.method not in BANDS:
            return repr(self._select)
        (low, high), name = self.bounds, self._select.kind.__name__
        return f"{name}, {low:,} to {high:,} {'occurrences' if self.score == 'tf' else 'documents'}"

    @property
    def preview(self) -> Preview:
        return self.listing.preview(self.stays)

    def _figures(self) -> list[tuple[str, str]]:
        preview = self.preview
        return [
            (f"{preview.terms:,}", f"of {len(self.terms):,} terms"),
            (f"{preview.coverage:.1%}", "of all occurrences"),
            (f"{preview.empty_documents:,}", "documents left empty"),
        ]

    def reason(self, row: int) -> str:
        verdict = str(self._selector.verdict(row))
        if self._select.kind is TopTerms or self.method in BANDS:  # the numbers are on show
            return re.sub(r"^.*, |(?<=cutoff) .*|(?<=cutoffs) .*", "", verdict)
        return verdict

    @property
    def bounds(self) -> tuple[int, int]:
        """The method's band of counts. A ranking has none, and gives Luhn's."""
        luhn = self._selects.get("luhn_tf", as_select("luhn_tf"))
        fitted = self._selector if self.method in BANDS else self._fitted(luhn)
        return max(fitted.low_, 1), fitted.high_

    @property
    def k(self) -> int:
        return self._k or int(self.chosen.sum())

    @property
    def cutoffs(self) -> dict[str, Cutoff]:
        if isinstance(self._selector, TopTerms):
            size = len(self.terms)
            return {"size": Cutoff("terms to keep", self.k, size, f"of {size:,}", rank=self.k)}
        if self.method not in BANDS:
            return {}

        def cutoff(label: str, value: int, before: Any) -> Cutoff:
            share = f"documents ({value / self._documents:.1%})"
            unit = "occurrences" if self.method == "luhn_tf" else share
            return Cutoff(
                label, value, self.ranking.values[0], unit, rank=int(np.count_nonzero(before))
            )

        low, high = self.bounds
        lower = {"lower": cutoff("lower cutoff", low, self.ranking.values >= low)}
        upper = {"upper": cutoff("upper cutoff", high, self.ranking.values > high)}
        return lower if self.method == "min_df" else upper | lower

    def use(self, method: str) -> None:
        """Change to a ``method``, as it was left. A ranking that was never moved keeps the size."""
        suggestion = self._suggestion(method)
        select = self._selects.get(method_of(suggestion))
        if select is None:
            is_sized = suggestion.kind is TopTerms and self._k
            select = _sized(suggestion, self.k) if is_sized else self._pinned(suggestion)
        self._fit(select, rank_again=True)
        self._changed()

    def suggest(self) -> None:
        """Go back to the method's suggestion."""
        self._set(self._pinned(self._suggestion(self.method)))

    def set_bounds(self, low: Any, high: Any) -> None:
        """As in LuhnTF, None is no bound and "auto" the suggestion."""
        method = self.method if self.method in BANDS else "luhn_tf"
        luhn = self._fitted(Select.of((LuhnTF if method == "luhn_tf" else LuhnDF)(low, high)))
        most = int(luhn.scores_.max()) if method == "luhn_tf" else self._documents
        low, high = (min(max(value, luhn.low_, 1), most) for value in (luhn.low_, luhn.high_))
        self._set(band(method, low, high, self._documents))

    def set_k(self, k: int) -> None:
        TopTerms(k=k).check_settings()
        self._k = min(int(k), len(self.terms))
        if self._select.kind is TopTerms:
            self._set(_sized(self._select, self._k))
        else:  # it is meant for whichever ranking comes next
            self._selects = {m: s for m, s in self._selects.items() if s.kind is not TopTerms}

    def move(self, cutoff: str, value: float) -> None:
        """One cutoff pushes the other ahead of it."""
        count = max(int(value), 1)
        if cutoff == "size":
            self.set_k(count)
        elif cutoff == "lower":
            self.set_bounds(count, max(count, self.bounds[1]))
        else:
            self.set_bounds(min(count, self.bounds[0]), count)

    def enter(self, cutoff: str, text: str) -> None:
        whole = len(self.terms) if cutoff == "size" else self._documents
        count = read_count(text, None if self.method == "luhn_tf" else whole)
        self.move(cutoff, math.ceil(count) if cutoff == "lower" else math.floor(count))

    def drag(self, cutoff: str, rank: int) -> None:
        self.move(cutoff, rank + 1 if cutoff == "size" else self.ranking.values[rank])

    def _survey(self) -> None:
        self.listing = Listing(self.terms)
        self._fit(self._select, rank_again=True)

    def _suggestion(self, method: str) -> Select:
        return self._own if method == OWN and self._own else as_select(method)

    def _pinned(self, select: Select) -> Select:
        """With numbers in the place of "auto", and with cutoffs that do not cross."""
        fitted = self._fitted(select)
        if (method := method_of(select)) in BANDS:
            low = max(fitted.low_, 1)
            is_stated = method in ("salton", "min_df") and low <= fitted.high_
            return (
                select if is_stated else band(method, low, max(low, fitted.high_), self._documents)
            )
        return _sized(select, max(fitted.k_, 1)) if select.kind is TopTerms else select

    def _fitted(self, select: Select) -> Any:
        return select.build().fit_scores(self.terms.scores)

    def _fit(self, select: Select, rank_again: bool = False) -> None:
        self._selector = self._fitted(select)
        self._select, self.method, self.chosen = select, method_of(select), self._selector.support_
        self._k = getattr(self._selector, "k_", self._k)
        if rank_again:
            self.ranking, self.score = rank(self._selector.scores_), self._selector.scored_by

    def _set(self, select: Select) -> None:
        self._selects[method_of(select)] = select
        if method_of(select) == self.method:
            self._fit(select)
            self._changed()


def _sized(select: Select, k: int) -> Select:
    return Select.of(select.build().set_params(k=k))


def _first_held(edits: tuple[Step, ...]) -> tuple[Step, ...]:
    held = [edit for edit in edits_of(edits) if edit.action in ("keep", "merge")]
    names = {name for edit in held for name in edit.members or [edit.name]}
    made = {edit.name for edit in held if edit.members and edit.name not in edit.members}
    return (Keep(tuple(sorted(names - made))),) if held else ()


def _parts(steps: tuple[Step, ...]) -> tuple[tuple[Step, ...], Select, tuple[Step, ...]]:
    """A recipe's last selection, with the steps before and after. With none, it keeps all."""
    if not (end := after_last_selection(steps)):
        return (), Select.of(MinDF(1)), steps
    earlier, select, later = steps[: end - 1], steps[end - 1], steps[end:]
    assert isinstance(select, Select)
    repeated = select.kind is not TopTerms and earlier[-1:] == _first_held(later)
    return earlier[:-1] if repeated else earlier, select, later
