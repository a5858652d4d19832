"""Check the labels, set aside what cannot be tested, and deal the rest into folds."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from termsieve.arrays import Integers
from termsieve.messages import counted, some_of
from termsieve.terms.labels import in_row_order
from termsieve.terms.terms import Terms

ASIDE = -1


@dataclass(frozen=True)
class Folds:
    labels: pd.Series
    names: pd.Index  # of the classes that are tested
    classes: Integers  # by document: a place in `names`, or ASIDE
    dealt: Integers  # by document: its fold, or ASIDE
    notes: tuple[str, ...]  # on what was set aside


def checked_labels(terms: Terms, labels: Any) -> pd.Series:
    """A label or none for each document: the documents' own, a column's, or those given."""
    documents = terms.documents
    if isinstance(labels, str):
        if labels not in documents:
            columns = ", ".join(map(str, documents.columns))
            raise ValueError(f"No column {labels!r}. There are: {columns}.")
        labels = documents[labels]
    series = terms.labels if labels is None else in_row_order(documents.index, labels)
    if series is None or series.isna().all():
        raise ValueError(
            "The documents have no labels. Pass labels=, or use neighbours_kept, which needs none."
        )
    if series.dtype == object and not series.map(pd.api.types.is_scalar).all():
        raise ValueError("Each document must have one label. For several, use reuters_study.")
    series = series.convert_dtypes()  # so that a missing label does not turn 3 into 3.0
    if series.nunique() < 2:
        raise ValueError(
            f"There is only one class, '{series.dropna().iloc[0]}'. Validation needs two or more."
        )
    return series


def copy_groups(terms: Terms) -> Integers:
    """A number for each document, which its copies and near copies share."""
    documents, rows = terms.documents, np.arange(len(terms.copies))
    originals = [terms.copies]
    if "near_duplicate_of" in documents:
        marked = documents.index.get_indexer(documents["near_duplicate_of"])
        originals.append(np.where(marked < 0, rows, marked))
    links = np.tile(rows, len(originals)), np.concatenate(originals)
    graph = sparse.coo_array((np.ones(len(links[0])), links), shape=(len(rows), len(rows)))
    groups: Integers = connected_components(graph, directed=False)[1]
    return groups


def class_sizes(labels: pd.Series, groups: Integers) -> pd.Series:
    """The number of different documents in each class, the largest first."""
    sizes = pd.Series(groups).groupby(labels.array, sort=False).nunique()
    return sizes.sort_values(ascending=False, kind="stable")


def make_folds(terms: Terms, labels: Any, folds: int, seed: int) -> Folds:
    """A class needs a document in each fold."""
    known, groups = checked_labels(terms, labels), copy_groups(terms)
    sizes = class_sizes(known, groups)
    if (second := sizes.iloc[1]) < folds:
        raise ValueError(
            f"{folds} folds need two classes of {folds} different documents, and the second "
            f"largest, '{sizes.index[1]}', has {second}. "
            + (f"Pass folds={second}." if second > 1 else "Add documents.")
        )
    small, notes = sizes[sizes < folds], []
    if unlabelled := int(known.isna().sum()):
        notes.append(f"Set aside: {counted(unlabelled, 'document')} with no label.")
    if len(small):
        listed = some_of([f"'{name}' ({size})" for name, size in small.items()])
        notes.append(
            f"Set aside, with fewer different documents than the {folds} folds: "
            f"the class{'es' * (len(small) > 1)} {listed}."
        )
    classes, names = pd.factorize(known.mask(known.isin(small.index)), sort=True)
    dealt, tested = np.full(len(known), ASIDE), classes != ASIDE
    dealt[tested] = deal_folds(known[tested], groups[tested], folds, seed)
    return Folds(known, names, classes, dealt, tuple(notes))


def deal_folds(labels: pd.Series, groups: Integers, folds: int, seed: int) -> Integers:
    """Each document's fold. Groups are shuffled, ordered by class and dealt like cards."""
    _, firsts, groups = np.unique(groups, return_index=True, return_inverse=True)
    classes = pd.factorize(labels, sort=True)[0][firsts]
    shuffled = np.random.default_rng(seed).permutation(len(classes))
    dealt = np.empty(len(classes), np.intp)
    dealt[shuffled[np.argsort(classes[shuffled], kind="stable")]] = np.arange(len(classes)) % folds
    return dealt[groups]
