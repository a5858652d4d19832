"""The rows of the table."""

from functools import partial

import pandas as pd
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.feature_selection import VarianceThreshold

import termsieve as ts
from tests.benchmarks import inputs, jobs, peers
from tests.benchmarks.peers import count_vectorizer
from tests.benchmarks.timing import time_runs

NEWS, SHORT = "newsgroups", "ten short texts"
MESSAGES = "newsgroups, with headers"
SELECTORS = {
    "LuhnTF": lambda: ts.LuhnTF(),
    "LuhnDF": lambda: ts.LuhnDF(),
    "Salton": lambda: ts.Salton(),
    "MinDF": lambda: ts.MinDF(),
    **{f"top by {s}": partial(ts.TopTerms, s) for s in ("tc", "tv", "tvq_present", "recommended")},
}


def rows():
    """The work, its input, our job, and the peer's if there is one."""

    def on_messages(work):
        return lambda _: partial(work, jobs.messages())

    whole = on_messages(jobs.files_to_topics), on_messages(peers.files_to_topics)
    yield "files to a matrix and 20 topics", MESSAGES, *whole
    script = (
        "import sys, termsieve as ts; ts.key_terms(ts.generate_terms(ts.read_corpus(sys.argv[1])))"
    )
    anew = "files to key terms, in a new process", "Portuguese news"
    yield *anew, lambda texts: jobs.command("-c", script, jobs.files(texts)), None
    yield "read_corpus, files", MESSAGES, on_messages(ts.read_corpus), on_messages(peers.read_texts)
    for work, write, peer, names in (
        ("files", jobs.files, peers.read_texts, (SHORT, NEWS)),
        ("CSV", jobs.table, pd.read_csv, (NEWS, "a million lines")),
    ):
        for name in names:
            both = (lambda t, r=read, w=write: partial(r, w(t)) for read in (ts.read_corpus, peer))
            yield f"read_corpus, {work}", name, *both

    languages = {
        NEWS: "en", "Reuters": "en", "Portuguese news": "pt", "Reuters in Cyrillic": "ru",
        "a million lines": "en", "six books": "en", SHORT: "en",
    }  # fmt: skip
    for name, language in languages.items():
        stated = {"language": "ru"} if language == "ru" else {}  # it is not real Russian
        yield "generate_terms", name, jobs.counts(**stated), jobs.peer(language, 4, min_df=2)
        yield "generate_terms, stems", name, jobs.counts("stems", **stated), jobs.peer(language)
    yield "generate_terms, stems with spellings", NEWS, jobs.spelled(), jobs.peer()
    yield "generate_terms, nogueira", NEWS, jobs.counts("nogueira"), jobs.peer()
    yield "generate_terms, gaigole", NEWS, jobs.counts("gaigole"), jobs.peer(longest=1)
    for name in ("100 MB, growing", "1 GB, growing"):
        yield "generate_terms", name, jobs.counts(), None

    phrases = partial(count_vectorizer, longest=4, min_df=2)
    yield "TermVectorizer.fit_transform", NEWS, jobs.fit(lambda: ts.TermVectorizer()), None
    for work, limit in (("transform", None), ("transform, one document", 1)):
        ours = jobs.transform(lambda: ts.TermVectorizer(), limit)
        yield f"TermVectorizer.{work}", NEWS, ours, jobs.transform(phrases, limit)

    for name, make in SELECTORS.items():
        variance = jobs.on_terms(lambda terms: VarianceThreshold(0.01).fit_transform(terms.counts))
        yield f"select, {name}", NEWS, jobs.selecting(make), variance if "by tv" in name else None
    for scheme in ("count", "binary", "tfidf", "sublinear_tfidf"):
        weigher = TfidfTransformer(sublinear_tf="sub" in scheme)
        theirs = jobs.on_terms(lambda terms, w=weigher: w.fit_transform(terms.counts))
        ours = jobs.on_terms(lambda terms, scheme=scheme: ts.weigh(terms, scheme))
        yield f"weigh, {scheme}", NEWS, ours, theirs if "tfidf" in scheme else None
    for name in (NEWS, "Portuguese news"):
        yield "key_terms", name, jobs.on_terms(lambda terms: ts.key_terms(terms)), None
    yield "Terms.merge", NEWS, jobs.on_terms(lambda terms: terms.merge({"god": ["lord"]})), None
    yield "Terms.suggest_merges", NEWS, jobs.on_terms(lambda terms: terms.suggest_merges()), None
    yield "Terms.steps", NEWS, jobs.on_terms(lambda terms: terms.steps), None
    yield "Tokens.of", NEWS, jobs.on_terms(lambda terms: terms.tokens.of(7)), None
    yield "explain", NEWS, jobs.on_terms(lambda terms: ts.explain(terms, "computers")), None
    yield "concordance", NEWS, jobs.on_terms(lambda terms: ts.concordance(terms, "computers")), None

    yield "tune, opening", NEWS, jobs.on_terms(lambda terms: ts.tune(terms)), None
    yield "tune, moving a cutoff", NEWS, jobs.move(lambda terms: ts.tune(terms), "lower"), None
    yield "tune, moving k", NEWS, jobs.move(lambda terms: ts.tune(terms, "tc"), "size"), None
    saving = jobs.move(lambda terms: ts.tune(terms, file=jobs.folder() / "choice.toml"), "lower")
    yield "tune, moving a cutoff and saving", NEWS, saving, None
    yield "tune, turning a page", NEWS, jobs.in_table(("turn", 1)), None
    yield "tune, filtering", NEWS, jobs.in_table(("filter", "e"), ("filter", "comp")), None
    yield "tune, sorting", NEWS, jobs.in_table(("sort", "term"), ("sort", "df")), None
    yield "tune, dropping a term", NEWS, jobs.in_table(("decide", "drop")), None
    yield "tune_bigrams, opening", NEWS, jobs.on_terms(lambda terms: ts.tune_bigrams(terms)), None
    yield "tune_bigrams, moving", NEWS, jobs.move(lambda t: ts.tune_bigrams(t), "threshold"), None

    sample = "20newsgroups-sample"
    yield "validate, C4.5 and SVM", sample, jobs.labelled(lambda t: ts.validate(t), sample), None
    for classifier, documents in (("svm", 1800), ("svm", 18_000), ("knn", 18_000)):
        yield (
            f"one {classifier} fit",
            f"{documents:,} newsgroups",
            jobs.one_fit(classifier, documents),
            None,
        )
    yield "sweep", sample, jobs.labelled(lambda terms: ts.sweep(terms), sample), None
    kept = jobs.on_terms(lambda terms: ts.neighbours_kept(terms.select(ts.LuhnTF())))
    yield "neighbours_kept", NEWS, kept, None
    yield "topic_tree", sample, jobs.labelled(lambda terms: ts.topic_tree(terms), sample), None
    flat = jobs.on_terms(lambda terms: peers.flat_topics(terms.counts))
    yield "topic_tree, all terms", NEWS, jobs.on_terms(lambda terms: ts.topic_tree(terms)), flat
    yield "Topic.split", NEWS, jobs.on_tree(lambda tree, _: tree.split(next(tree.leaves()))), None
    yield "Topic.place", NEWS, jobs.on_tree(lambda tree, texts: tree.place(texts)), None
    yield "keyness", NEWS, jobs.labelled(lambda terms: ts.keyness(terms), "20newsgroups"), None

    for name in ("matrix.arff", "matrix.mtx", "vocabulary.csv", "vocabulary.json", "report.html"):
        yield f"export, {name}", NEWS, jobs.exporting(name), None
    yield "Terms.to_frame", NEWS, jobs.on_terms(lambda terms: terms.to_frame("tfidf")), None

    module = partial(jobs.command, "-m", "termsieve")
    yield "import termsieve", None, lambda _: jobs.command("-c", "import termsieve"), None
    yield "termsieve --help", None, lambda _: module("--help"), None
    for name in (SHORT, NEWS):
        yield (
            "termsieve run",
            name,
            lambda t: module("run", jobs.files(t), "--out", jobs.folder()),
            None,
        )
    yield "termsieve reproduce", None, lambda _: module("reproduce", "--out", jobs.folder()), None


def names():
    return [(work, name, peer is not None) for work, name, _, peer in rows()]


def make_input(name):
    if name in inputs.MAKERS:
        inputs.load(name)


def measure(number, of_peer):
    _, name, ours, peer = list(rows())[number]
    return time_runs(
        (peer if of_peer else ours)(inputs.load(name) if name in inputs.MAKERS else [])
    )
