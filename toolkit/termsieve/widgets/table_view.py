"""The table of terms, which the browser draws a page at a time."""

from typing import Any

import traitlets
from anywidget import AnyWidget

from termsieve.widgets.curve_view import STATIC
from termsieve.widgets.model.choice import Choice
from termsieve.widgets.model.term_table import PAGE, VIEWS, TermTable

_TABLE_EVENTS = {
    *("filter", "show", "sort", "step", "turn", "point"),
    *("mark", "mark_page", "mark_all", "unmark", "decide", "merge", "undo"),
}


class TableView(AnyWidget):
    """The cursor and the marks are in the kernel, so keys act in order however fast they come."""

    _esm = (STATIC / "table.js").read_text("utf-8")
    setup = traitlets.Dict({"views": VIEWS, "page": PAGE}).tag(sync=True)
    page = traitlets.Dict().tag(sync=True)
    details = traitlets.Dict().tag(sync=True)
    edits: Any = traitlets.List().tag(sync=True)
    suggestions = traitlets.Any().tag(sync=True)  # None until they are asked for

    def __init__(self, choice: Choice) -> None:
        super().__init__()
        self._choice, self.model = choice, TermTable(choice)
        self._listed: Any = None
        self._suggested: dict[str, list[str]] | None = None
        self._handling = False
        self.on_msg(lambda _, event, __: self.handle(*event))

    def handle(self, event: str, *arguments: Any) -> None:
        """Do what the browser asks. A refusal is shown under the table."""
        self._handling = True
        try:
            if event in _TABLE_EVENTS:
                getattr(self.model, event)(*arguments)
            elif event == "details":
                self.details = self.model.details()
            elif event == "remove":
                self._choice.remove(*arguments)
                self.model.message = f"Undid: {arguments[0]}."
            elif event == "suggest":
                self._suggested, self._listed = self._choice.terms.suggest_merges(), None
            elif event == "accept" and self._suggested:
                self._choice.merge({name: [name, *self._suggested[name]] for name in arguments})
        except ValueError as error:
            self.model.message = str(error)
        finally:
            self._handling = False
        self._draw()

    def refresh(self) -> None:
        self.model.follow()
        if not self._handling:
            self._draw()

    def _draw(self) -> None:
        choice = self._choice
        with self.hold_sync():
            self.page = self.model.page()
            if self._listed != (choice.earlier, choice.edits):
                self._listed = choice.earlier, choice.edits
                lost = set(choice.unmatched)
                stale = {str(e) for e in choice.edits if lost & {*(e.members or [e.name])}}
                self.edits = [[words, words in stale] for words in choice.listed]
                if self._suggested is not None:
                    merged = {member for edit in choice.edits for member in edit.members}
                    groups = self._suggested.items()
                    self.suggestions = [[n, own] for n, own in groups if not merged >= {*own}]
