"""Documents -> Terms."""

import warnings
from typing import Any

from termsieve.saving import PathLike
from termsieve.terms.columns.documents import Documents, read_rows
from termsieve.terms.recipes.recipe import Recipe, as_recipe
from termsieve.terms.terms import Terms


def generate_terms(
    documents: Documents, recipe: Recipe | PathLike = "default", **changes: Any
) -> Terms:
    """Words and significant phrases, with one row for each document, in order.

    ``documents`` is a Corpus or any iterable of strings. ``recipe`` is a Recipe, a preset
    (``default``, ``stems``, ``nogueira``, ``gaigole``) or a saved file. ``changes`` overrule its
    settings, which `Recipe` lists.

    >>> terms = generate_terms(["Type 2 diabetes in GPs", "A GP with type 2 diabetes"])
    >>> terms.names.tolist(), terms.counts.toarray().tolist()
    (['GP', 'diabetes', 'type', 'type 2 diabetes'], [[1, 1, 1, 1], [1, 1, 1, 1]])
    """
    recipe = as_recipe(recipe, **changes)
    terms = Terms.of_rows(read_rows(documents, recipe), recipe)
    warn_of_unmatched(terms.unmatched)
    return terms


def warn_of_unmatched(entries: tuple[str, ...]) -> None:
    if entries:
        warnings.warn(f"These hand edits match no term: {list(entries)}", stacklevel=3)
