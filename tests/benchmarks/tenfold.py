"""What ten times the input costs, for each public function: a tenth of the newsgroups, and all."""

import sys
import time
import tracemalloc
from types import SimpleNamespace

import termsieve as ts
from tests.benchmarks import jobs
from tests.benchmarks.timing import duration

QUICK = "classifiers='linear_svm', folds=3"
WORK = f"""
ts.read_corpus(table)
corpus.drop_duplicates(near=True).save(folder / "corpus.parquet")
ts.generate_terms(corpus)
ts.TermVectorizer().fit(corpus).transform(corpus)
terms.select(ts.LuhnTF())
terms.select(ts.TopTerms())
ts.key_terms(terms)
ts.weigh(terms, "tfidf")
terms.to_frame()
terms.steps
terms.suggest_merges()
terms.merge({{"god": ["lord"]}}).separate(["computers"])
ts.explain(terms, "computers")
ts.concordance(terms, "computers", limit=None)
ts.tune(terms)
ts.tune_bigrams(terms)
ts.validate(terms, {QUICK})
ts.validate(terms.select(ts.TopTerms("tc", 1000)), classifiers="c45", folds=2)
ts.sweep(terms, "tc", [100], folds=3)
ts.neighbours_kept(terms.select(ts.LuhnTF()))
ts.topic_tree(terms, 20)
tree.place(corpus)
tree.merge("1", "2").to_frame()
ts.keyness(terms)
ts.export(terms, folder / "matrix.arff")
ts.export(terms, folder / "matrix.mtx")
ts.export(terms, folder / "vocabulary.csv")
ts.export(terms, folder / "vocabulary.json")
ts.export(terms, folder / "report.html", tree=tree)
ts.export(tree, folder / "topics.json")
""".strip().splitlines()


def prepared(step):
    corpus = ts.Corpus.from_frame(ts.load_collection("20newsgroups").documents[::step])
    tree = ts.topic_tree(ts.generate_terms(corpus), 20)
    table = jobs.table(corpus.documents["text"])
    return SimpleNamespace(ts=ts, corpus=corpus, tree=tree, table=table)


def cost(code, given):
    """The time of a run, and the peak of what Python and NumPy allocate in another."""

    def scope():  # with new terms, in which nothing is cached
        terms = ts.generate_terms(given.corpus) if "terms." in code or "(terms" in code else None
        return vars(given) | {"terms": terms, "folder": jobs.folder()}

    traced, timed = scope(), scope()
    tracemalloc.start()
    eval(code, traced)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    started = time.perf_counter()
    eval(code, timed)
    return time.perf_counter() - started, peak


def main(only=""):
    small, large = prepared(10), prepared(1)
    print("| work | a tenth | all | times the time | times the memory |\n|---|" + "--:|" * 4)
    for code in (code for code in WORK if only in code):
        cost(code, small)  # the imports
        (short, little), (long, much) = cost(code, small), cost(code, large)
        cells = duration(short), duration(long), f"{long / short:.1f}", f"{much / little:.1f}"
        print(f"| `{code}` |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
