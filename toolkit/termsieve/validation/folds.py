"""Check the labels, and deal the documents into folds."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from termsieve.arrays import Integers
from termsieve.terms.labels import in_row_order
from termsieve.terms.terms import Terms, require_terms


def checked_labels(terms: Terms, labels: Any) -> pd.Series:
    """One label a document, in row order: the documents' own, a column's, or those given."""
    require_terms(terms)
    documents = terms.documents
    if labels is None:
        labels = terms.labels
    elif isinstance(labels, str):
        if labels not in documents:
            raise ValueError(f"No column {labels!r}. There are: {', '.join(documents.columns)}.")
        labels = documents[labels]
    if labels is None:
        raise ValueError(
            "The documents have no labels. Pass labels=, or use neighbours_kept, which needs none."
        )
    series = in_row_order(documents.index, labels)
    if len(missing := series.index[series.isna()]):
        raise ValueError(
            f"Labels are missing for {len(missing):,} of the documents, such as {missing[0]!r}. "
            "Label them, or drop them."
        )
    if series.nunique() < 2:
        raise ValueError(
            f"There is only one class, {series.tolist()[0]!r}. Validation needs two or more."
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
    """The number of different documents in each class."""
    return pd.Series(groups).groupby(labels.to_numpy()).nunique()


def deal_folds(labels: pd.Series, groups: Integers, folds: int, seed: int) -> Integers:
    """Each document's fold. Groups are shuffled, ordered by class and dealt like cards."""
    if not isinstance(folds, int | np.integer) or folds < 2:
        raise ValueError(f"folds must be a whole number of 2 or more, not {folds!r}.")
    sizes = class_sizes(labels, groups)
    if (size := sizes.min()) < folds:
        fewer = f", or pass folds={size}" if size > 1 else ""
        raise ValueError(
            f"The class {str(sizes.idxmin())!r} is too small for {folds} folds: its number of "
            f"different documents is {size}. Add documents or drop the class{fewer}."
        )
    classes = pd.factorize(labels, sort=True)[0][np.unique(groups, return_index=True)[1]]
    shuffled = np.random.default_rng(seed).permutation(len(classes))
    dealt = np.empty(len(classes), np.intp)
    dealt[shuffled[np.argsort(classes[shuffled], kind="stable")]] = np.arange(len(classes)) % folds
    return dealt[groups]
