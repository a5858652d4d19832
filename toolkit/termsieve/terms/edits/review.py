"""A spreadsheet of decisions, as hand edits."""

import re
from dataclasses import dataclass, field

import numpy as np

from termsieve.arrays import as_list
from termsieve.counting.keys import NONE
from termsieve.reading.table_files import read_spreadsheet
from termsieve.saving import PathLike
from termsieve.terms.columns.sieve import Sieve
from termsieve.terms.edits import resolving
from termsieve.terms.recipes.steps import Drop, Keep, Merge, Step

_DECISION = re.compile(
    r"(?P<keep>keep|yes)|(?P<drop>drop|no|remove|delete)"
    r"|(?:merge(?: into| with)?|rename(?: to)?)\b:? *(?P<merge>\S.*)"
    r"|separate\b:? *(?P<separate>\S.*)",
    re.IGNORECASE,
)
_ESCAPE = re.compile(r"^'(?=[-=+@'])")  # what kept a cell from being a formula


@dataclass
class Decisions:
    are_names: bool  # a vocabulary lists the terms' names, and a thesaurus words
    keep: list[str] = field(default_factory=list)
    drop: list[str] = field(default_factory=list)
    merge: dict[str, str] = field(default_factory=dict)  # each term, and the name that it takes
    separate: list[str] = field(default_factory=list)

    def steps(self, sieve: Sieve) -> list[Step]:
        """Merges come first. An entry that matches nothing stays as it is, and so is listed."""
        entries = (*self.keep, *self.drop, *self.merge, *self.merge.values())
        found = sieve.find(entries) if self.are_names else resolving.meant(sieve, entries)
        lost = np.flatnonzero(found == NONE)  # a spreadsheet writes "true" as TRUE
        found[lost] = resolving.meant(sieve, tuple(entries[place].lower() for place in lost))
        matched = (entry for entry, column in zip(entries, found, strict=True) if column != NONE)
        names = dict(zip(matched, as_list(sieve.names_of(found[found != NONE])), strict=True))

        def named(own: list[str]) -> tuple[str, ...]:
            return tuple(sorted({names.get(entry, entry) for entry in own}))

        moves = {names.get(entry, entry): name for entry, name in self.merge.items()}
        groups: dict[str, list[str]] = {}
        for entry, name in self.merge.items():
            groups.setdefault(_last_name(name, moves, names), []).append(entry)
        merge = Merge(tuple((name, named(own)) for name, own in groups.items()))
        steps = (
            (merge, groups),
            (Keep(named(self.keep)), self.keep),
            (Drop(named(self.drop)), self.drop),
        )
        return [step for step, has_entries in steps if has_entries]


def _last_name(name: str, moves: dict[str, str], terms: dict[str, str]) -> str:
    """What is merged into a term goes where that term goes."""
    passed = [name]
    while (name := moves.get(terms.get(name, name), name)) != passed[-1]:
        if name in passed:
            raise ValueError(f"{name!r} and {passed[-1]!r} are merged into each other.")
        passed.append(name)
    return name


def read_decisions(path: PathLike) -> Decisions:
    table = read_spreadsheet(path, {"term", "decision", "label", "replace by"}).fillna("")
    is_vocabulary = {"term", "decision"} <= set(table)
    if not is_vocabulary and not {"label", "replace by"} <= set(table):
        raise ValueError(
            f"{path} needs the columns 'term' and 'decision' of an exported vocabulary, or "
            f"'label' and 'replace by' of a thesaurus. It has {', '.join(map(repr, table))}."
        )
    decisions = Decisions(is_vocabulary)
    seen: dict[str, str] = {}
    rows = table[["term", "decision"] if is_vocabulary else ["label", "replace by"]]
    for cells in rows[rows.iloc[:, int(is_vocabulary)] != ""].itertuples(index=False):
        term, cell = (_ESCAPE.sub("", " ".join(each.split())) for each in cells)
        decision = _DECISION.fullmatch(
            cell if is_vocabulary else f"merge: {cell}" if cell else "drop"
        )
        if not decision or not term:
            raise ValueError(
                f"{path}: the decision on {term!r} is {cell!r}. Write keep, drop, merge into NAME, "
                "rename NAME or separate SPELLING, in the row of a term."
            )
        if seen.setdefault(term, cell).lower() != cell.lower():
            raise ValueError(f"{path} has two decisions on {term!r}: {seen[term]!r} and {cell!r}.")
        if decision["merge"]:
            decisions.merge[term] = decision["merge"]
        elif decision["separate"]:
            decisions.separate += re.split(r" *[,;|] *", decision["separate"])
        else:
            (decisions.keep if decision["keep"] else decisions.drop).append(term)
    return decisions
