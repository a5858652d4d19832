"""How well the tree's leaves match known classes: `python -m tests.benchmarks.topics`."""

import time
import tracemalloc

import numpy as np
import pandas as pd
from sklearn.metrics import normalized_mutual_info_score

import termsieve as ts

DEVELOPED_ON = ("cbr-ilp-ir-son", "20newsgroups-sample", "news-pt", "scipy-manual")


def other_collections():
    """Further labelled collections, as a check on the method."""
    news = ts.load_collection("20newsgroups").documents
    yield "20newsgroups", news
    for seed, (groups, size) in enumerate([(5, 500), (10, 2000)], 10):
        chosen = np.random.default_rng(seed).choice(sorted(set(news["label"])), groups, False)
        drawn = news[news["label"].isin(chosen)].sample(size, random_state=seed)
        yield f"{size:,} messages of {groups} newsgroups", drawn
    stories = ts.load_collection("reuters").documents
    stories = stories[stories["topics"].map(len) == 1]
    stories = stories.assign(label=stories["topics"].str[0])
    ranked = stories["label"].value_counts().index
    yield "Reuters, the 8 largest topics", stories[stories["label"].isin(ranked[:8])]
    yield "Reuters, the next 12", stories[stories["label"].isin(ranked[8:20])]


def measure(documents, recipe):
    corpus = ts.Corpus.from_frame(documents[["text", "label", "language"]])
    terms = ts.generate_terms(corpus, recipe).select(ts.TopTerms("recommended"))
    classes, start = terms.labels.nunique(), time.perf_counter()
    tree = ts.topic_tree(terms, classes)
    seconds = time.perf_counter() - start
    tracemalloc.start()
    ts.topic_tree(terms, classes)
    megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    nmi = 100 * normalized_mutual_info_score(terms.labels, tree.to_frame()["number"])
    return pd.Series({"NMI": nmi, "seconds": seconds, "MB": megabytes})


def table(collections):
    rows = {
        name: pd.concat({recipe: measure(documents, recipe) for recipe in ("stems", "default")})
        for name, documents in collections
    }
    frame = pd.DataFrame(rows).T
    return pd.concat([frame, frame.mean().to_frame("mean").T]).round(1).to_string()


if __name__ == "__main__":
    print(table((name, ts.load_collection(name).documents) for name in DEVELOPED_ON), flush=True)
    print(table(other_collections()))
