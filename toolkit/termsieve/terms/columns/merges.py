"""Candidates that share one column."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from termsieve.arrays import TEXT, Integers


@dataclass(frozen=True)
class Merges:
    """One member of each group, its leader, stands for it among the columns."""

    leaders: dict[int, int] = field(default_factory=dict)  # by member
    names: dict[int, str] = field(default_factory=dict)  # by leader

    def joined(self, groups: Iterable[tuple[str, list[int]]]) -> "Merges":
        """Add named groups of columns. The first of each leads it."""
        moves: dict[int, int] = {}
        names = dict(self.names)
        for name, columns in groups:
            moves |= dict.fromkeys(columns, columns[0])
            for column in columns:
                names.pop(column, None)
            names[columns[0]] = name
        earlier = {member: moves.get(leader, leader) for member, leader in self.leaders.items()}
        return Merges(earlier | moves, names)

    def lead(self, candidates: Integers) -> Integers:
        """The column of each of a few candidates."""
        return np.array([self.leaders.get(each, each) for each in candidates.tolist()], np.intp)

    def members(self, columns: Integers) -> tuple[Integers, Integers]:
        """All the candidates that these columns count, and the place of each one's column."""
        places = np.arange(len(columns))
        if not self.leaders:
            return columns, places
        led = np.isin(columns, list(self.names))
        place_of = dict(zip(columns[led].tolist(), places[led].tolist(), strict=True))
        others = [(m, place_of[to]) for m, to in self.leaders.items() if m != to and to in place_of]
        members, their_places = np.array(others, np.intp).reshape(-1, 2).T
        return np.append(columns, members), np.append(places, their_places)

    def renamed(self, columns: Integers, names: pa.Array) -> pa.Array:
        if not self.names:
            return names
        led = np.isin(columns, list(self.names))
        own = pa.array([self.names[leader] for leader in columns[led].tolist()], TEXT)
        return pc.replace_with_mask(names, pa.array(led), own)
