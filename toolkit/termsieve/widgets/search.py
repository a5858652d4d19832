"""The tuner's search box: why a word is in or out, its contexts, and overruling by hand."""

from collections.abc import Callable

import ipywidgets as widgets

from termsieve.selection.base import Selector
from termsieve.terms.concordance import concordance
from termsieve.terms.explanation import Explanation, explain
from termsieve.terms.previews import SelectionPreview
from termsieve.terms.terms import Terms
from termsieve.widgets import html


class Search(widgets.VBox):  # type: ignore[misc]
    """``overrule`` is told a term, and True to keep it, False to drop it or None to let it be."""

    def __init__(
        self, terms: Terms, preview: SelectionPreview, overrule: Callable[[str, bool | None], None]
    ) -> None:
        self._terms, self._preview, self._term = terms, preview, ""
        self._explain: Callable[[Selector], Explanation] | None = None
        self.box = widgets.Text(
            placeholder="Why is a word in or out? Type it and press Enter",
            continuous_update=False,
            layout={"flex": "1"},
        )
        self.box.observe(lambda change: self._look_for(change.new.strip()), "value")
        self.buttons = {}
        for label, choice in (("Keep", True), ("Drop", False), ("Undo", None)):
            button = widgets.Button(description=label, disabled=True, layout={"width": "70px"})
            button.on_click(lambda _, choice=choice: overrule(self._term, choice))
            self.buttons[choice] = button
        self._verdict, self._contexts = widgets.HTML(), widgets.HTML()
        row = widgets.HBox([self.box, *self.buttons.values()])
        super().__init__([row, self._verdict, self._contexts])

    def follow(self, selector: Selector, by_hand: dict[str, bool]) -> None:
        """Bring the verdict up to date. The word itself is not looked up again."""
        self._selector, self._by_hand = selector, by_hand
        for choice, button in self.buttons.items():
            button.disabled = not self._term or by_hand.get(self._term) is choice
        if not self._explain:
            self._verdict.value = ""
        else:
            found = self._explain(selector)
            heading = f"“{found.word}” is {'in' if found.kept else 'out'}."
            self._verdict.value = html.steps(heading, found.steps)

    def _look_for(self, word: str) -> None:
        found = explain(self._terms, word) if word else None
        self._term = (found and found.term) or ""
        self._explain = self._preview.explainer(found) if found else None
        uses = html.contexts(concordance(self._terms, word, limit=5)) if word else ""
        self._contexts.value = uses
        self.follow(self._selector, self._by_hand)
