"""The vocabulary as a specialist reads and marks it."""

import numpy as np
import pandas as pd
import pyarrow as pa

from termsieve.arrays import TEXT, joined, run_edges
from termsieve.selection.scores import best_first
from termsieve.terms.terms import Terms

_MOST_FORMS = 12  # a phrase that bridges stop words can have hundreds


def vocabulary_table(terms: Terms) -> pd.DataFrame:
    """In the order of the score that selected the terms, or else of their termhood."""
    scores = {"termhood": terms.scores["termhood"]}
    if (ranked := terms.ranking) is not None:
        scores = {str(ranked.name): ranked.to_numpy()} | scores
    order = best_first(next(iter(scores.values())))

    spellings = terms.spellings
    edges = run_edges(spellings["column"].to_numpy())
    shown = np.arange(len(spellings)) - np.repeat(edges[:-1], np.diff(edges)) < _MOST_FORMS
    counts = pd.array(pa.array(spellings["count"][shown]).cast(TEXT), dtype="str")
    counted = pa.table({"": spellings["spelling"][shown].array + " (" + counts + ")"})[0]
    forms = joined(counted.combine_chunks(), np.diff(edges).clip(max=_MOST_FORMS), " | ")

    table = terms.table.assign(**scores, forms=pd.array(forms, dtype="str"), decision="")
    table = table.iloc[order].reset_index()
    table.insert(1, "rank", np.arange(1, len(table) + 1))
    return table
