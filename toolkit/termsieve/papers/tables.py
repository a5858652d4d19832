"""The first paper's Tables 1-3, ours beside the published."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from termsieve.arguments import checked
from termsieve.papers import published
from termsieve.papers.collections import load_available, title
from termsieve.progress import progress
from termsieve.selection.cutoffs import Band, LuhnDF, LuhnTF, Salton
from termsieve.selection.ranking import TopTerms
from termsieve.terms.generation import generate_terms
from termsieve.terms.terms import Terms
from termsieve.validation.cross_validation import validate

PAPER_COLLECTIONS = tuple(published.GRAMS)
CLASSIFIERS = {"C4.5": "c45", "SVM": "svm"}
SELECTORS = {
    "Luhn-TF": LuhnTF(),
    "Luhn-DF": LuhnDF(),
    "Salton": Salton(),
    "TC": TopTerms("tc"),
    "TV": TopTerms("tv"),
    "TVQ": TopTerms("tvq"),
    "TVQ (present)": TopTerms("tvq_present"),
}
CAPTIONS = (
    "Table 1. Generated attributes",
    "Table 2. Subset sizes",
    "Table 3. Accuracy in %, ten folds, by the paper's protocol: select once, then validate",
)


@dataclass(frozen=True, repr=False)
class Tables:
    table1: pd.DataFrame
    table2: pd.DataFrame
    table3: pd.DataFrame
    terms: dict[str, Terms]  # by collection

    def __repr__(self) -> str:
        tables = self.table1, self.table2, readable(self.table3)
        parts = [
            f"{caption}\n{table.astype(object).fillna('-').to_string()}"
            for caption, table in zip(CAPTIONS, tables, strict=True)
        ]
        if "news-pt" in self.terms:
            parts.append("The figures published for IFM stand beside its stand-in, for scale only.")
        return "\n\n".join(parts)


@checked
def reproduce(*collections: str, tell: Callable[[str], object] = print) -> Tables:
    """Tables 1-3 for these ``collections``, or the paper's; or else for the SciPy manual.

    ``tell`` is called with a line on each collection that is used or missing.
    """
    terms = paper_terms(*collections, tell=tell)
    return Tables(table1(terms), table2(terms), table3(terms), terms)


def paper_terms(*collections: str, tell: Callable[[str], object] = print) -> dict[str, Terms]:
    """The terms that `reproduce` starts from, under the ``nogueira`` preset."""
    corpora = load_available(*collections or PAPER_COLLECTIONS, tell=tell)
    return {name: generate_terms(corpus, "nogueira") for name, corpus in corpora.items()}


def table1(collections: Mapping[str, Terms]) -> pd.DataFrame:
    rows: dict[tuple[str, str], tuple[Any, ...]] = {}
    for name, terms in collections.items():
        scores = terms.bigram_scores
        chosen = scores.chosen(terms.recipe)
        counts = len(chosen), chosen.sum(), (chosen & (scores.count > 1)).sum()
        rows[title(name), "ours"] = (terms.steps["unigrams"].iloc[0], *counts)
        if name in published.GRAMS:
            rows[title(name), _source(name)] = (*published.GRAMS[name], None)
    columns = ["onegrams", "twograms", "chosen", "chosen and seen twice"]
    index = pd.MultiIndex.from_tuples(rows, names=["collection", "source"])
    return pd.DataFrame(list(rows.values()), index, columns, dtype="Int64")


def table2(collections: Mapping[str, Terms]) -> pd.DataFrame:
    rows = {}
    for name, terms in collections.items():
        sizes = dict(zip(published.METHODS, published.SIZES.get(name, ()), strict=False))
        for method, selector in SELECTORS.items():
            subset = terms.select(selector)
            fitted = subset.selector
            cutoffs = (fitted.low_, fitted.high_) if isinstance(fitted, Band) else (None, None)
            rows[title(name), method] = (len(subset), sizes.get(method), *cutoffs)
    columns = ["ours", "published", "lower cutoff", "upper cutoff"]
    index = pd.MultiIndex.from_tuples(rows, names=["collection", "method"])
    return pd.DataFrame(list(rows.values()), index, columns, dtype="Int64")


def table3(collections: Mapping[str, Terms], n_jobs: int | None = -1) -> pd.DataFrame:
    """Accuracy and its deviation at our suggested sizes, at the paper's, and as published."""
    rows: dict[tuple[str, str, str], dict[str, float]] = {}
    for name in progress(collections, "Table 3", unit="collection"):
        subsets = {("our size", method): selector for method, selector in SELECTORS.items()}
        subsets |= {("paper's size", m): s for m, s in _at_published_sizes(name).items()}
        # TV and TVQ are one function, so their subsets are validated once.
        twin = {key: f"{key[0]} {'TV' if key[1] == 'TVQ' else key[1]}" for key in subsets}
        distinct = {twin[key]: selector for key, selector in subsets.items()}
        options = {"classifiers": CLASSIFIERS, "select_first": True, "n_jobs": n_jobs}
        scores = validate(collections[name], distinct, **options)
        for classifier in CLASSIFIERS:
            results = {
                key: scores.loc[(classifier, twin[key]), ["accuracy", "std"]] for key in subsets
            }
            figures = zip(
                published.METHODS, published.ACCURACY.get((name, classifier), ()), strict=False
            )
            results |= {("published", method): pair for method, pair in figures}
            for (column, method), (accuracy, std) in results.items():
                row = rows.setdefault((title(name), classifier, method), {})
                row |= {column: accuracy, f"{column} std": std}
    index = pd.MultiIndex.from_tuples(rows, names=["collection", "classifier", "method"])
    return pd.DataFrame(list(rows.values()), index).round(2)


def readable(accuracies: pd.DataFrame) -> pd.DataFrame:
    """Table 3 with each accuracy and its deviation in one cell, to the paper's two decimals."""
    columns = {
        name: accuracies[name].combine(accuracies[f"{name} std"], "{:.2f} ± {:.2f}".format)
        for name in accuracies.columns[::2]
    }
    return pd.DataFrame(columns).replace("nan ± nan", "-")


def _at_published_sizes(name: str) -> dict[str, Any]:
    """A band keeps its upper cutoff, and reaches down until it has the paper's number of terms."""
    if name not in published.SIZES:
        return {}
    size = dict(zip(published.METHODS, published.SIZES[name], strict=True))
    return {
        "Luhn-TF": [LuhnTF(low=None), TopTerms("tf", size["Luhn-TF"])],
        "Luhn-DF": [LuhnDF(low=None), TopTerms("df", size["Luhn-DF"])],
        "Salton": [Salton(low_share=0), TopTerms("df", size["Salton"])],
    } | {
        method: TopTerms(selector.scored_by, size["TC"])
        for method, selector in SELECTORS.items()
        if isinstance(selector, TopTerms)
    }


def _source(name: str) -> str:
    return "published for IFM" if name == "news-pt" else "published"
