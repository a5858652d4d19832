"""The engine as a scikit-learn transformer."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from termsieve.saving import PathLike
from termsieve.selection.base import as_selector
from termsieve.terms.columns.documents import Documents
from termsieve.terms.generation import generate_terms
from termsieve.terms.recipes.recipe import Recipe

_UNCHANGED = "recipe"  # None cannot say this: it turns a step off


# As CountVectorizer's, its matrix stays sparse whatever scikit-learn's `transform_output` says.
class TermVectorizer(TransformerMixin, BaseEstimator, auto_wrap_output_keys=None):  # type: ignore[misc,call-arg]
    """Texts to a matrix of terms, in the place of CountVectorizer or TfidfVectorizer.

    ``recipe`` is a Recipe, a preset or a saved file, and the other arguments are a `Recipe`'s
    settings. One left at ``"recipe"``, or a ``language`` of None, is taken from the recipe.
    ``selector`` runs after the recipe's own selections. After a fit, ``fitted_`` is the Vocabulary.

    >>> vectorizer = TermVectorizer(bigrams=False).fit(["Dry soils", "wet soil"])
    >>> vectorizer.get_feature_names_out().tolist()
    ['dry', 'soil', 'wet']
    >>> vectorizer.transform(["The soils are dry"]).toarray().tolist()
    [[1, 1, 0]]
    """

    def __init__(
        self,
        recipe: Recipe | PathLike = "default",
        language: str | None = None,
        *,
        words: str = _UNCHANGED,
        accents: str = _UNCHANGED,
        stop_words: Iterable[str] | None = _UNCHANGED,
        add_stop_words: Iterable[str] = _UNCHANGED,
        remove_stop_words: Iterable[str] = _UNCHANGED,
        stemmer: str | None = _UNCHANGED,
        protect: Iterable[str] = _UNCHANGED,
        bigrams: bool | str = _UNCHANGED,
        min_llr: float | str | None = _UNCHANGED,
        min_bigram_count: int | str = _UNCHANGED,
        above_chance: bool | str = _UNCHANGED,
        acronyms: bool | str = _UNCHANGED,
        skip: Iterable[str] = _UNCHANGED,
        separate: Iterable[str] = _UNCHANGED,
        phrases: str = _UNCHANGED,
        longest_phrase: int | str = _UNCHANGED,
        negation: bool | str = _UNCHANGED,
        naming: str = _UNCHANGED,
        weighting: str = _UNCHANGED,
        selector: Any = None,
    ) -> None:
        self.recipe = recipe
        self.language = language
        self.words = words
        self.accents = accents
        self.stop_words = stop_words
        self.add_stop_words = add_stop_words
        self.remove_stop_words = remove_stop_words
        self.stemmer = stemmer
        self.protect = protect
        self.bigrams = bigrams
        self.min_llr = min_llr
        self.min_bigram_count = min_bigram_count
        self.above_chance = above_chance
        self.acronyms = acronyms
        self.skip = skip
        self.separate = separate
        self.phrases = phrases
        self.longest_phrase = longest_phrase
        self.negation = negation
        self.naming = naming
        self.weighting = weighting
        self.selector = selector

    def fit(self, X: Documents, y: Any = None) -> Self:
        self._fit(X, y)
        return self

    def fit_transform(self, X: Documents, y: Any = None) -> sparse.csr_array:
        counts = self._fit(X, y)
        return self.fitted_.weigh(counts)

    def transform(self, X: Documents) -> sparse.csr_array:
        check_is_fitted(self)
        return self.fitted_.transform(X)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        check_is_fitted(self)
        return np.array(self.fitted_.names, dtype=object)

    @property
    def vocabulary_(self) -> dict[str, int]:
        """Each term's column."""
        return {name: column for column, name in enumerate(self.get_feature_names_out())}

    def _fit(self, documents: Documents, labels: Any) -> sparse.csr_array:
        settings = {field.name: getattr(self, field.name, _UNCHANGED) for field in fields(Recipe)}
        settings["language"] = self.language or _UNCHANGED
        changes = {
            name: value
            for name, value in settings.items()
            if not (isinstance(value, str) and value == _UNCHANGED)
        }
        terms = generate_terms(documents, self.recipe, **changes)
        if self.selector is not None:
            if labels is not None and as_selector(self.selector).uses_labels:
                terms = terms.with_labels(list(labels))
            terms = terms.select(self.selector)
        self.fitted_ = terms.vocabulary
        return terms.counts

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags
