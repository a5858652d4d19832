"""Error-based pruning with subtree raising."""

import functools
import math
from collections.abc import Callable
from statistics import NormalDist

from .tree import Node, RowSet, Split

SIMPLER_WITHIN = 0.1  # errors; the simpler tree wins unless it is worse by more than this


def prune(root: Node, classes: list[RowSet], confidence: float) -> None:
    """Prune in place, and leave in each node the training rows that reach it.

    From the leaves up, a node becomes a leaf, gives way to its larger branch, or stays: whichever
    is expected to make the fewest errors.
    """

    @functools.cache
    def mistakes(rows: RowSet) -> int:
        return rows.bit_count() - max([(rows & members).bit_count() for members in classes])

    @functools.cache
    def leaf_errors(rows: RowSet) -> float:
        return expected_errors(rows.bit_count(), mistakes(rows), confidence)

    all_rows = sum(classes)
    _collapse(root, all_rows, mistakes)
    pending = [(root, all_rows, False)]
    while pending:
        node, rows, branches_done = pending.pop()
        split = node.split
        if split is None:
            node.rows, node.errors = rows, leaf_errors(rows)
        elif not branches_done:
            pending.append((node, rows, True))
            # A branch that was pruned on these very rows would come out the same.
            pending += [(to, sent, False) for to, sent in split.route(rows) if to.rows != sent]
        else:
            larger = _larger_branch(split)
            as_is = split.low.errors + split.high.errors
            if_raised = _errors_with(larger, rows ^ larger.rows, leaf_errors)
            if leaf_errors(rows) <= min(as_is, if_raised) + SIMPLER_WITHIN:
                node.split = None
            elif if_raised <= as_is + SIMPLER_WITHIN:
                node.split = larger.split
            else:
                node.rows, node.errors = rows, as_is
                continue
            pending.append((node, rows, False))


def expected_errors(size: int, mistakes: int, confidence: float) -> float:
    """A leaf's size times the upper confidence limit of its error rate.

    The limit is exact for a leaf without mistakes, and otherwise Wilson's, with a continuity
    correction. Quinlan's own example is a clean leaf of six:

    >>> round(expected_errors(6, 0, confidence=0.25) / 6, 3)
    0.206
    """
    if not mistakes:
        return size * (1 - math.pow(confidence, 1 / size))
    z, errors = NormalDist().inv_cdf(1 - confidence), mistakes + 0.5
    margin = z * math.sqrt(errors * (1 - errors / size) + z * z / 4)
    return (errors + z * z / 2 + margin) / (1 + z * z / size)


def _collapse(root: Node, all_rows: RowSet, mistakes: Callable[[RowSet], int]) -> None:
    """Make a leaf of each subtree that gets no more training rows right than a leaf would."""
    visits = [(root, all_rows)]
    for node, rows in visits:
        if node.split:
            visits += node.split.route(rows)
    made: dict[Node, int] = {}
    for node, rows in reversed(visits):
        if node.split and (below := made[node.split.low] + made[node.split.high]) < mistakes(rows):
            made[node] = below
        else:
            node.split, made[node] = None, mistakes(rows)


def _larger_branch(split: Split) -> Node:
    return split.low if split.low.rows.bit_count() > split.high.rows.bit_count() else split.high


def _errors_with(top: Node, extra: RowSet, leaf_errors: Callable[[RowSet], float]) -> float:
    """The errors expected of a pruned subtree if it took these rows as well as its own."""
    errors, pending = top.errors, [(top, extra)]
    while pending:
        node, rows = pending.pop()
        while split := node.split:  # the hot loop of pruning, so `route` is spelled out
            low_rows = rows & split.goes_low
            if low_rows and low_rows != rows:
                pending.append((split.high, rows ^ low_rows))
            node, rows = (split.low, low_rows) if low_rows else (split.high, rows)
        errors += leaf_errors(node.rows | rows) - node.errors
    return errors
