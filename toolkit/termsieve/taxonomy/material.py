"""What a tree keeps of the Terms that it grew from."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.preprocessing import normalize

from termsieve.arrays import Floats, Integers, Mask
from termsieve.selection.scores import document_frequency
from termsieve.taxonomy.captions import captions
from termsieve.taxonomy.clustering import unit_weights
from termsieve.terms.terms import Terms
from termsieve.terms.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class Material:
    """Enough to name and split topics, and to place new documents. It holds no whole text."""

    ids: pd.Index
    captions: list[str]
    counts: sparse.csr_array
    spellings: list[str]
    termhood: Floats
    vocabulary: Vocabulary

    @classmethod
    def of(cls, terms: Terms) -> Self:
        # The selections have done their work, and a user's own selector could not be saved.
        vocabulary = replace(terms.vocabulary, recipe=terms.recipe.replace(selections=()))
        spellings, termhood = terms.table["spelling"].tolist(), terms.scores["termhood"]
        ids = terms.documents.index
        return cls(ids, captions(terms), terms.counts, spellings, termhood, vocabulary)

    @cached_property
    def weights(self) -> sparse.csr_array:
        return unit_weights(self.counts, self.counts)

    @cached_property
    def df(self) -> Integers:
        return document_frequency(self.counts)

    @cached_property
    def has_terms(self) -> Mask:
        has_terms: Mask = np.diff(self.counts.indptr) > 0
        return has_terms

    @cached_property
    def sureness(self) -> Floats:
        """Termhood, capped: among the best tenth, more of it is mere frequency."""
        return self.termhood.clip(max=np.quantile(self.termhood, 0.9))

    def centres(self, groups: list[Integers]) -> Floats:
        """The direction of the mean of each group of rows."""
        centres: Floats = normalize([self.weights[rows].sum(axis=0) for rows in groups])
        return centres
