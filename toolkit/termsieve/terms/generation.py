"""Documents -> Terms."""

from typing import Any

from termsieve.saving import PathLike
from termsieve.terms.recipe import Recipe, as_recipe
from termsieve.terms.sieve import Sieve
from termsieve.terms.source import Documents, read_source
from termsieve.terms.terms import Terms


def generate_terms(
    documents: Documents, recipe: Recipe | PathLike = "default", **changes: Any
) -> Terms:
    """Stems and significant bigrams, with one row for each document, in order.

    ``documents`` is a Corpus or any iterable of strings. ``recipe`` is a Recipe, a preset
    (``default``, ``nogueira``, ``gaigole``) or a saved file, and ``changes`` overrule its settings.

    >>> terms = generate_terms(["Irrigated soils", "We irrigate the soil."], bigrams=False)
    >>> terms.names.tolist(), terms.counts.toarray().tolist()
    (['irrig', 'soil'], [[1, 1], [1, 1]])
    """
    recipe = as_recipe(recipe, **changes)
    return Terms(Sieve.run(read_source(documents, recipe), recipe), recipe)
