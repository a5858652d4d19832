"""Key terms against terminologists' lists and authors' keywords, beside YAKE in the same run."""

import os
import re
import time
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import Stemmer

import termsieve as ts


def acter_collections(archive):
    """Each collection's name, its texts, and the terms that its annotators marked."""
    for path in sorted(name for name in archive.namelist() if name.endswith("/terms.txt")):
        folder = path.removesuffix("terms.txt")
        files = [n for n in sorted(archive.namelist()) if re.match(f"{folder}texts/.", n)]
        listed = set(archive.read(path).decode().splitlines())
        yield Path(folder).name, [archive.read(name).decode() for name in files], listed


def share_listed(terms, listed, key=str.lower):
    return 100 * sum(key(term) in listed for term in terms) / len(terms)


def stems(phrase):
    return " ".join(Stemmer.Stemmer("english").stemWords(re.findall(r"\w+", phrase.lower())))


def by_score(score, recipe="default"):
    def extract(texts, language):
        terms = ts.generate_terms(texts, recipe, language=language)
        return terms.table["spelling"][ts.score_terms(terms, score).nlargest(500).index].tolist()

    return extract


def yake_terms(texts, language):
    import yake

    extractor = yake.KeywordExtractor(lan=language, n=3, top=500)
    return [term for term, _ in extractor.extract_keywords("\n\n".join(texts))]


METHODS = {
    "`key_terms`": by_score("termhood"),
    "`key_terms`, as one document": lambda texts, language: by_score("termhood")(
        ["\n\n".join(texts)], language
    ),
    "YAKE, up to three words": yake_terms,
    "frequency": by_score("tf"),
    "`recommended`, on `stems`": by_score("recommended", "stems"),
}


def scopus(folder):
    with zipfile.ZipFile(folder / "exports.zip") as archive, TemporaryDirectory() as scratch:
        [name] = [name for name in archive.namelist() if name.endswith("scopus.bib")]
        records = ts.read_corpus(archive.extract(name, scratch)).documents
    keywords = records["keywords"].dropna().str.split(";").explode()
    return records["text"].tolist(), set(keywords.map(stems))


def main():
    folder = Path(os.environ["TERMSIEVE_DATA"])
    with zipfile.ZipFile(folder / "acter.zip") as archive:
        collections = list(acter_collections(archive))
    abstracts, keywords = scopus(folder)
    print("| |", " | ".join(name for name, *_ in collections), end=" | ")
    print("mean | of the first 500 | seconds | author keywords |")
    print("|---|" + "--:|" * (len(collections) + 4))
    for method, extract in METHODS.items():
        extract(["Le vent tourne."], "fr")  # what is loaded once is not timed
        found = share_listed(extract(abstracts, "en")[:100], keywords, stems)
        started = time.perf_counter()
        lists = [(extract(texts, name[:2]), listed) for name, texts, listed in collections]
        seconds = time.perf_counter() - started
        shares = pd.DataFrame(
            [{k: share_listed(t[:k], gold) for k in (100, 500)} for t, gold in lists]
        )
        cells = [f"{share:.0f}" for share in shares[100]] + [f"{m:.1f}" for m in shares.mean()]
        print("|", " | ".join([method, *cells, f"{seconds:.1f}", f"{found:.0f}"]), "|", flush=True)


if __name__ == "__main__":
    main()
