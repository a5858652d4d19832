"""What is timed. A job takes the texts, prepares itself untimed, and gives the run to time."""

import itertools
import os
import subprocess
import sys
import tarfile
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

import numpy as np
import pandas as pd
from sklearn import config_context

import termsieve as ts
from termsieve.papers.collections import DOWNLOADED
from termsieve.papers.downloads import fetch
from termsieve.validation.classifiers import MODELS
from termsieve.validation.cross_validation import WORKING_MEGABYTES
from tests.benchmarks.peers import count_vectorizer


def folder():
    return Path(mkdtemp(dir=os.environ["BENCHMARK_FOLDER"]))


def counts(recipe="default", **changes):
    return lambda texts: partial(ts.generate_terms, texts, recipe, **changes)


def spelled(**changes):
    return lambda texts: lambda: ts.generate_terms(texts, "stems", **changes).table


def fit(make):
    return lambda texts: partial(make().fit_transform, texts)


def peer(language="en", longest=2, min_df=1):
    return lambda texts: lambda: count_vectorizer(language, longest, min_df).fit_transform(texts)


def transform(make, rows):
    return lambda texts: partial(make().fit(texts).transform, texts[:rows])


def on_terms(work):
    """Each run has a new Terms, in which nothing is cached."""

    def job(texts):
        work(ts.generate_terms(texts[:300]))  # the imports
        return partial(ts.generate_terms, texts), work

    return job


def labelled(work, name):
    return lambda _: partial(work, ts.generate_terms(ts.load_collection(name)))


def selecting(make):
    return on_terms(lambda terms: terms.select(make()))


def exporting(name):
    return on_terms(lambda terms: ts.export(terms, folder() / name))


def move(make, control):
    def job(texts):
        slider = make(ts.generate_terms(texts)).dials[control].slider
        positions = itertools.cycle(range(5, 85, 10))
        return lambda: setattr(slider, "value", next(positions))

    return job


def in_table(*events):
    def job(texts):
        table, turns = ts.tune(ts.generate_terms(texts)).table, itertools.cycle(events)
        return lambda: table.handle(*next(turns))

    return job


def files(texts):
    root = folder()
    for number, text in enumerate(texts):
        (root / f"{number}.txt").write_text(text, "utf-8")
    return root


def messages():
    """The newsgroups as they are published: a file for each message, with its headers."""
    root = Path(os.environ["BENCHMARK_FOLDER"], "messages")
    if not root.exists():
        with tarfile.open(fetch("20newsgroups", DOWNLOADED["20newsgroups"].archive)) as archive:
            archive.extractall(root, filter="data")
    return root


def files_to_topics(source):
    kept = ts.generate_terms(ts.read_corpus(source)).select(ts.TopTerms())
    return ts.weigh(kept, "tfidf"), ts.topic_tree(kept, 20)


def on_tree(work):
    return lambda texts: partial(work, ts.topic_tree(ts.generate_terms(texts), 20), texts)


def one_fit(classifier, documents):
    def job(_):
        terms = ts.generate_terms(ts.load_collection("20newsgroups"))
        order = np.random.default_rng(0).permutation(len(terms.labels))
        training, rest = order[:documents], order[documents:]
        (model, weighting), labels = MODELS[classifier], terms.labels.to_numpy()
        matrix = terms.weigh(weighting)

        def run():
            with config_context(working_memory=WORKING_MEGABYTES):
                model.fit(matrix[training], labels[training]).predict(matrix[rest[:2000]])

        return run

    return job


def table(texts):
    path = folder() / "texts.csv"
    pd.DataFrame({"text": texts}).to_csv(path, index=False)
    return path


def command(*arguments):
    run = [sys.executable, *map(str, arguments)]
    return partial(subprocess.run, run, check=True, capture_output=True)
