"""One widget for every selection method."""

from collections.abc import Iterable
from typing import Any

import ipywidgets as widgets
import pandas as pd
import traitlets

from termsieve.selection.base import Selector
from termsieve.selection.named_scores import RECOMMENDED
from termsieve.selection.ranking import TopTerms
from termsieve.selection.ranks import rank
from termsieve.terms.previews import SelectionPreview
from termsieve.terms.steps import Drop, Keep, Select, Step
from termsieve.terms.terms import Terms, require_terms
from termsieve.widgets import html
from termsieve.widgets.controls import Dial, LiveCurve, Panel
from termsieve.widgets.methods import BANDS, OWN, Methods
from termsieve.widgets.search import Search
from termsieve.widgets.trials import Trials


def tune(terms: Terms, method: Any = "luhn_tf", *, labels: Any = None) -> "Tuner":
    """Sliders for the cutoffs. ``selection`` is the result, and ``code`` the line that gives it.

    ``terms`` are chosen from by a ``method``: luhn_tf, luhn_df, salton, min_df, a score's name, or
    your own score function or selector. ``labels`` are for the Validate button.
    """
    require_terms(terms)
    return Tuner(terms, method, labels)


class Tuner(Panel):
    """Set ``method``, ``cutoffs`` (low, high, as counts) and ``k`` by hand or from code."""

    method = traitlets.Unicode()
    cutoffs = traitlets.Tuple(default_value=(1, 1))
    k = traitlets.CInt(0)

    def __init__(self, terms: Terms, method: Any, labels: Any) -> None:
        super().__init__()
        self._terms, self._preview = terms, SelectionPreview(terms)
        self._by_hand: dict[str, bool] = {}
        self._moving = False
        self._methods = Methods(None if isinstance(method, str) else method)
        options = [(label, name) for name, label in self._methods.labels.items()]
        self.menu = widgets.Dropdown(options=options, layout={"flex": "1"})
        self.menu.observe(lambda change: setattr(self, "method", change.new), "value")
        self.reset = widgets.Button(description="Suggested", tooltip="Go back to the suggestion")
        self.reset.on_click(lambda _: self._suggest())
        # One cutoff pushes the other ahead of it.
        self.upper = Dial("upper cutoff", lambda v: self._move((min(v, self.cutoffs[0]), v)))
        self.lower = Dial("lower cutoff", lambda v: self._move((v, max(v, self.cutoffs[1]))))
        self.size = Dial("terms to keep", lambda v: self._move(k=max(v, 1)))
        self.picture, self.summary, self._code = LiveCurve(), widgets.HTML(), widgets.HTML()
        self.search = Search(terms, self._preview, lambda name, keep: self._overrule({name: keep}))
        self.trials = Trials(terms, labels, lambda: (self.selection, self._description))
        self._dials = widgets.VBox()
        header = widgets.HBox([self.menu, self.reset])
        parts = self.picture, self._dials, self.summary, self.search, self.trials, self._code
        self.children = (header, *parts)
        self.method = method if isinstance(method, str) else OWN

    @property
    def selection(self) -> Terms:
        """The chosen terms. Their recipe records the choice."""
        selection = self._terms
        for step in self._steps:
            selection = selection.then(step)
        return selection

    @property
    def code(self) -> str:
        """The Python that gives `selection`, from ``terms`` and ``import termsieve as ts``."""
        return "terms" + "".join(step.code for step in self._steps)

    @property
    def tried(self) -> pd.DataFrame:
        """The choices that the button has validated."""
        return self.trials.tried

    def keep(self, words: Iterable[str]) -> None:
        """Keep the terms of these ``words``, wherever the sliders go."""
        self._overrule(dict.fromkeys(self._terms.resolve(words), True))

    def drop(self, words: Iterable[str]) -> None:
        """Drop the terms of these ``words``, wherever the sliders go."""
        self._overrule(dict.fromkeys(self._terms.resolve(words), False))

    @traitlets.validate("method")
    def _check_method(self, proposal: Any) -> str:
        if proposal.value not in (*self._methods.labels, "recommended"):
            known = ", ".join(self._methods.labels)
            raise ValueError(f"Unknown method {proposal.value!r}. Choose from {known}.")
        return RECOMMENDED if proposal.value == "recommended" else str(proposal.value)

    @traitlets.validate("cutoffs")
    def _check_cutoffs(self, proposal: Any) -> tuple[int, int]:
        """As in LuhnTF, None is no bound and "auto" the suggestion."""
        luhn: Any = BANDS["luhn_tf" if self.method == "luhn_tf" else "luhn_df"](*proposal.value)
        luhn.fit_scores(self._terms.scores)
        most = int(luhn.scores_.max()) if self.method == "luhn_tf" else self._terms.counts.shape[0]
        return min(max(luhn.low_, 1), most), min(max(luhn.high_, luhn.low_, 1), most)

    @traitlets.validate("k")
    def _check_k(self, proposal: Any) -> int:
        if proposal.value < 1:
            raise ValueError(f"k must be 1 or more, not {proposal.value}.")
        return min(int(proposal.value), len(self._terms))

    @traitlets.observe("method")
    def _switch(self, change: Any) -> None:
        self.menu.value = self.method
        self._suggestion: Any = self._fitted(Select.of(self._methods.suggested(self.method)))
        self._ranking = rank(self._suggestion.scores_)
        self.picture.draw(self._ranking.values, self._suggestion.scored_by)
        dials = (self.lower,) if self.method == "min_df" else (self.upper, self.lower)
        sized = (self.size,) * isinstance(self._suggestion, TopTerms)
        self._dials.children = dials if self.method in BANDS else sized
        # From one ranking to another the size stays, so that they can be compared.
        if self.method in BANDS or not self.k:
            self._suggest()
        else:
            self._refresh()

    def _suggest(self) -> None:
        fitted = self._suggestion
        if self.method in BANDS:
            self._move((fitted.low_, max(fitted.low_, fitted.high_)))
        else:
            self._move(k=int(fitted.support_.sum()))

    def _fitted(self, step: Select) -> Selector:
        return step.build().fit_scores(self._terms.scores)

    def _move(self, cutoffs: tuple[int, int] | None = None, k: int | None = None) -> None:
        """Refresh once, even if the value is brought back to what it was."""
        self._moving = True
        if cutoffs:
            self.cutoffs = tuple(max(cutoff, 1) for cutoff in cutoffs)
        if k:
            self.k = k
        self._moving = False
        self._refresh()

    @traitlets.observe("cutoffs", "k")
    def _set_from_code(self, change: Any) -> None:
        if not self._moving:
            self._refresh()

    def _refresh(self) -> None:
        (low, high), documents = self.cutoffs, self._terms.counts.shape[0]
        self._select = Select.of(self._methods.selector(self.method, low, high, self.k, documents))
        selector = self._selector = self._fitted(self._select)
        self.picture.keep(self._ranking.values, self._ranking.kept(selector))
        if self.method in BANDS:
            most = self._ranking.values[0]
            for dial, value in ((self.lower, low), (self.upper, high)):
                in_documents = f"documents ({value / documents:.1%})"
                dial.show(value, most, "occurrences" if self.method == "luhn_tf" else in_documents)
        else:
            self.size.show(self.k, len(self._terms), f"of {len(self._terms):,}")
        self.preview = self._preview.of(selector, self._ranking)
        figures = (
            (f"{self.preview.terms:,}", f"of {len(self._terms):,} terms"),
            (f"{self.preview.coverage:.1%}", "of all occurrences"),
            (f"{self.preview.empty_documents:,}", "documents left empty"),
        )
        self.summary.value = html.figures(figures) + html.edges(self.preview.edges)
        self.search.follow(selector, self._by_hand)
        self._code.value = html.code(self.code)

    def _overrule(self, choices: dict[str, Any]) -> None:
        merged = self._by_hand | choices
        self._by_hand = {name: keep for name, keep in merged.items() if name and keep is not None}
        self._preview.edit([Keep(self._edited(True)), Drop(self._edited(False))])
        self._refresh()

    def _edited(self, keep: bool) -> tuple[str, ...]:
        return tuple(sorted(name for name, choice in self._by_hand.items() if choice is keep))

    @property
    def _steps(self) -> list[Step]:
        """Keeping comes first if the cutoffs alone would leave nothing, which is an error."""
        kept, dropped = self._edited(True), self._edited(False)
        select, keep = [self._select], [Keep(kept)] if kept else []
        drop = [Drop(dropped)] if dropped else []
        return [*select, *keep, *drop] if self._selector.support_.any() else [*keep, *select, *drop]

    @property
    def _description(self) -> str:
        edits = f", {len(self._by_hand)} by hand" if self._by_hand else ""
        return f"{self._select!r}{edits}"

    def __repr__(self) -> str:
        return f"Tuner: {self._description} keeps {self.preview.terms:,} terms"
