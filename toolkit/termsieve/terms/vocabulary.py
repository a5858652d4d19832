"""Fitted terms without their documents."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from scipy import sparse

from termsieve.arrays import Floats, Integers, look_up
from termsieve.language.codes import language_code
from termsieve.saving import PathLike, replacing
from termsieve.selection.scores import inverse_document_frequency
from termsieve.selection.weights import weigh_counts
from termsieve.terms.recipe import Recipe
from termsieve.terms.recipe_file import check_format, recipe_from_table, recipe_table
from termsieve.terms.source import Documents, read_source
from termsieve.terms.stems import Stems

FORMAT = 1


@dataclass(frozen=True, eq=False, repr=False)
class Vocabulary:
    """Columns and their IDF, to apply to new documents. Get one from `Terms.vocabulary`."""

    recipe: Recipe
    languages: tuple[str, ...]
    stems: Stems
    keys: Integers
    df: Integers
    documents: int

    @property
    def names(self) -> list[str]:
        names: list[str] = self.stems.names(self.keys).to_pylist()
        return names

    @cached_property
    def idf(self) -> Floats:
        return inverse_document_frequency(self.df, self.documents)

    def count(self, documents: Documents) -> sparse.csr_array:
        """The counts of new documents, each read in one of the fitted languages."""
        candidates = read_source(documents, self.recipe, self.stems, self.languages).candidates
        return candidates.matrix(look_up(candidates.keys, self.keys), len(self))

    def weigh(self, counts: sparse.csr_array, scheme: str | None = None) -> sparse.csr_array:
        return weigh_counts(counts, scheme or self.recipe.weighting, self.idf)

    def transform(self, documents: Documents, weighting: str | None = None) -> sparse.csr_array:
        """New documents under the recipe's weighting, or another, with the fitted IDF."""
        return self.weigh(self.count(documents), weighting)

    def save(self, path: PathLike) -> None:
        """Write the vocabulary as JSON."""
        content = {
            "format": FORMAT,
            "recipe": recipe_table(self.recipe),
            "languages": self.languages,
            "documents": self.documents,
            "df": dict(zip(self.names, self.df.tolist(), strict=True)),
        }
        with replacing(path) as draft:
            draft.write_text(json.dumps(content, ensure_ascii=False, indent=1), encoding="utf-8")

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Read a saved vocabulary. That runs no code."""
        try:
            content = json.loads(Path(path).expanduser().read_bytes())
            check_format(content.pop("format", None) if isinstance(content, dict) else None, FORMAT)
            expected = {"recipe": dict, "languages": list, "documents": int, "df": dict}
            for key in sorted(content.keys() | expected.keys()):
                if key not in expected:
                    raise ValueError(f"unknown key {key!r}.")
                if not content.get(key) or not isinstance(content[key], expected[key]):
                    raise ValueError(f"{key!r} is missing, empty or of the wrong kind.")
            names = sorted(content["df"])
            df = [content["df"][name] for name in names]
            for name, count in zip(names, df, strict=True):
                if not (isinstance(count, int) and 0 < count <= content["documents"]):
                    raise ValueError(f"the df of {name!r} cannot be {count!r}.")
            languages = tuple(map(language_code, content["languages"]))
            recipe = recipe_from_table(content["recipe"])
        except ValueError as error:
            raise ValueError(f"Cannot read the vocabulary {path}: {error}") from None
        return cls(recipe, languages, *Stems.of_names(names), np.array(df), content["documents"])

    def __len__(self) -> int:
        return len(self.keys)

    def __repr__(self) -> str:
        return f"Vocabulary: {len(self):,} terms, fitted on {self.documents:,} documents"
