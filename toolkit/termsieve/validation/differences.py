"""Is one subset really better than another?"""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from termsieve.arguments import checked
from termsieve.arrays import Floats
from termsieve.terms.terms import Terms
from termsieve.validation.cross_validation import Validation, selected_by
from termsieve.validation.measures import TITLES, Measure


@checked
def compare(
    terms: Terms,
    selectors: Mapping[str, Any],
    labels: Any = None,
    *,
    baseline: str | None = None,
    measure: Measure = "accuracy",
    **options: Any,
) -> pd.DataFrame:
    """Paired differences between ``selectors``: each pair, or against a ``baseline``.

    The ``measure`` is "accuracy", "macro_f1" or "balanced_accuracy". ``terms``, ``labels`` and the
    ``options`` are as in `validate`. Each row has the ``difference``, its ``std_error``, its ``p``,
    and ``p_adjusted`` by Holm's method.
    """
    scores = Validation.of(terms, labels, options).run(terms, selected_by(selectors))
    return paired_differences(scores, ["classifier"], baseline, measure)


def paired_differences(
    scores: pd.DataFrame, within: list[str], baseline: str | None, measure: Measure
) -> pd.DataFrame:
    """Each ``difference`` in points, its ``std_error``, its ``p``, and ``p_adjusted`` by Holm."""
    names = list(scores["selector"].unique())
    if len(names) < 2 or baseline not in (None, *names):
        raise ValueError(
            f"Comparing takes two selectors or more, the baseline among them: {names}."
        )
    pairs = (
        [(n, baseline) for n in names if n != baseline]
        if baseline
        else list(combinations(names, 2))
    )
    rows = {}
    for group, own in scores.groupby(within, sort=False):
        by_fold = own.pivot(index="fold", columns="selector", values=measure)
        for first, second in pairs:
            differences = (by_fold[first] - by_fold[second]).to_numpy()
            rows[(*group, first, second)] = corrected_t_test(differences)
    index = pd.MultiIndex.from_tuples(rows, names=[*within, "selector", "against"])
    table = pd.DataFrame(list(rows.values()), index, ["difference", "std_error", "p"])
    return table.assign(p_adjusted=holm(table["p"].to_numpy())).rename_axis(columns=TITLES[measure])


def corrected_t_test(differences: Floats) -> tuple[float, float, float]:
    """The mean of the folds' differences, its standard error, and the two-sided p.

    Folds share most of their training documents, so the plain t-test finds differences that are
    not there. Nadeau and Bengio (2003) widen the variance by test size / training size.
    """
    folds, mean = len(differences), float(differences.mean())
    error = float(np.sqrt((1 / folds + 1 / (folds - 1)) * differences.var(ddof=1)))
    p = 2 * stats.t.sf(abs(mean) / error, folds - 1) if error else float(mean == 0)
    return mean, error, float(p)


def holm(p: Floats) -> Floats:
    """Adjust p-values so that the chance of any false finding stays at the level.

    >>> holm(np.array([0.04, 0.01, 0.5])).tolist()
    [0.08, 0.03, 0.5]
    """
    order = np.argsort(p)
    adjusted = np.empty(len(p))
    adjusted[order] = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1)).clip(max=1)
    return adjusted
