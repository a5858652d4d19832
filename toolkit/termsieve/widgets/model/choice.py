"""What both tuners' choices share: the hand edits, their history, and the file."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Literal

from termsieve.arrays import Mask
from termsieve.saving import PathLike
from termsieve.selection.ranks import Ranking
from termsieve.terms.previews import Listing, followed, line_of_code
from termsieve.terms.recipes.recipe import Recipe
from termsieve.terms.recipes.steps import Select, Step
from termsieve.terms.recipes.word_lists import merge_groups
from termsieve.terms.terms import Terms
from termsieve.widgets.model.choice_file import ChoiceFile
from termsieve.widgets.model.edits import Edit, Edits, edits_of, inserted, steps_of, undecided


@dataclass(frozen=True)
class Cutoff:
    """A value that a slider sets."""

    label: str
    value: float | None
    most: float
    unit: str
    decimals: int = 0
    rank: int | None = None  # how many terms of the curve lie before it, if it is on the curve


class Choice(ABC):
    """Cutoffs, which a subclass holds, and then hand edits. Each change is saved and announced."""

    things = "terms"
    is_quick = True  # enough to follow a drag
    listing: Listing
    ranking: Ranking  # of the listing's rows
    score: str
    chosen: Mask  # by the cutoffs alone

    def __init__(self, terms: Terms, file: PathLike | None) -> None:
        self._given = self._start = self.terms = terms
        self.earlier: tuple[Step, ...] = ()  # the file's steps that come before the cutoffs
        self.edits: Edits = ()
        self._history: list[tuple[tuple[Step, ...], Edits]] = []
        self.listeners: list[Callable[[], None]] = []
        self.file = None if file is None else ChoiceFile(file)
        self.failure = ""  # why the last change was not saved
        self._differences = ""

    @property
    @abstractmethod
    def recipe(self) -> Recipe:
        """The terms' own recipe, with this choice."""

    @property
    @abstractmethod
    def selection(self) -> Terms:
        """What that recipe gives."""

    @property
    @abstractmethod
    def cutoffs(self) -> dict[str, Cutoff]:
        """By name, in the order of their sliders."""

    @property
    @abstractmethod
    def rule(self) -> str:
        """The cutoffs, in words."""

    @abstractmethod
    def move(self, cutoff: str, value: float) -> None:
        """Set one of the `cutoffs`, or the nearest value that it can have."""

    @abstractmethod
    def enter(self, cutoff: str, text: str) -> None:
        """`move` to what a user has typed."""

    @abstractmethod
    def drag(self, cutoff: str, rank: int) -> None:
        """`move` to a ``rank`` of the curve, counted from 0."""

    @abstractmethod
    def reason(self, row: int) -> str:
        """Why the cutoffs choose a row, or do not."""

    @abstractmethod
    def _figures(self) -> list[tuple[str, str]]:
        """What the choice leaves: numbers, each with what it counts."""

    @abstractmethod
    def _survey(self) -> None:
        """Make the listing and the ranking of ``terms``, and apply the cutoffs."""

    @property
    def code(self) -> str:
        return line_of_code(self._given, self.recipe, self.unmatched, self.things == "bigrams")

    @property
    def unmatched(self) -> tuple[str, ...]:
        return (*self.terms.unmatched, *self.listing.unmatched)

    @property
    def notices(self) -> list[str]:
        lost = ", ".join(self.unmatched)
        lost = lost and f"These edits match no term now, and stay in the recipe: {lost}."
        added = "The file's earlier steps are applied too. They are listed under Edits." * any(
            step not in self._given.recipe.selections for step in self.earlier
        )
        return [notice for notice in (self.failure, self._differences, added, lost) if notice]

    @property
    def description(self) -> str:
        """The whole choice, in words."""
        actions = [edit.action.split()[0] for edit in self.edits]
        verbs = {"keep": "kept", "drop": "dropped", "merge": "merged"}
        done = [f"{actions.count(a):,} {verb}" for a, verb in verbs.items() if a in actions]
        return self.rule + f"; by hand, {', '.join(done)}" * bool(done)

    def __str__(self) -> str:
        saved = f" Saved in {self.file.name}." if self.file and not self.failure else ""
        chosen = f"Chosen: {' '.join(self.figures[0])} ({self.description}).{saved}"
        return " ".join([chosen, *self.notices])

    def decide(self, action: Literal["keep", "drop"], names: Sequence[str]) -> None:
        edits = undecided(self.edits, self._entries_for(names))
        self._change(self.earlier, inserted(edits, *(Edit(action, name) for name in names)))

    def resolve(self, words: Iterable[str]) -> tuple[str, ...]:
        return self.listing.merged_terms.resolve(words)

    def merge_words(self, groups: Mapping[str, Iterable[str]]) -> None:
        merged = self.listing.merged_terms.merge(merge_groups(groups))  # it checks the words
        self.merge({e.name: e.members for e in edits_of(merged.recipe.selections[-1:])})

    def merge(self, groups: Mapping[str, Sequence[str]]) -> None:
        """A group that takes in an earlier one replaces it."""
        edits = self.edits
        for name, members in groups.items():
            entries = self._entries_for([name, *members])
            absorbed = [e for e in edits if e.action == "merge" and e.name in entries]
            own = {*members} - {e.name for e in absorbed}
            own = own.union(*(e.members for e in absorbed), self._taken_in_by_name(absorbed))
            rest = undecided(tuple(e for e in edits if e not in absorbed), entries)
            edits = inserted(rest, Edit("merge", name, tuple(sorted(own))))
        self._change(self.earlier, edits)

    def release(self, names: Sequence[str]) -> None:
        """Leave these terms to the cutoffs again."""
        entries = self._entries_for(names)
        self._change(self.earlier, tuple(e for e in self.edits if e.name not in entries))

    @property
    def listed(self) -> list[str]:
        """Each edit in words. The file's earlier steps come first."""
        earlier = [
            repr(step) if isinstance(step, Select) else "; ".join(map(str, edits_of([step])))
            for step in self.earlier
        ]
        return [*(f"before the cutoffs: {words}" for words in earlier), *map(str, self.edits)]

    def remove(self, listed: str) -> None:
        """Undo one of the `listed` edits. What was decided of a merged term goes with the merge."""
        if listed not in self.listed:  # a second click on the same button
            return
        place, earlier, edits = self.listed.index(listed), list(self.earlier), list(self.edits)
        gone = earlier.pop(place) if place < len(earlier) else edits.pop(place - len(earlier))
        merged = [gone.name] if isinstance(gone, Edit) and gone.members else []
        self._change(tuple(earlier), undecided(tuple(edits), merged))

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    def undo(self) -> None:
        """Take back the last change to the edits."""
        if self._history:
            self._apply(*self._history.pop())
            self._changed()

    def _entries_for(self, names: Sequence[str]) -> set[str]:
        entries = [edit.name for edit in self.edits]
        return self.listing.same_terms(entries, names) if entries else set()

    def _taken_in_by_name(self, merges: list[Edit]) -> list[str]:
        """A merge whose name is a term takes in that term, though it may not list it."""
        return [e.name for e in merges if e.name not in e.members and self.listing.is_term(e.name)]

    def _change(self, earlier: tuple[Step, ...], edits: Edits) -> None:
        if (before := (self.earlier, self.edits)) != (earlier, edits):
            self._apply(earlier, edits)
            self._history.append(before)
            self._changed()

    def _apply(self, earlier: tuple[Step, ...], edits: Edits) -> None:
        if earlier != self.earlier:
            self.terms, self.earlier = followed(self._start, earlier), earlier
            self._survey()
        self.listing.edit(steps_of(edits))
        self.edits = edits

    def _open(self, earlier: Iterable[Step], later: Iterable[Step]) -> None:
        """Start with a file's steps before and after the cutoffs. The terms may have some."""
        self.earlier = tuple(step for step in earlier if step not in self._start.recipe.selections)
        self.terms = followed(self._start, self.earlier) if self.earlier else self._start
        self._survey()
        self._apply(self.earlier, tuple(edits_of(later)))
        self._count()
        if self.file and self.file.saved:
            self._compare(self.file, self.file.saved)
        elif self.file:
            self.file.save(self.recipe)

    def _compare(self, file: ChoiceFile, saved: Recipe) -> None:
        now = self.recipe
        changed = [f.name for f in fields(now) if getattr(now, f.name) != getattr(saved, f.name)]
        if set(self._start.recipe.selections) <= set(saved.selections):
            changed = [name for name in changed if name != "selections"]
        if changed:
            self._differences = (
                f"These terms differ from the saved recipe in {', '.join(changed)}. Your next "
                f"change saves the new settings, and the old file as {file.copy_before_saving()}."
            )
        if self.notices:
            warnings.warn(" ".join(self.notices), stacklevel=6)

    def _count(self) -> None:
        self.stays = self.listing.stays(self.chosen)
        self.figures = self._figures()

    def _changed(self) -> None:
        self._count()
        if self.file:
            try:
                self.file.save(self.recipe)
                self.failure = self._differences = ""
            except (OSError, ValueError) as error:
                if not self.failure:
                    warnings.warn(f"Not saved: {error}", stacklevel=2)
                self.failure = f"Not saved: {error}"
        for listener in self.listeners:
            listener()


def after_last_selection(steps: Sequence[Step]) -> int:
    return max((n for n, step in enumerate(steps, 1) if isinstance(step, Select)), default=0)
