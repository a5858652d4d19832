"""The second paper's steps, added one at a time, and what each does for a classifier."""

import re
import warnings
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy import sparse
from sklearn.metrics import f1_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.preprocessing import MultiLabelBinarizer, normalize
from sklearn.svm import LinearSVC

from termsieve.arguments import checked
from termsieve.corpus.corpus import Corpus
from termsieve.messages import counted
from termsieve.papers.collections import load_collection
from termsieve.progress import progress
from termsieve.terms.generation import generate_terms
from termsieve.terms.recipes.recipe import Recipe


def steps() -> dict[str, Recipe]:
    """Each recipe adds one step to the one before, and the last is the ``gaigole`` preset."""
    whole = Recipe.preset("gaigole")
    unweighted = whole.replace(weighting="count")
    stemmed = unweighted.replace(selections=())
    stopped = stemmed.replace(stemmer=None)
    return {
        "raw words": stopped.replace(stop_words=None),
        "+ SMART stop words": stopped,
        "+ Porter": stemmed,
        "+ DF threshold": unweighted,
        "+ TF-IDF": whole,
    }


@checked
def reuters_study(corpus: Corpus | None = None, n_jobs: int | None = -1) -> pd.DataFrame:
    """Features, and micro- and macro-F1 in %, after each step, for a linear SVM and naive Bayes.

    The default ``corpus`` is Reuters, split by ModApte. Any will do with a ``split`` column of
    "train" and "test", and a ``topics`` column of lists, or of names between semicolons. Without
    them, every third document is tested, and its label is its one topic. Terms and weights come
    from the training documents alone. Scores are over the ten largest topics, and over all that
    have training and test documents. ``n_jobs`` is the number of processes.
    """
    documents = (load_collection("reuters") if corpus is None else corpus).documents
    train, test = _split(documents)
    topics = pd.Series([topic for own in train["topics"] for topic in own]).value_counts()
    usual = topics.index[topics.index.isin([topic for own in test["topics"] for topic in own])]
    usual = usual[topics[usual] < len(train)]  # a topic of every document teaches nothing
    if len(usual) < 2:
        raise ValueError(
            "The study needs two topics or more, each with training and test documents. "
            "They come from a column 'topics', or else from the labels."
        )
    if "topics" not in documents and (unlabelled := int(documents["label"].isna().sum())):
        warnings.warn(f"Set aside: {counted(unlabelled, 'document')} with no label.", stacklevel=3)
    known, truth = (
        MultiLabelBinarizer(classes=usual).fit_transform(
            map(set(usual).intersection, part["topics"])
        )
        for part in (train, test)
    )
    scopes = {f"top {min(10, len(usual))}": slice(10), f"all {len(usual)}": slice(None)}
    rows = {}
    for step, recipe in progress(steps().items(), "Reuters study"):
        terms = generate_terms(Corpus(train), recipe)
        matrices = terms.vocabulary.weigh(terms.counts), terms.vocabulary.transform(Corpus(test))
        models = {
            # Unit rows at every step, so that TF-IDF is not credited with what scaling does.
            "linear SVM": (LinearSVC(random_state=0), *map(normalize, matrices)),
            # Light smoothing: the usual 1 would swamp the small weights of TF-IDF.
            "naive Bayes": (MultinomialNB(alpha=0.01), *matrices),
        }
        for name, (model, training, testing) in models.items():
            shares = np.array_split(known, min(8, len(usual)), axis=1)
            jobs = (delayed(_predict)(model, training, share, testing) for share in shares)
            predicted = np.hstack(Parallel(n_jobs or None, max_nbytes=None)(jobs))
            rows[name, step] = {"features": len(terms)} | {
                f"{average}-F1, {scope}": _f1(truth[:, part], predicted[:, part], average)
                for scope, part in scopes.items()
                for average in ("micro", "macro")
            }
    table = pd.DataFrame.from_dict(rows, orient="index").rename_axis(["classifier", "step"])
    return table.loc[list(models)].round(1)


def _split(documents: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    if "topics" in documents:
        documents = documents.assign(topics=_topics(documents["topics"]))
    else:
        documents = documents.dropna(subset="label")
        documents = documents.assign(topics=[(label,) for label in documents["label"]])
    if "split" not in documents:
        documents = documents.assign(split=np.resize(["train", "train", "test"], len(documents)))
    split = documents["split"].astype("str").str.strip().str.lower()
    if len(documents) and not {"train", "test"} <= set(split):
        raise ValueError("The column 'split' must mark some documents 'train', and some 'test'.")
    return documents[split == "train"], documents[split == "test"]


def _topics(column: pd.Series) -> list[tuple[Any, ...]]:
    """A cell is a list, a list as a CSV file holds it, or names between ; or | or commas."""
    texts = [cell for cell in column if isinstance(cell, str)]
    # "Health, safety" may be one name. Commas divide names if one of those also occurs elsewhere.
    parts = Counter(part.strip() for text in set(texts) for part in set(text.split(",")))
    by_commas = not re.search("[;|]", "".join(texts)) and max(parts.values(), default=0) > 1

    def names(cell: Any) -> Iterable[Any]:
        if not isinstance(cell, str):
            return cell if pd.api.types.is_list_like(cell) else [cell] * pd.notna(cell)
        if re.fullmatch(r"""\s*[\[(]\s*(['"].*)?[\])]\s*""", cell, re.DOTALL):
            return [name for _, name in re.findall(r"""(['"])(.*?)\1""", cell)]
        return filter(None, map(str.strip, re.split("," if by_commas else "[;|]", cell)))

    return [tuple(dict.fromkeys(names(cell))) for cell in column]


def _predict(model: Any, training: sparse.csr_array, known: Any, testing: sparse.csr_array) -> Any:
    """One classifier for each topic, against the rest."""
    return np.column_stack([model.fit(training, topic).predict(testing) for topic in known.T])


def _f1(truth: Any, predicted: Any, average: str) -> float:
    return float(100 * f1_score(truth, predicted, average=average, zero_division=0))
