"""A count matrix that knows what its rows and columns are, and how it was made."""

import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from html import escape
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import ArrayLike
from scipy import sparse

from termsieve.arguments import bad_argument, checked
from termsieve.arrays import Integers
from termsieve.counting.candidates import Candidates
from termsieve.counting.phrase_test import PhraseScores, score_phrases
from termsieve.saving import PathLike
from termsieve.selection.named_scores import Scores
from termsieve.selection.scores import document_frequency, term_frequency
from termsieve.selection.weights import weigh_counts
from termsieve.terms.accounts import steps_table
from termsieve.terms.columns.documents import Documents, Rows
from termsieve.terms.columns.glossary import Glossary
from termsieve.terms.columns.sieve import Sieve
from termsieve.terms.edits import resolving
from termsieve.terms.labels import in_row_order
from termsieve.terms.recipes.recipe import Recipe
from termsieve.terms.recipes.steps import Drop, Keep, Merge, Select, Step
from termsieve.terms.recipes.word_lists import merge_groups, word_list
from termsieve.terms.vocabulary import Vocabulary
from termsieve.tokens.tokens import Tokens

if TYPE_CHECKING:
    from termsieve.selection.base import Selector


class Terms:
    """The terms of a collection. `generate_terms` makes one, and every method gives a new one.

    >>> from termsieve import MinDF, generate_terms
    >>> terms = generate_terms(["Dry soils crack.", "Wet soil"])
    >>> terms.select(MinDF(2)).keep(["cracks"]).names.tolist()
    ['crack', 'soil']
    """

    def __init__(self, sieve: Sieve, recipe: Recipe) -> None:
        self._sieve = sieve
        self.recipe = recipe
        #: Documents by terms. The columns are in the order of their names.
        self.counts: sparse.csr_array = sieve.counts

    @classmethod
    def of_rows(cls, rows: Rows, recipe: Recipe) -> "Terms":
        """Count the ``rows``, which are cut into words already, and follow a ``recipe``."""
        glossary = Glossary(Candidates.count(rows.tokens(recipe)))
        return cls(Sieve.run(glossary, rows, recipe), recipe)

    @property
    def tokens(self) -> Tokens:
        """Each word of the documents, with its form and its fate."""
        return self._sieve.glossary.tokens

    @property
    def documents(self) -> pd.DataFrame:
        """The rows: id, label, language and other metadata."""
        return self._sieve.rows.documents

    @property
    def report(self) -> pd.DataFrame | None:
        """What became of each input, as `Corpus.report` says, or None if there was no Corpus."""
        return self._sieve.rows.report

    @property
    def labels(self) -> pd.Series | None:
        """The labels in row order, or None if no document has one."""
        return self._sieve.rows.labels

    @property
    def languages(self) -> tuple[str, ...]:
        """The documents' languages, the commonest first."""
        return self._sieve.rows.languages.codes

    @property
    def copies(self) -> Integers:
        """For each document, the first row that it is a copy of, as a Corpus marks them."""
        return self._sieve.rows.copies

    @cached_property
    def names(self) -> pd.Index:
        """The columns' terms."""
        return _index(self._sieve.names_of(self._sieve.columns))

    @cached_property
    def table(self) -> pd.DataFrame:
        """The columns: each term's commonest ``spelling``, its ``tf`` and its ``df``."""
        columns = {
            "spelling": pd.array(self._sieve.spellings_of(self._sieve.columns), dtype="str"),
            "tf": term_frequency(self.counts),
            "df": document_frequency(self.counts),
        }
        return pd.DataFrame(columns, self.names)

    @property
    def scores(self) -> Scores:
        """Any score's values by name, as arrays in the order of the columns."""
        return self._sieve.scores

    @property
    def selector(self) -> "Selector | None":
        """The last selector that was applied, as it was fitted."""
        return next((stage.selector for stage in self._sieve.stages[::-1] if stage.selector), None)

    @property
    def ranking(self) -> pd.Series | None:
        """The scores by which the last `TopTerms` chose. A term added since has none."""
        for before, stage in reversed(list(pairwise(self._sieve.stages))):
            if stage.selector and stage.selector.is_ranking:
                scores = pd.Series(stage.selector.scores_, before.columns)
                scores = scores.reindex(self._sieve.columns).set_axis(self.names)
                return scores.rename(stage.selector.scored_by)
        return None

    @cached_property
    def bigram_scores(self) -> PhraseScores:
        """`bigrams` as arrays, without the names."""
        sieve = self._sieve
        return score_phrases(sieve.glossary.candidates, sieve.totals, sieve.deciding, 1)

    @cached_property
    def bigrams(self) -> pd.DataFrame:
        """Every candidate phrase: its ``count``, its ``llr``, and whether it was ``chosen``."""
        scores = self.bigram_scores
        columns = {"count": scores.count, "llr": scores.llr, "chosen": scores.chosen(self.recipe)}
        return pd.DataFrame(columns, _index(self._sieve.glossary.names(scores.candidates)))

    @property
    def steps(self) -> pd.DataFrame:
        """How many words (``unigrams``) and phrases (``bigrams``) were left after each step."""
        return steps_table(self._sieve, self.recipe, self.bigram_scores.candidates)

    @property
    def unmatched(self) -> tuple[str, ...]:
        """The recipe's hand edits that match no term of these documents."""
        return self._sieve.unmatched

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The fitted terms without the documents: it saves, and applies to new ones."""
        return Vocabulary.of_sieve(self._sieve, self.recipe)

    @checked
    def forms(self, word: str) -> pd.Series:
        """The spellings that the term of a ``word`` or phrase counts, the commonest first.

        >>> from termsieve import generate_terms
        >>> generate_terms(["One analysis of two analyses. Analysis!"]).forms("analyses").to_dict()
        {'analysis': 2, 'analyses': 1}
        """
        spellings = resolving.spellings(self._sieve, resolving.resolve(self._sieve, (word,), ()))
        return spellings.set_index("spelling")["count"]

    @property
    def spellings(self) -> pd.DataFrame:
        """`forms` for all the terms: each ``spelling``, with its ``count`` and its ``column``."""
        table = resolving.spellings(self._sieve, self._sieve.columns)
        return table.set_axis(self.names.take(table["column"]))

    def select(self, selector: Any) -> "Terms":
        """Keep the columns that a ``selector`` keeps, and those kept by hand."""
        return self.then(Select.of(selector))

    def reset(self) -> "Terms":
        """These terms with no selection and no hand edit."""
        return self._under(self.recipe.replace(selections=())) if self.recipe.selections else self

    def unselected(self) -> "Terms":
        """These terms with the hand edits, but with no selector applied."""
        steps = [step for step in self.recipe.selections if not isinstance(step, Select)]
        is_same = len(steps) == len(self.recipe.selections)
        return self if is_same else self._under(self.recipe.replace(selections=steps))

    def keep(self, words: Iterable[str] = (), *, names: Iterable[str] = ()) -> "Terms":
        """Keep terms whatever the phrase test and the selections say, earlier or later.

        ``words`` are read as the documents were, or else as terms; ``names`` only as terms.
        """
        return self.then(Keep(self.resolve(words, names)))

    def drop(
        self, words: Iterable[str] = (), *, names: Iterable[str] = (), holding: Iterable[str] = ()
    ) -> "Terms":
        """Drop terms by hand. ``words`` and ``names`` are as in `keep`.

        Every term that holds one of the words or phrases in ``holding`` goes too.
        """
        held = word_list("holding", holding)
        dropped = self.then(Drop(self.resolve(words, names), held))
        for word in set(dropped.unmatched).intersection(held):
            raise ValueError(f"No term holds {word!r}: explain(terms, {word!r}) says why.")
        return dropped

    def merge(self, groups: Mapping[str, Iterable[str]]) -> "Terms":
        """Make one term of each list of words and phrases in ``groups``, under the name given.

        If that name is itself a term, it is merged too. Uses that overlap count once.

        >>> from termsieve import generate_terms
        >>> terms = generate_terms(["multicriteria", "multiple criteria"])
        >>> terms.merge({"MCDA": ["multicriteria", "multiple criteria"]}).table.loc["MCDA", "tf"]
        np.int64(2)
        """
        return self.then(Merge(resolving.resolve_groups(self._sieve, merge_groups(groups))))

    def separate(self, words: Iterable[str]) -> "Terms":
        """Take each of these ``words`` out of the term that it was joined to. It counts again."""
        if not (listed := word_list("words", words)):
            return self
        apart = resolving.separable(self._sieve, listed)
        recipe = self.recipe.replace(separate=(*self.recipe.separate, *apart))
        glossary = Glossary(Candidates.count(self._sieve.rows.tokens(recipe)))
        return self._under(recipe, glossary=glossary)

    @checked
    def review(self, path: PathLike) -> "Terms":
        """Apply the decisions in the spreadsheet at ``path``.

        That is an exported vocabulary, or a VOSviewer thesaurus (``label``, ``replace by``). In a
        vocabulary's ``decision`` column, write ``keep``, ``drop``, ``merge into NAME``,
        ``rename NAME`` or ``separate SPELLING``.
        """
        from termsieve.terms.edits.review import read_decisions  # it loads the readers of tables

        decisions = read_decisions(path)
        terms = self.separate(decisions.separate) if decisions.separate else self
        for step in decisions.steps(terms._sieve):
            terms = terms.then(step)
        if unmatched := [entry for entry in terms.unmatched if entry not in self.unmatched]:
            warnings.warn(f"These entries of {path} match no term: {unmatched}", stacklevel=3)
        return terms

    def suggest_merges(self) -> dict[str, list[str]]:
        """The acronyms that the documents define, as in "case-based reasoning (CBR)".

        The result suits `merge`: each phrase, with its acronym. The most used come first.
        """
        from termsieve.terms.edits.definitions import defined_acronyms

        return defined_acronyms(self._sieve)

    def choose_bigrams(self, min_llr: float | None = 3.84, min_count: int | None = None) -> "Terms":
        """Test the phrases again at ``min_llr``, and repeat the selections.

        ``min_count`` stays as it is if not given.
        """
        if not self.recipe.bigrams:
            raise ValueError("The recipe makes no bigrams. Generate the terms with bigrams=True.")
        count = self.recipe.min_bigram_count if min_count is None else min_count
        return self._under(self.recipe.replace(min_llr=min_llr, min_bigram_count=count))

    def fit_on(self, rows: ArrayLike) -> "Terms":
        """All the documents, in the columns that the recipe gives on some ``rows`` alone.

        They are positions, or a mask. Cutoffs that are counts shrink in proportion.
        """
        deciding = np.zeros(self.counts.shape[0], dtype=bool)
        with suppress(IndexError, ValueError):
            deciding[np.asarray(rows)] = True
        if not deciding.any():
            allowed = f"positions among the {len(deciding):,} documents, or a mask of that length"
            raise bad_argument("rows", allowed, rows)
        return self._under(self.recipe, deciding=deciding)

    def _under(self, recipe: Recipe, **changes: Any) -> "Terms":
        sieve = replace(self._sieve, **changes)
        return Terms(Sieve.run(sieve.glossary, sieve.rows, recipe, sieve.deciding), recipe)

    def with_labels(self, labels: Iterable[Any]) -> "Terms":
        """The same terms, with these ``labels`` for the documents."""
        rows = self._sieve.rows.with_labels(in_row_order(self.documents.index, labels))
        sieve = replace(self._sieve, rows=rows)
        vars(sieve)["counts"] = self.counts  # rather than build them again
        return Terms(sieve, self.recipe)

    def transform(self, documents: Documents) -> sparse.csr_array:
        """The counts of new ``documents``, in these columns."""
        return self.vocabulary.count(documents)

    @checked
    def weigh(self, scheme: str | None = None) -> sparse.csr_array:
        """The counts under the recipe's weighting, or another ``scheme``."""
        scheme = scheme or self.recipe.weighting
        return weigh_counts(self.counts, scheme, self.scores.idf if "idf" in scheme else None)

    @checked
    def to_frame(self, weighting: str | None = None) -> pd.DataFrame:
        """The matrix as a sparse DataFrame, under the recipe's ``weighting`` or another."""
        matrix = self.weigh(weighting)
        return pd.DataFrame.sparse.from_spmatrix(matrix, self.documents.index, self.names)

    def then(self, step: Step) -> "Terms":
        """Take one more ``step``, such as one of another recipe's ``selections``."""
        recipe = self.recipe.replace(selections=(*self.recipe.selections, step))
        return Terms(self._sieve.then(step).checked(), recipe)

    def resolve(self, words: Iterable[str] = (), names: Iterable[str] = ()) -> tuple[str, ...]:
        """The terms that `keep` and `drop` take these ``words`` and ``names`` to mean."""
        if isinstance(words, pd.Index) and words.name == "term":
            words, names = (), [*words, *names]
        columns = resolving.resolve(
            self._sieve, word_list("words", words), word_list("names", names)
        )
        return tuple(sorted(self._sieve.names_of(columns).to_pylist()))

    def __len__(self) -> int:
        return len(self._sieve.columns)

    def __repr__(self) -> str:
        mixed = "mixed languages: " if len(self.languages) > 1 else ""
        documents = f"{self.counts.shape[0]:,} documents ({mixed}{', '.join(self.languages)})"
        unmatched = f". These hand edits match no term: {', '.join(self.unmatched)}"
        return f"Terms: {len(self):,} terms in {documents}{unmatched * bool(self.unmatched)}"

    def _repr_html_(self) -> str:
        steps = self.steps.map("{:,}".format).rename_axis(index=None, columns="after")
        return f"<p>{escape(repr(self))}</p>{steps.to_html()}"


def sieve_of(terms: Terms) -> Sieve:
    """The engine behind a Terms, for the other files of this folder."""
    return terms._sieve


def _index(names: pa.Array) -> pd.Index:
    return pd.Index(pd.array(names, dtype="str"), name="term")
