"""How good a classifier's answers are."""

from typing import Literal, get_args

import numpy as np
import pandas as pd

from termsieve.arrays import Integers

Measure = Literal["accuracy", "macro_f1", "balanced_accuracy"]
MEASURES: tuple[Measure, ...] = get_args(Measure)
TITLES = {"accuracy": "accuracy", "macro_f1": "macro-F1", "balanced_accuracy": "balanced accuracy"}
DEVIATIONS = {name: "std" if name == "accuracy" else f"{name}_std" for name in MEASURES}
BASELINES = {name: "baseline" if name == "accuracy" else f"{name}_baseline" for name in MEASURES}


def measure_answers(truth: Integers, answers: Integers, classes: int) -> dict[str, float]:
    """The measures in %. Balanced accuracy is the mean share of each class that is found.

    >>> measure_answers(np.array([0, 0, 0, 1]), np.array([0, 0, 0, 0]), 2)["balanced_accuracy"]
    50.0
    """
    right, true, said = (
        np.bincount(each, minlength=classes) for each in (truth[truth == answers], truth, answers)
    )
    tested, named = true > 0, true + said > 0
    return {
        "accuracy": float(100 * np.mean(truth == answers)),
        "macro_f1": float(100 * np.mean(2 * right[named] / (true + said)[named])),
        "balanced_accuracy": float(100 * np.mean(right[tested] / true[tested])),
    }


def summarize(scores: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """Each measure's mean and deviation over the folds, and the accuracy of a guess."""
    in_order = scores.iloc[np.argsort(pd.factorize(scores[by[0]])[0], kind="stable")]
    columns = {"terms": ("terms", "mean")}
    for name in MEASURES:
        columns |= {name: (name, "mean"), DEVIATIONS[name]: (name, "std")}
    table = in_order.groupby(by, sort=False).agg(**columns, baseline=("baseline", "mean"))
    return table.assign(terms=table["terms"].round().astype(int))
