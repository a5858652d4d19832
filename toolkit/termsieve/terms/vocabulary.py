"""Fitted terms without their documents."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from termsieve.arguments import checked
from termsieve.arrays import TEXT, Floats, Integers, Mask, as_list
from termsieve.counting.candidates import Candidates
from termsieve.counting.keys import NONE, Keys, lengths, numbered
from termsieve.language.codes import language_code
from termsieve.saving import PathLike, replacing
from termsieve.selection.scores import inverse_document_frequency
from termsieve.selection.weights import weigh_counts
from termsieve.terms.columns.documents import Documents, read_rows
from termsieve.terms.columns.sieve import Sieve
from termsieve.terms.recipes.files import check_format
from termsieve.terms.recipes.recipe import Recipe

FORMAT = 2


@dataclass(frozen=True, eq=False, repr=False)
class Vocabulary:
    """Columns and their IDF, to apply to new documents. Get one from `Terms.vocabulary`."""

    recipe: Recipe
    languages: tuple[str, ...]
    terms: pa.Array  # the columns' names
    df: Integers
    documents: int
    forms: pa.Array
    members: Integers  # a row of forms for each word or phrase that is counted
    columns: Integers  # by member

    @classmethod
    def of_sieve(cls, sieve: Sieve, recipe: Recipe) -> Self:
        """The columns that a ``sieve`` has left by following this ``recipe``."""
        keys, scores = sieve.glossary.candidates.keys, sieve.scores
        members, columns = sieve.merges.members(sieve.columns)
        rows, is_used = keys.forms_of(members), np.zeros(len(keys.forms) + 1, dtype=bool)
        is_used[rows] = True  # the last stands for NONE
        rows = np.where(rows == NONE, NONE, np.cumsum(is_used).take(rows) - 1)
        fitted = sieve.names_of(sieve.columns), scores["df"], scores.documents
        forms = keys.forms.filter(is_used[:-1])
        return cls(recipe, sieve.rows.languages.codes, *fitted, forms, rows, columns)

    @property
    def names(self) -> list[str]:
        return as_list(self.terms)

    @cached_property
    def idf(self) -> Floats:
        return inverse_document_frequency(self.df, self.documents)

    def count(self, documents: Documents) -> sparse.csr_array:
        """The counts of new ``documents``, each read in one of the fitted languages."""
        keys, column_of, is_shared = self._index
        tokens = read_rows(documents, self.recipe, self.languages).tokens(self.recipe)
        candidates = Candidates.count(tokens, keys)
        columns = column_of[keys.translate(candidates.keys)]
        found = np.flatnonzero(columns != NONE)
        return candidates.matrix(found, columns.take(found), is_shared)

    @cached_property
    def _index(self) -> tuple[Keys, Integers, Mask]:
        keys = Keys.of(self.forms, self.members)
        return keys.indexed(keys.find(self.members), self.columns)

    @checked
    def weigh(self, counts: sparse.csr_array, scheme: str | None = None) -> sparse.csr_array:
        """``counts`` under the recipe's weighting, or another ``scheme``, with the fitted IDF."""
        return weigh_counts(counts, scheme or self.recipe.weighting, self.idf)

    def transform(self, documents: Documents, weighting: str | None = None) -> sparse.csr_array:
        """New ``documents`` under the recipe's ``weighting``, or another, with the fitted IDF."""
        return self.weigh(self.count(documents), weighting)

    @checked
    def save(self, path: PathLike) -> None:
        """Write the vocabulary to ``path``, as JSON."""
        with replacing(path) as draft:
            draft.write_text(json.dumps(self.to_table(), ensure_ascii=False, indent=1), "utf-8")

    def to_table(self) -> dict[str, Any]:
        """The vocabulary as plain data."""
        return {
            "format": FORMAT,
            "recipe": self.recipe.to_table(),
            "languages": self.languages,
            "documents": self.documents,
            "df": dict(zip(self.names, self.df.tolist(), strict=True)),
            "forms": self._stated_forms(),
        }

    def _stated_forms(self) -> dict[str, list[list[str]]]:
        """What each term counts, unless that is its name: the first word, and the rest."""
        names = self.terms.take(self.columns)
        joined = Keys(self.forms, self.columns[:0]).joined(self.members)
        plain = np.asarray(pc.equal(joined, names)) & (lengths(self.members) <= 2)
        stated = ~plain | (np.bincount(self.columns).take(self.columns) > 1)
        forms = as_list(self.forms)
        table: dict[str, list[list[str]]] = {}
        for name, row in zip(
            as_list(names.filter(stated)), self.members[stated].tolist(), strict=True
        ):
            table.setdefault(name, []).append([forms[form] for form in row if form != NONE])
        return table

    @classmethod
    @checked
    def load(cls, path: PathLike) -> Self:
        """Read the vocabulary saved at ``path``. That runs no code."""
        try:
            return cls.from_table(json.loads(Path(path).expanduser().read_bytes()))
        except ValueError as error:
            raise ValueError(f"Cannot read the vocabulary {path}: {error}") from None

    @classmethod
    def from_table(cls, content: Any) -> Self:
        """The reverse of `to_table`. It uses up the ``content``."""
        stated = content.pop("format", None) if isinstance(content, dict) else None
        version, stated_forms = check_format(stated, FORMAT), content.pop("forms", {})
        _check(content, stated_forms)
        languages = tuple(map(language_code, content["languages"]))
        recipe = Recipe.from_table(content["recipe"], version)
        names = sorted(content["df"])
        df = np.array([content["df"][name] for name in names])
        groups = [stated_forms.get(name) or [name.split(" ", 1)] for name in names]
        forms, members = numbered([member for group in groups for member in group])
        columns = np.repeat(np.arange(len(names)), list(map(len, groups)))
        terms = pa.array(names, TEXT)
        return cls(recipe, languages, terms, df, content["documents"], forms, members, columns)

    def __len__(self) -> int:
        return len(self.terms)

    def __repr__(self) -> str:
        return f"Vocabulary: {len(self):,} terms, fitted on {self.documents:,} documents"


def _check(content: dict[str, Any], forms: Any) -> None:
    expected = {"recipe": dict, "languages": list, "documents": int, "df": dict}
    for key in sorted(content.keys() | expected.keys()):
        if key not in expected:
            raise ValueError(f"unknown key {key!r}.")
        if not content.get(key) or not isinstance(content[key], expected[key]):
            raise ValueError(f"{key!r} is missing, empty or of the wrong kind.")
    for name, count in content["df"].items():
        if not (isinstance(count, int) and 0 < count <= content["documents"]):
            raise ValueError(f"the df of {name!r} cannot be {count!r}.")

    def is_list(value: Any, kind: type) -> bool:
        return isinstance(value, list) and bool(value) and all(isinstance(v, kind) for v in value)

    if not isinstance(forms, dict):
        raise ValueError("'forms' is of the wrong kind.")
    for name, group in forms.items():
        if not (is_list(group, list) and all(is_list(member, str) for member in group)):
            raise ValueError(f"the forms of {name!r} must be lists of words.")
