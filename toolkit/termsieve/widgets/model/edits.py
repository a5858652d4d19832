"""Hand edits as a list of single decisions, and as a recipe's steps."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from termsieve.terms.recipes.steps import Drop, Keep, Merge, Step


@dataclass(frozen=True)
class Edit:
    action: Literal["keep", "drop", "drop all that hold", "merge"]
    name: str
    members: tuple[str, ...] = ()  # of a merge

    def __str__(self) -> str:
        if self.members:
            return f"merge {', '.join(self.members)} as “{self.name}”"
        return f"{self.action} “{self.name}”"


Edits = tuple[Edit, ...]


def edits_of(steps: Iterable[Step]) -> Iterator[Edit]:
    for step in steps:
        if isinstance(step, Keep):
            yield from (Edit("keep", name) for name in step.names)
        elif isinstance(step, Drop):
            yield from (Edit("drop", name) for name in step.names)
            yield from (Edit("drop all that hold", word) for word in step.holding)
        elif isinstance(step, Merge):
            yield from (Edit("merge", name, members) for name, members in step.groups)


def steps_of(edits: Edits) -> tuple[Step, ...]:
    """Edits of one kind that follow each other make one step."""
    steps: list[Step] = []
    for action, run in groupby(edits, lambda edit: edit.action):
        own = list(run)
        names = tuple(sorted(edit.name for edit in own))
        if action == "merge":
            steps += _merges(own)
        elif action == "keep":
            steps.append(Keep(names))
        else:
            steps.append(Drop(names) if action == "drop" else Drop((), names))
    return tuple(steps)


def _merges(edits: list[Edit]) -> Iterator[Merge]:
    """A merge that builds on another must wait for the next step."""
    groups: dict[str, tuple[str, ...]] = {}
    for edit in edits:
        if groups.keys() & {edit.name, *edit.members}:
            yield Merge(tuple(groups.items()))
            groups = {}
        groups[edit.name] = edit.members
    yield Merge(tuple(groups.items()))


def undecided(edits: Edits, names: Collection[str]) -> Edits:
    """The edits that neither keep nor drop one of these ``names``."""
    return tuple(edit for edit in edits if not (_is_verdict(edit) and edit.name in names))


def inserted(edits: Edits, *new: Edit) -> Edits:
    """Put edits of one kind beside others of it, so that hundreds still make few steps.

    They pass only keeps and drops of other terms, so their order does not matter.
    """
    place, actions = len(edits), {edit.action for edit in new}
    while place and _is_verdict(edits[place - 1]) and edits[place - 1].action not in actions:
        place -= 1
    return (*edits[:place], *new, *edits[place:])


def _is_verdict(edit: Edit) -> bool:
    return edit.action in ("keep", "drop")
