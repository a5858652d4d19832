"""A widget in which a specialist reads a topic tree and edits it."""

from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as ui

from termsieve.arguments import OneOrMore, checked
from termsieve.progress import shown_by
from termsieve.saving import PathLike
from termsieve.taxonomy.tree import NO_TERMS, Topic, topic_tree
from termsieve.terms.terms import Terms
from termsieve.widgets.html import view_of

MOST_TOPICS = 50
SHOWN = 30
_INDENT = "\N{NO-BREAK SPACE}" * 5
_OUTDATED = "This saved tree grew from other documents or terms. Start again to use the new ones."


@checked
def edit_topics(
    terms: Terms, topics: OneOrMore | None = None, *, file: PathLike | None = None
) -> "TopicEditor":
    """Show the topic tree of ``terms``, to read and edit. The widget's ``tree`` is the result.

    ``topics`` is the number of leaves to start with. With a ``file``, the widget opens the tree
    that is saved there, and saves each change to it.
    """
    return TopicEditor(terms, topics, None if file is None else Path(file).expanduser().resolve())


class TopicEditor(ui.VBox):  # type: ignore[misc]
    """The tree on the left, the chosen topic on the right, and the edits below."""

    def __init__(self, terms: Terms, topics: int | None, file: Path | None) -> None:
        self._terms, self._file = terms, file
        saved = Topic.load(file) if file and file.exists() and file.stat().st_size else None
        self._known = self._on_disk()
        if saved and (saved.edits or saved.is_of(terms)):
            self._history = [saved]
        else:  # a tree with no edits holds only one choice: its size
            self._history = [topic_tree(terms, _size(saved) if saved else topics)]
            self._save(self.tree)

        wide, narrow = {"width": "260px"}, {"width": "110px"}
        self.size = ui.IntSlider(min=1, description="Topics", continuous_update=False)
        self.outline = ui.SelectMultiple(rows=18, layout={"width": "46%", "flex": "none"})
        self.details = ui.HTML(layout={"width": "54%", "height": "350px", "overflow": "auto"})
        self.name = ui.Text(placeholder="A name", layout=wide)
        self.target = ui.Dropdown(layout=wide)
        self.message = ui.HTML()
        actions: dict[str, Callable[[], Topic | None]] = {
            "Rename": lambda: self.tree.rename(self._one(), self.name.value),
            "Group": lambda: self.tree.group(self.outline.value, name=self.name.value),
            "Merge": lambda: self.tree.merge(self.outline.value),
            "Split": lambda: self.tree.split(self._one()),
            "Move under": lambda: self.tree.move(self._one(), self.target.value),
            "Undo": lambda: None,
            "Start again": lambda: topic_tree(terms, self.size.value),
        }
        self.buttons = {name: ui.Button(description=name, layout=narrow) for name in actions}
        for name, action in actions.items():
            self.buttons[name].on_click(lambda _, action=action: self._do(action))
        self.size.observe(self._resize, "value")
        self.outline.observe(lambda _: self._show_details(), "value")
        b = self.buttons
        rows = [
            [self.size, b["Undo"], b["Start again"]],
            [self.outline, self.details],
            [b["Rename"], b["Group"], self.name],
            [b["Merge"], b["Split"], b["Move under"], self.target],
        ]
        super().__init__([*map(ui.HBox, rows), self.message])
        self.add_class("tex2jax_ignore").add_class("mathjax_ignore")
        self._show()

    @property
    def tree(self) -> Topic:
        """The tree as it stands."""
        return self._history[-1]

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """Where there is no kernel, the tree shows in the widget's place."""
        return view_of(self) | {"text/plain": repr(self.tree)}

    def _one(self) -> str:
        if len(self.outline.value) != 1:
            raise ValueError("Choose one topic in the list.")
        return str(self.outline.value[0])

    def _resize(self, _: object) -> None:
        if not self._is_showing:
            self._do(lambda: topic_tree(self._terms, self.size.value))

    def _do(self, action: Callable[[], Topic | None]) -> None:
        """An action gives the next tree, or None to go back. What cannot be saved is not done."""
        try:
            with shown_by(lambda line: setattr(self.message, "value", escape(line))):
                tree = action()
            history = [*self._history, tree] if tree else self._history[:-1] or self._history
            self._save(history[-1])
        except (ValueError, OSError) as error:
            self.message.value = f"<b>{escape(str(error))}</b>"
            return
        chosen = [self.tree[number] for number in self.outline.value]
        self._history = history
        self._show(chosen[0] if chosen else None)

    def _save(self, tree: Topic) -> None:
        if not self._file:
            return
        if self._on_disk() not in (self._known, None):  # another widget, say, has the same file
            raise ValueError(f"{self._file.name} has changed. Run the cell again to open it.")
        tree.save(self._file)
        self._known = self._on_disk()

    def _on_disk(self) -> int | None:
        return hash(self._file.read_bytes()) if self._file and self._file.exists() else None

    def _show(self, chosen: Topic | None = None) -> None:
        tree, self._is_showing = self.tree, True
        self.size.max = max(_size(tree), min(MOST_TOPICS, len(self._terms.documents)))
        self.size.value = _size(tree)
        # The slider grows a new tree, so one slip of it would lose every edit.
        self.size.disabled = bool(tree.edits)
        self.buttons["Start again"].disabled = not tree.edits
        self.buttons["Undo"].disabled = len(self._history) == 1
        _, *topics = tree.walk()
        options = [(_INDENT * t.number.count(".") + t.heading, t.number) for t in topics]
        self.outline.options, self.target.options = options, [("the top", ""), *options]
        self.outline.value = (tree[chosen].number if chosen and chosen in tree else "1",)
        self.target.value = self.name.value = ""
        notes = [*tree.edits[-1:]] or ["Hold Ctrl or ⌘ to choose several topics."]
        notes += [f"Saved in {self._file.name}."] if self._file else []
        notes += [] if tree.is_of(self._terms) else [_OUTDATED]
        self.message.value = escape(" ".join(notes))
        self._is_showing = False
        self._show_details()

    def _show_details(self) -> None:
        if not self._is_showing:
            self.details.value = "".join(_details(self.tree[n]) for n in self.outline.value)


def _size(tree: Topic) -> int:
    """The number of leaves that was asked for."""
    return max(1, sum(leaf.name != NO_TERMS for leaf in tree.leaves()))


def _details(topic: Topic) -> str:
    terms = " · ".join(
        f"{escape(term)} <small>{inside:.0f}% / {outside:.0f}%</small>"
        for term, inside, outside in topic.top_terms(12).itertuples()
    )
    titles = "".join(f"<li>{escape(title)}</li>" for title in topic.typical(SHOWN))
    return (
        f"<div style='line-height:1.45;padding:0 1em'><b>{escape(topic.heading)}</b>"
        f"<p><i>Terms, with their share of the documents here / elsewhere</i><br>{terms}</p>"
        f"<i>Typical documents</i><ul style='margin-top:0'>{titles}</ul></div>"
    )
