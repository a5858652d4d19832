"""What differs between groups of documents."""

from collections.abc import Iterable
from typing import Any, Literal

import numpy as np
import pandas as pd
from scipy import special, stats

from termsieve.arguments import OneOrMore, checked
from termsieve.arrays import Floats, Integers
from termsieve.selection.scores import best_first, document_frequency, term_frequency
from termsieve.taxonomy.tree import Topic
from termsieve.terms.labels import in_row_order
from termsieve.terms.terms import Terms

Grouping = str | Topic | Iterable[Any]


@checked
def keyness(
    terms: Terms,
    by: Grouping = "label",
    k: OneOrMore | None = 20,
    *,
    count: Literal["documents", "uses"] = "documents",
) -> pd.DataFrame:
    """The ``k`` of the ``terms`` that most set each group apart from the other documents.

    ``by`` is a column of `Terms.documents`, one value a document, or a topic tree, whose leaves
    are the groups. A document with no group is left out. ``k=None`` gives every term, down to
    those that the group avoids. The table is indexed by group and term:

    - ``count`` of ``total``: the group's documents that hold the term, of all its documents.
      ``rest_count`` and ``rest_total`` are the same for the other groups.
    - ``g2``, ``p``: the log-likelihood ratio test of those four numbers.
    - ``log_ratio``: log2 of the ratio of the two shares. A count of 0 is taken as 0.5.
    - ``p_adjusted``: by Benjamini and Hochberg's method, over all the terms in that group.

    ``count="uses"`` counts a term's uses among those of all the ``terms``, as corpus linguists do.
    It suits a few long texts, but its p is too small, since a text tends to repeat its words.

    >>> from termsieve import generate_terms
    >>> terms = generate_terms(["soil, rain", "soil", "wind, rain", "wind"])
    >>> keyness(terms, ["farm", "farm", "grid", "grid"]).index.tolist()
    [('farm', 'soil'), ('grid', 'wind')]
    """
    groups = groups_of(terms, by)
    if len(groups.categories) < 2:
        raise ValueError(f"Keyness needs two groups or more, not {len(groups.categories)}.")

    def tally(rows: Any) -> tuple[Integers, int]:
        if count == "documents":
            return document_frequency(terms.counts[rows]), int(rows.sum())
        uses = term_frequency(terms.counts[rows])
        return uses, int(uses.sum())

    everywhere, grand_total = tally(groups.codes >= 0)
    used = np.flatnonzero(everywhere)
    spellings, tables = terms.table["spelling"], {}
    for code, group in enumerate(groups.categories):
        own, total = tally(groups.codes == code)
        table = _contrast(own[used], total, (everywhere - own)[used], grand_total - total)
        lead = np.sign(table["count"] * table["rest_total"] - table["rest_count"] * total)
        order = best_first((lead * table["g2"]).to_numpy())
        order = order if k is None else order[: min(k, (lead > 0).sum())]
        shown = spellings.iloc[used[order]]
        tables[group] = shown.to_frame().join(table.iloc[order].set_axis(shown.index))
    return pd.concat(tables, names=["group", "term"])


def groups_of(terms: Terms, by: Grouping) -> pd.Categorical:
    """Each document's group. The categories are in order, and each has a document."""
    ids = terms.documents.index
    if isinstance(by, Topic):
        frame = by.to_frame()
        if not frame.index.isin(ids).all():
            raise ValueError("The tree is of other documents. Pass tree.place(corpus)['path'].")
        names = frame["number"] + " " + frame["topic"]
        order = [f"{leaf.number} {leaf.name}" for leaf in by.leaves()]
        return pd.Categorical(names if names.index.equals(ids) else names.reindex(ids), order)
    if isinstance(by, str):
        filled = terms.documents.dropna(axis="columns", how="all")
        if by not in filled:
            raise ValueError(
                f"The documents have no values in a column {by!r}. Choose from"
                f" {', '.join(map(str, filled))}, or give one value a document."
            )
        by = filled[by]
    values = in_row_order(ids, by)
    if not values.map(pd.api.types.is_scalar).all():
        raise ValueError("Each document must have one group, and some have a list.")
    kind = getattr(by, "dtype", None)  # a Categorical has an order of its own
    own_order = kind if isinstance(kind, pd.CategoricalDtype) else None
    return pd.Categorical(values.convert_dtypes(), dtype=own_order).remove_unused_categories()


def _contrast(count: Integers, total: int, rest: Integers, rest_total: int) -> pd.DataFrame:
    observed = np.array([[count, total - count], [rest, rest_total - rest]], float)
    expected = observed.sum(axis=0) * observed.sum(axis=1, keepdims=True) / (total + rest_total)
    g2 = 2 * special.rel_entr(observed, expected).sum(axis=(0, 1)).clip(0)
    p = special.erfc(np.sqrt(g2 / 2))  # chi-squared with one degree of freedom

    def log_share(some: Integers, of: int) -> Floats:
        return np.log2(np.maximum(some, 0.5) / (of or np.nan))

    return pd.DataFrame(
        {
            "count": count,
            "total": total,
            "rest_count": rest,
            "rest_total": rest_total,
            "g2": g2,
            "log_ratio": log_share(count, total) - log_share(rest, rest_total),
            "p": p,
            "p_adjusted": stats.false_discovery_control(p),
        }
    )
