"""The table of terms: its filter, order, cursor and marks, and what a key does to them."""

from typing import Any, Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from termsieve.arrays import TEXT, Integers, Mask, as_mask
from termsieve.selection.ranks import Ranking
from termsieve.selection.scores import best_first
from termsieve.terms.concordance import concordance
from termsieve.terms.explanation import explain
from termsieve.terms.previews import Listing
from termsieve.widgets.model.choice import Choice

VIEWS = ("all", "kept", "left out", "near a cutoff", "phrases", "edited by hand")
PAGE = 12
NEAR = 50  # terms on each side of a cutoff
_CONTEXTS = 4


class TermTable:
    """A row is known by its number in the choice's listing, and a place is where it is shown."""

    def __init__(self, choice: Choice) -> None:
        self.choice = choice
        self.text, self.view, self.sorted_by, self.reversed = "", "all", "score", False
        self.top = self.cursor = 0  # places
        self.marked: set[int] = set()  # rows, which stay marked through a new filter
        self.message = ""  # what the last stroke did
        self._anchor: int | None = None  # the place where a range of marks starts
        # What the order was last worked out from.
        self._listing: Listing | None = None
        self._spellings: pa.Array | None = None
        self._ranking: Ranking | None = None
        self._edges: list[int] = []
        self.follow()

    def follow(self) -> None:
        """Catch up with the choice."""
        choice, listing = self.choice, self.choice.listing
        if listing is not self._listing:
            self.marked = set()
        if listing.spellings is not self._spellings:
            if self._spellings is None or not listing.spellings.equals(self._spellings):
                self._searched = _folded(listing.spellings)
            self._ranking = None
        if choice.ranking is not self._ranking:
            self._listing, self._spellings = listing, listing.spellings
            self._ranking = choice.ranking
            self._by_score = np.arange(len(listing.tf))
            self._by_score[: len(choice.chosen)] = choice.ranking.order
            self._ranks = np.empty_like(self._by_score)
            self._ranks[self._by_score] = np.arange(len(self._by_score))
            self._sort()
        edges = [cutoff.rank for cutoff in choice.cutoffs.values() if cutoff.rank is not None]
        moved = [edge for edge in edges if edge not in self._edges]
        self._edges = edges
        self._narrow()
        if self.view == "near a cutoff" and moved:
            self._centre_on(moved[-1])

    def filter(self, text: str) -> None:
        self.text = " ".join(text.split())
        self._search()
        self._restart()

    def show(self, view: str) -> None:
        if view not in VIEWS:
            raise ValueError(f"Unknown view {view!r}. Choose from {', '.join(VIEWS)}.")
        self.view = view
        self._restart()
        if view == "near a cutoff" and self._edges:
            self._centre_on(self._edges[-1])

    def sort(self, by: str) -> None:
        """By term, tf, df, score or verdict. A second time reverses the order."""
        self.sorted_by, self.reversed = by, by == self.sorted_by and not self.reversed
        self._sort()
        self._restart()

    def step(self, by: int, extend: bool = False) -> None:
        """Move the cursor. To ``extend`` is to mark all from where it started."""
        start, before = self.cursor if self._anchor is None else self._anchor, self.cursor
        self._go(self.cursor + by)
        self.message = ""
        self._anchor = start if extend else None
        if extend:
            self.marked -= self._between(start, before)
            self.marked |= self._between(start, self.cursor)

    def turn(self, pages: int) -> None:
        if 0 <= self.top + pages * PAGE < len(self.rows):
            self.top += pages * PAGE
        elif pages < 0:
            self.top = 0
        self.step(pages * PAGE)

    def point(self, row: int, extend: bool = False, toggle: bool = False) -> None:
        for place in np.flatnonzero(self.rows == row).tolist():
            self.step(place - self.cursor, extend)
            if toggle and not extend:
                self.mark()

    def mark(self) -> None:
        self.marked ^= self._between(self.cursor, self.cursor)

    def mark_page(self) -> None:
        page = self._between(self.top, self.top + PAGE - 1)
        self.marked = self.marked - page if page <= self.marked else self.marked | page

    def mark_all(self) -> None:
        self.marked |= set(self.rows.tolist())

    def unmark(self) -> None:
        self.marked, self._anchor = set(), None

    def decide(self, action: Literal["keep", "drop", "release"]) -> None:
        """Act on the marked rows, or else on the cursor's, and go on to the next."""
        names, current = self._targets(), self._current
        advance = not self.marked or current in self.marked
        self.unmark()
        if action == "release":
            self.choice.release(names)
        else:
            self.choice.decide(action, names)
        self.follow()
        self._go(self.cursor + (advance and self._current == current))
        verb = {"keep": "Kept", "drop": "Dropped", "release": "Left to the cutoffs:"}[action]
        self.message = f"{verb} {f'“{names[0]}”' if len(names) == 1 else f'{len(names):,} terms'}."

    def merge(self, name: str = "") -> None:
        """Make one term of the marked rows, under a ``name`` or that of the commonest."""
        names, name = self._targets(), " ".join(name.split())
        if len(names) < 2 and not name:
            raise ValueError(
                "Mark two or more terms to merge, with Space or a click on their boxes."
            )
        self.unmark()
        self.choice.merge({name or names[0]: names})
        self.follow()
        self.message = f"Merged {len(names):,} terms as" if len(names) > 1 else "Renamed as"
        self.message += f" “{name or names[0]}”."

    def undo(self) -> None:
        self.message = "Undid the last edit." if self.choice.can_undo else "Nothing to undo."
        self.choice.undo()

    def page(self) -> dict[str, Any]:
        rows = self.rows[self.top : self.top + PAGE]
        spellings = self.choice.listing.spellings.take(rows).to_pylist()
        return {
            "rows": list(map(self._cells, rows.tolist(), spellings)),
            "top": self.top,
            "total": len(self.rows),
            "cursor": self._current,
            "marked": len(self.marked),
            "text": self.text,
            "view": self.view,
            "sortedBy": self.sorted_by,
            "reversed": self.reversed,
            "message": self.message,
        }

    def details(self) -> dict[str, Any]:
        """The forms and contexts of the cursor's term, and why a typed word has no row."""
        listing, row = self.choice.listing, self._current
        word = self.text if row is None else listing.spellings[row].as_py()
        if not word:
            return {}
        terms, written_as, absence = listing.merged_terms, [], ""
        if row is not None:
            forms = listing.forms(row)[["spelling", "count"]].itertuples(index=False)
            written_as = [f"{spelling} ({count:,})" for spelling, count in forms]
        for step, outcome in explain(terms, self.text).steps[-1:] if self._has_no_row else ():
            if row is None or step not in ("count", "phrases", "bigrams"):  # as for half a word
                absence = f"“{self.text}” has no row. {step}: {outcome}"
        uses = concordance(terms, word, context=6, limit=15 * _CONTEXTS)
        varied = uses.iloc[np.argsort(uses.index.duplicated(), kind="stable")[:_CONTEXTS]]
        contexts = [[str(document), *line] for document, *line in varied.itertuples()]
        return {"word": word, "forms": written_as, "contexts": contexts, "absence": absence}

    @property
    def _current(self) -> int | None:
        return int(self.rows[self.cursor]) if len(self.rows) else None

    def _targets(self) -> list[str]:
        """The commonest first. With no row to act on, it is the typed word."""
        listing = self.choice.listing
        if rows := self.marked or self._between(self.cursor, self.cursor):
            return listing.names(sorted(rows, key=lambda row: (-listing.tf[row], row)))
        if not self.text:
            raise ValueError("There is no term here to act on.")
        return list(self.choice.resolve([self.text]))

    def _cells(self, row: int, spelling: str) -> dict[str, Any]:
        choice, listing = self.choice, self.choice.listing
        stays, is_scored = bool(choice.stays[row]), row < len(choice.chosen)
        score = choice.ranking.values[self._ranks[row]] if is_scored else np.nan
        if listing.by_hand[row]:
            why = f"{'merged' if listing.merged[row] else 'kept'} by hand"
            why = why if stays else "dropped by hand"
        else:
            why = choice.reason(row)
        return {
            "row": row,
            "term": spelling,
            "tf": f"{listing.tf[row]:,}",
            "df": f"{listing.df[row]:,}",
            "score": "" if listing.merged[row] or np.isnan(score) else written(score),
            "stays": stays,
            "why": why,
            "byHand": bool(listing.by_hand[row]),
            "marked": row in self.marked,
        }

    def _sort(self) -> None:
        listing, order = self.choice.listing, self._by_score
        if self.sorted_by == "term":
            order = pc.sort_indices(self._searched).to_numpy().astype(np.intp)
        elif self.sorted_by != "score":
            keys = {
                "tf": listing.tf,
                "df": listing.df,
                "verdict": self.choice.stays.astype(np.int8),
            }
            order = order.take(best_first(keys[self.sorted_by].take(order)))
        self._order = order[::-1] if self.reversed else order
        self._search()

    def _search(self) -> None:
        """The term that is the typed text comes first, so that a key acts on that one."""
        listing = self.choice.listing
        found, exact = listing.free | listing.by_hand, []
        if self.text:
            text = _folded(pa.array([self.text], TEXT))[0].as_py()
            pairs = (self._searched, text), (listing.spellings, self.text)
            exact = [listing.meant_by(self.text), *(as_mask(pc.equal(*pair)) for pair in pairs)]
            found &= as_mask(pc.match_substring(self._searched, text)) | exact[0]
        self._found = self._order[found.take(self._order)]
        for is_exact in exact:  # the closest match comes last, and so ends up first
            first = is_exact.take(self._found)
            self._found = np.append(self._found[first], self._found[~first])
        self._has_no_row = bool(exact) and not np.any(exact)

    def _narrow(self) -> None:
        self.rows: Integers = self._found
        if self.view != "all":
            self.rows = self._found[self._in_view().take(self._found)]
        self._go(self.cursor)

    def _in_view(self) -> Mask:
        listing, stays = self.choice.listing, self.choice.stays
        if self.view != "near a cutoff":
            views = {"kept": stays, "left out": ~stays, "phrases": listing.is_phrase}
            return views.get(self.view, listing.by_hand)
        near = np.zeros(len(stays), dtype=bool)
        for edge in self._edges:
            near[self.choice.ranking.order[max(edge - NEAR, 0) : edge + NEAR]] = True
        return near

    def _restart(self) -> None:
        self.top, self.cursor, self._anchor, self.message = 0, 0, None, ""
        self._narrow()

    def _centre_on(self, rank: int) -> None:
        if len(self.rows):
            self.cursor = int(np.abs(self._ranks.take(self.rows) - rank).argmin())
            self.top = max(self.cursor - PAGE // 2, 0)

    def _go(self, place: int) -> None:
        """A cursor that leaves the page turns it, so that rows stay put while they are read."""
        self.cursor = max(min(place, len(self.rows) - 1), 0)
        self.top = max(self.top + (self.cursor - self.top) // PAGE * PAGE, 0)

    def _between(self, one: int, other: int) -> set[int]:
        return set(self.rows[min(one, other) : max(one, other) + 1].tolist())


def written(score: float) -> str:
    return f"{score:,.0f}" if abs(score) >= 1000 else f"{score:.3g}"


def _folded(texts: pa.Array) -> pa.Array:
    """Without case or accents."""
    lower = pc.utf8_lower(texts)
    accented = pc.invert(pc.string_is_ascii(lower))
    apart = pc.utf8_normalize(lower.filter(accented), "NFKD")
    bare = pc.replace_substring_regex(apart, r"[\x{300}-\x{36f}]", "")
    return pc.replace_with_mask(lower, accented, bare)
