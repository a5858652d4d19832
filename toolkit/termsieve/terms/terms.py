"""A count matrix that knows what its rows and columns are, and how it was made."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from html import escape
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse

from termsieve.arrays import Integers
from termsieve.selection.scores import document_frequency, term_frequency
from termsieve.terms.bigrams import BigramScores
from termsieve.terms.labels import in_row_order
from termsieve.terms.lookup import resolve
from termsieve.terms.recipe import Recipe, word_list
from termsieve.terms.sieve import Sieve
from termsieve.terms.source import Documents
from termsieve.terms.steps import Drop, Keep, Select, Step
from termsieve.terms.vocabulary import Vocabulary


class Terms:
    """The terms of a collection. `generate_terms` makes one, and every method gives a new one.

    >>> from termsieve import MinDF, generate_terms
    >>> terms = generate_terms(["Dry soils crack.", "Wet soil"])
    >>> terms.select(MinDF(2)).keep(["cracks"]).names.tolist()
    ['crack', 'soil']
    """

    def __init__(self, sieve: Sieve, recipe: Recipe) -> None:
        self.sieve = sieve
        self.recipe = recipe

    @property
    def counts(self) -> sparse.csr_array:
        """Documents by terms. The columns are in alphabetical order."""
        return self.sieve.counts

    @property
    def documents(self) -> pd.DataFrame:
        """The rows: id, label, language and other metadata."""
        return self.sieve.source.documents

    @property
    def labels(self) -> pd.Series | None:
        """The labels in row order, or None if no document has one."""
        return self.documents["label"] if self.documents["label"].notna().any() else None

    @property
    def languages(self) -> tuple[str, ...]:
        """The documents' languages, the commonest first."""
        return self.sieve.source.languages.codes

    @property
    def copies(self) -> Integers:
        """For each document, the first row that has the same words in the same order."""
        return self.sieve.source.copies

    @cached_property
    def names(self) -> pd.Index:
        """The columns' terms: stems, joined by a space."""
        return self.sieve.source.names(self.sieve.columns)

    @cached_property
    def table(self) -> pd.DataFrame:
        """The columns: each term's commonest ``spelling``, its ``tf`` and its ``df``."""
        columns = {
            "spelling": pd.array(self.sieve.source.spellings(self.sieve.columns), dtype="str"),
            "tf": term_frequency(self.counts),
            "df": document_frequency(self.counts),
        }
        return pd.DataFrame(columns, self.names)

    @cached_property
    def bigram_scores(self) -> BigramScores:
        """`bigrams` as arrays, without the names."""
        return self.sieve.source.test_bigrams(self.sieve.totals, 1)[1]

    @cached_property
    def bigrams(self) -> pd.DataFrame:
        """Every candidate bigram: its ``count``, its ``llr``, and whether the test chose it."""
        scores = self.bigram_scores
        columns = {"count": scores.count, "llr": scores.llr, "chosen": scores.chosen(self.recipe)}
        return pd.DataFrame(columns, self.sieve.source.names(scores.candidates))

    @property
    def steps(self) -> pd.DataFrame:
        """How many unigrams and bigrams were left after each step."""
        source = self.sieve.source
        paired = source.stems.unpack(source.candidates.keys)[1] >= 0
        left: list[tuple[str, Integers]] = [
            ("stop words and stems", np.flatnonzero(self.sieve.totals))
        ]
        for stage in self.sieve.stages[0 if self.recipe.bigrams else 1 :]:
            left.append((describe(stage.step), stage.columns))
        rows = [(step, (~paired[c]).sum(), paired[c].sum(), len(c)) for step, c in left]
        table = pd.DataFrame(rows, columns=["after", "unigrams", "bigrams", "terms"])
        return table.set_index("after")

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The fitted terms without the documents: it saves, and applies to new ones."""
        source, scores = self.sieve.source, self.sieve.scores
        keys = source.candidates.keys.take(self.sieve.columns)
        df, documents = scores["df"], scores.counts.shape[0]
        return Vocabulary(self.recipe, self.languages, source.stems, keys, df, documents)

    def select(self, selector: Any) -> "Terms":
        """Keep the columns that a selector keeps, and those kept by hand."""
        return self.then(Select.of(selector))

    def keep(self, words: Iterable[str] = (), *, names: Iterable[str] = ()) -> "Terms":
        """Keep terms whatever the bigram test and the selections say, earlier or later.

        ``words`` are read as the documents were, or else as terms; ``names`` only as terms.
        """
        return self.then(Keep(self.resolve(words, names)))

    def drop(self, words: Iterable[str] = (), *, names: Iterable[str] = ()) -> "Terms":
        """Drop terms by hand. The arguments are those of `keep`."""
        return self.then(Drop(self.resolve(words, names)))

    def choose_bigrams(self, min_llr: float | None = 3.84, min_count: int | None = None) -> "Terms":
        """Test the bigrams again, and repeat the selections. ``min_count`` stays if not given."""
        if not self.recipe.bigrams:
            raise ValueError("The recipe makes no bigrams. Generate the terms with bigrams=True.")
        count = self.recipe.min_bigram_count if min_count is None else min_count
        recipe = self.recipe.replace(min_llr=min_llr, min_bigram_count=count)
        return Terms(Sieve.run(self.sieve.source, recipe, self.sieve.rows), recipe)

    def fit_on(self, rows: ArrayLike) -> "Terms":
        """All the documents, in the columns that the recipe gives on some rows alone."""
        deciding = np.zeros(self.counts.shape[0], dtype=bool)
        deciding[np.asarray(rows)] = True
        return Terms(Sieve.run(self.sieve.source, self.recipe, deciding), self.recipe)

    def with_labels(self, labels: Iterable[Any]) -> "Terms":
        """The same terms, with these labels for the documents."""
        labels = in_row_order(self.documents.index, labels).array
        source = replace(self.sieve.source, rows=self.documents.assign(label=labels))
        return Terms(replace(self.sieve, source=source), self.recipe)

    def transform(self, documents: Documents) -> sparse.csr_array:
        """The counts of new documents, in these columns."""
        return self.vocabulary.count(documents)

    def to_frame(self, weighting: str | None = None) -> pd.DataFrame:
        """The matrix as a sparse DataFrame, under the recipe's weighting or another."""
        matrix = self.vocabulary.weigh(self.counts, weighting)
        return pd.DataFrame.sparse.from_spmatrix(matrix, self.documents.index, self.names)

    def then(self, step: Step) -> "Terms":
        """Take one more step, such as one of another recipe's ``selections``."""
        recipe = self.recipe.replace(selections=(*self.recipe.selections, step))
        return Terms(self.sieve.then(step), recipe)

    def resolve(self, words: Iterable[str] = (), names: Iterable[str] = ()) -> tuple[str, ...]:
        """The terms that `keep` and `drop` take these arguments to mean."""
        if isinstance(words, pd.Index) and words.name == "term":
            words, names = (), [*words, *names]
        words, names = word_list("words", words), word_list("names", names)
        return resolve(self.sieve.source, self.recipe, words, names)

    def __len__(self) -> int:
        return len(self.sieve.columns)

    def __repr__(self) -> str:
        mixed = "mixed languages: " if len(self.languages) > 1 else ""
        documents = f"{self.counts.shape[0]:,} documents ({mixed}{', '.join(self.languages)})"
        return f"Terms: {len(self):,} terms in {documents}"

    def _repr_html_(self) -> str:
        steps = self.steps.map("{:,}".format).rename_axis(index=None, columns="after")
        return f"<p>{escape(repr(self))}</p>{steps.to_html()}"


def require_terms(terms: object) -> None:
    if not isinstance(terms, Terms):
        raise TypeError(
            f"Expected the result of generate_terms, or a tuner's selection, "
            f"not a {type(terms).__name__}."
        )


def describe(step: Step | None) -> str:
    if step is None or isinstance(step, Select):
        return "bigram test" if step is None else repr(step)
    return "kept by hand" if isinstance(step, Keep) else "dropped by hand"
