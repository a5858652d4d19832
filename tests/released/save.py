"""Save what a user would, with the installed release: ``python -m tests.released.save VERSION``.

Run it once for each release. The folders that it writes stand for users' files: never rewrite one.
"""

import json
import sys
from pathlib import Path

import termsieve as ts
from tests.released.digests import digests_of

ROOT = Path(__file__).parents[2]


def choices(sample):
    cbr, news = ts.load_collection("cbr-ilp-ir-son"), ts.load_collection("news-pt")
    edited = ts.generate_terms(
        cbr,
        protect=["case-based reasoning", "C4.5", "information retrieval", "AI", "C++"],
        add_stop_words=["pp", "et al", "Springer Verlag"],
        remove_stop_words=["not", "between"],
    )
    top = edited.select(ts.LuhnTF(3, None)).select(ts.TopTerms("recommended", 400))
    yield "cbr-edited", "cbr-ilp-ir-son", top.keep(["pitch", "auditory display"]).drop(["cases"])
    paper = ts.generate_terms(cbr, "nogueira", protect=["machine learning"])
    yield "cbr-nogueira", "cbr-ilp-ir-son", paper.select(ts.TopTerms("tc", 300)).drop(["pp"])
    second = ts.generate_terms(cbr, "gaigole").select(ts.Salton(0.05, 0.2))
    yield "cbr-gaigole", "cbr-ilp-ir-son", second
    yield "cbr-whole", "cbr-ilp-ir-son", ts.generate_terms(cbr)

    edited = ts.generate_terms(
        news,
        protect=["Supremo Tribunal Federal", "São Paulo", "covid-19"],
        add_stop_words=["disse", "de acordo com"],
        remove_stop_words=["não"],
        weighting="sublinear_tfidf",
    ).choose_bigrams(10.83, 3)
    top = edited.select(ts.LuhnDF(4, 200)).select(ts.TopTerms("tv", 400))
    yield "news-edited", "news-pt", top.keep(["eleições"]).drop(["governo"])
    yield "news-whole", "news-pt", ts.generate_terms(news, accents="keep", min_llr=None)

    edited = ts.generate_terms(sample, protect=["wild bees"], add_stop_words=["water"])
    yield "sample-edited", "sample", edited.select(ts.MinDF(2)).keep(["compost"]).drop(["soil"])
    own = ts.generate_terms(sample, stop_words=["the", "de"], stemmer=None, weighting="binary")
    yield "sample-plain", "sample", own.select(ts.NonzeroIDF()).select(ts.TopTerms("df", 150))


def main(version):
    folder = Path(__file__).with_name(version)
    ts.read_corpus(ROOT / "data" / "sample").save(folder / "sample.parquet")
    expected = {}
    for name, source, terms in choices(ts.read_corpus(folder / "sample.parquet")):
        terms.recipe.save(folder / f"{name}.toml")
        if len(terms) < 2000:  # a whole vocabulary would be megabytes
            terms.vocabulary.save(folder / f"{name}.json")
        expected[name] = {"source": source, **digests_of(terms.names, ts.weigh(terms))}
    (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
