"""Time C4.5 beside WEKA's J48 on one fold of each subset of Table 3.

Run `make bench ONLY=J48`. It needs WEKA and the collections, and J48 takes minutes.
"""

import os
import timeit

import numpy as np
from sklearn.model_selection import StratifiedKFold

import termsieve as ts
from termsieve.papers import published
from termsieve.papers.tables import PAPER_COLLECTIONS, SELECTORS
from termsieve.validation.c45 import C45Classifier
from tests.validation.weka_oracle import run_j48

WEKA = ["java", "-cp", os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar")]


def subsets(collection):
    """The bands at our cutoffs, and the rankings at the paper's size."""
    for method, size in zip(published.METHODS, published.SIZES[collection], strict=True):
        selector = SELECTORS[method]
        ranks = isinstance(selector, ts.TopTerms)
        yield method, ts.TopTerms(selector.scored_by, size) if ranks else selector


def measure(counts, labels):
    """The table's cells for the first of ten folds. Our time is the median of five fits."""
    train, held_out = next(StratifiedKFold(10, shuffle=True, random_state=0).split(counts, labels))
    matrix, known, unseen = counts[train], labels[train], counts[held_out]
    ours = C45Classifier()
    seconds = np.median(timeit.repeat(lambda: ours.fit(matrix, known), number=1, repeat=5))
    j48 = run_j48(WEKA, matrix, known, unseen)
    return [
        f"{counts.shape[1]:,}",
        f"{1000 * seconds:.0f}",
        f"{1000 * j48.build_seconds:,.0f}",
        f"{j48.build_seconds / seconds:.0f}",
        f"{len(ours.tree_.column)} / {j48.n_nodes}",
        f"{np.mean(ours.predict(unseen) == j48.predictions):.1%}",
    ]


def main():
    print("| collection | subset | terms | ours, ms | J48, ms | ratio | nodes | agreement |")
    print("|---|---|" + "--:|" * 6)
    for name in PAPER_COLLECTIONS:
        terms = ts.generate_terms(ts.load_collection(name), "nogueira")
        for subset, selector in subsets(name):
            cells = measure(terms.select(selector).counts, np.asarray(terms.labels))
            print("|", " | ".join([name, subset, *cells]), "|", flush=True)


if __name__ == "__main__":
    main()
