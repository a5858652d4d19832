"""The choices that a tuner has validated, each with what it takes to bring it back."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from termsieve.messages import some_of
from termsieve.terms.terms import Terms
from termsieve.validation.cross_validation import Validation, selected_by
from termsieve.validation.folds import checked_labels, class_sizes, copy_groups
from termsieve.validation.measures import BASELINES, summarize
from termsieve.validation.neighbours import Neighbourhoods, unchosen
from termsieve.widgets.model.term_choice import State, TermChoice

_WITHOUT_LABELS = "How many of each document's nearest neighbours survive; it needs no labels."
_EDITS_NAMED = 3
_FEWEST_FOLDS = 5  # a smaller class is set aside, unless all but one are as small


@dataclass(frozen=True)
class Trial:
    number: int
    state: State
    edits: list[str]
    description: str
    terms: int
    scores: dict[str, float]


class Trials:
    """With labels it cross-validates, and without them it counts the neighbours kept."""

    def __init__(self, choice: TermChoice, labels: Any) -> None:
        self.choice = choice
        self.done: list[Trial] = []
        self.validation, self.method = _plan(choice.terms, labels)

    @property
    def table(self) -> pd.DataFrame:
        rows = [{"choice": t.description, "terms": t.terms} | t.scores for t in self.done]
        return pd.DataFrame(rows).round(1)

    def number_of_current(self) -> int | None:
        return next((t.number for t in self.done if t.state == self.choice.state), None)

    def run(self) -> None:
        choice, selection = self.choice, self.choice.selection
        if self.validation:
            folds = self.validation.run(selection, selected_by(None))
            means = summarize(folds, ["selector"]).iloc[0].drop("terms").to_dict()
            scores = means | folds[list(BASELINES.values())].mean().to_dict()
        else:
            scores = {"neighbours_kept": self._neighbourhoods.kept(selection)}
        number, description = len(self.done) + 1, self._describe()
        self.done.append(
            Trial(number, choice.state, choice.listed, description, len(selection), scores)
        )

    def _describe(self) -> str:
        """A few edits are named. Of many, it names those that differ from the last choice's."""
        choice, edits = self.choice, self.choice.listed
        if len(edits) <= _EDITS_NAMED or not self.done:
            return "; ".join(filter(None, [choice.rule, some_of(edits, _EDITS_NAMED)]))
        last = self.done[-1]
        now, before = set(edits), set(last.edits)
        changes = [edit for edit in edits if edit not in before]
        changes += [f"no longer {edit}" for edit in last.edits if edit not in now]
        since = f", and {some_of(changes, _EDITS_NAMED)}" * bool(changes)
        return f"{choice.rule}; the edits of {last.number}{since}"

    @cached_property
    def _neighbourhoods(self) -> Neighbourhoods:
        return Neighbourhoods(unchosen(self.choice.terms))


def _plan(terms: Terms, labels: Any) -> tuple[Validation | None, str]:
    """The validation, if the labels allow one, and what the button does."""
    if labels is None and terms.labels is None:
        return None, _WITHOUT_LABELS
    try:
        known = checked_labels(terms, labels)
    except ValueError as error:
        if labels is not None:
            raise
        return None, f"{_WITHOUT_LABELS} ({error})"
    sizes = class_sizes(known, copy_groups(terms))
    folds = min(10, int(sizes[sizes >= min(_FEWEST_FOLDS, sizes.iloc[1])].min()))
    if folds < 2:
        return None, f"{_WITHOUT_LABELS} (No two classes have two different documents each.)"
    validation = Validation.planned(terms, known, "linear_svm", folds)
    method = f"A linear SVM on TF-IDF, in {folds} folds, choosing the terms inside each."
    return validation, " ".join([method, *validation.folds.notes])
