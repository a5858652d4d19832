"""On Dask, the vocabulary and the matrix are those of one machine."""

import json
import random
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import dask
import dask.bag as db
import dask.dataframe as dd
import pandas as pd
import psutil
import pytest
from dask.distributed import Client, LocalCluster
from scipy import sparse

import termsieve as ts
from termsieve import distributed
from termsieve.distributed import fit_vocabulary, write_matrix


@pytest.fixture(autouse=True)
def in_this_process():
    with dask.config.set(scheduler="sync"):
        yield


@pytest.fixture(scope="module")
def manual():
    return ts.load_collection("scipy-manual").documents["text"].tolist()[::4]


def split(texts, seed):
    """Partitions of any size, with an empty one among them."""
    cuts = sorted(random.Random(seed).choices(range(len(texts)), k=3))
    edges = [0, cuts[0], *cuts, len(texts)]
    parts = [texts[start:stop] for start, stop in pairwise(edges)]
    return db.from_delayed([dask.delayed(part, traverse=False) for part in parts])


def assert_same(texts, recipe, bag):
    assert fit_vocabulary(bag, recipe).to_table() == (
        ts.generate_terms(texts, recipe).vocabulary.to_table()
    )


def load(folder):
    parts = json.loads((folder / "complete.json").read_text())["parts"]
    ids = pd.concat([pd.read_parquet(folder / f"{part}.parquet") for part in parts])["id"]
    return sparse.vstack([sparse.load_npz(folder / f"{part}.npz") for part in parts]), ids.tolist()


SELECTORS = [
    ts.LuhnTF(), ts.LuhnDF(), ts.Salton(), ts.MinDF(3), ts.NonzeroIDF(),
    *(ts.TopTerms(score, 700) for score in ("tc", "tv", "tvq_present", "termhood", "recommended")),
]  # fmt: skip


@pytest.mark.parametrize("preset", ["default", "stems"])
@pytest.mark.parametrize("selector", SELECTORS, ids=repr)
def test_each_selector(manual, preset, selector):
    recipe = ts.Recipe.preset(preset).replace(selections=[selector])
    assert_same(manual, recipe, split(manual, repr(selector)))


@pytest.mark.parametrize(
    "recipe",
    [
        "default",
        "nogueira",
        "gaigole",
        ts.Recipe(min_bigram_count=7, longest_phrase=6),
        ts.Recipe(min_bigram_count=1, min_llr=None),
        ts.Recipe(protect=["the null hypothesis", "Must be", "N", "no such thing"]),
        ts.Recipe.preset("stems").replace(protect=["the null hypothesis", "input array"]),
    ],
    ids=range(7),
)
def test_each_setting(manual, recipe):
    assert_same(manual, recipe, split(manual, 0))


@pytest.mark.parametrize("preset", ["default", "stems"])
def test_hand_edits(manual, preset):
    terms = ts.generate_terms(manual, preset)
    seen_once = terms.bigrams.query("count == 1").index[[5, 50]]
    terms = terms.merge({"mine": ["input", "input array", "array"]}).keep(names=seen_once)
    terms = terms.select(ts.TopTerms("tc", 900)).drop(["filter"], holding=["function"])
    terms = terms.select(ts.TopTerms("termhood", 300))
    assert_same(manual, terms.recipe, split(manual, 1))


def test_several_languages(sample, collection):
    texts = ts.read_corpus(sample).documents["text"].tolist()
    texts += [*collection("news-pt").documents["text"][::10], None, ""]
    for seed in range(2):
        assert_same(
            texts, ts.Recipe(selections=[ts.TopTerms("termhood", 3000)]), split(texts, seed)
        )


def test_the_sample_is_bounded_and_does_not_depend_on_the_split(manual, monkeypatch):
    monkeypatch.setattr(distributed, "SAMPLED_DOCUMENTS", 40)
    recipe = ts.Recipe(selections=[ts.TopTerms("recommended", 50)])
    one, other = (fit_vocabulary(split(manual, seed), recipe) for seed in (0, 1))
    whole = ts.generate_terms(manual, recipe)
    assert one.names == other.names != whole.names.tolist()
    assert one.df.tolist() == whole.reset().table.loc[one.names, "df"].tolist()
    assert_same(manual, ts.Recipe(selections=[ts.TopTerms("termhood", 500)]), split(manual, 0))


def test_the_matrix_has_its_ids_and_replaces_an_earlier_one_only_when_whole(toy, terms, tmp_path):
    texts, vocabulary = toy.documents["text"], terms.vocabulary
    write_matrix(split(texts.tolist(), 0), vocabulary, tmp_path)
    assert load(tmp_path)[1] == list(range(60))

    write_matrix(dd.from_pandas(texts, 2, sort=False), vocabulary, tmp_path, "tfidf")
    with pytest.raises(TypeError, match="not a string"):
        write_matrix(db.from_sequence(["soil", "rain", 3], npartitions=3), vocabulary, tmp_path)
    matrix, ids = load(tmp_path)
    assert abs(matrix - terms.weigh("tfidf")).max() < 1e-12
    assert ids == texts.index.tolist()
    assert (tmp_path / "terms.txt").read_text("utf-8").splitlines() == vocabulary.names
    assert len(list(tmp_path.iterdir())) == 6


def test_what_is_refused(terms, tmp_path):
    bag = db.from_sequence(["the", "of"])
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(FileExistsError, match=r"holds notes\.txt"):
        write_matrix(bag, terms.vocabulary, tmp_path)
    with pytest.raises(TypeError, match="a Dask bag or Series"):
        fit_vocabulary(["soil"])
    with pytest.raises(ValueError, match="need the matrix"):
        fit_vocabulary(bag, selections=[ts.TopTerms(lambda counts: counts.sum(axis=0))])
    with pytest.raises(ValueError, match="removing stop words removed every word"):
        fit_vocabulary(bag)


def test_it_needs_no_client():
    script = (
        "import dask.bag; from termsieve.distributed import fit_vocabulary\n"
        "print(fit_vocabulary(dask.bag.from_sequence(['DRY', 'SOIL']).map(str.lower)).names)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "['dry', 'soil']\n"


@pytest.mark.slow
def test_a_cluster_survives_a_killed_worker(manual, tmp_path):
    reads = tmp_path / "reads"

    def fragile(texts, number):
        """The worker dies on reading the third partition for the third and the seventh time."""
        if number == 2:
            with reads.open("a") as file:
                file.write("x")
            if len(Path(reads).read_text()) in (3, 7):
                psutil.Process().kill()
        return texts

    bag = db.from_delayed([dask.delayed(fragile)(manual[n::4], n) for n in range(4)])
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    recipe = ts.Recipe(selections=[ts.TopTerms("tc", 500)])
    on_cluster = dask.config.set(scheduler="dask.distributed")
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster), on_cluster:
        vocabulary = fit_vocabulary(bag, recipe)
        write_matrix(bag, vocabulary, tmp_path / "matrix")
    terms = ts.generate_terms([text for n in range(4) for text in manual[n::4]], recipe)
    assert len(reads.read_text()) > 7
    assert vocabulary.to_table() == terms.vocabulary.to_table()
    assert (load(tmp_path / "matrix")[0] != terms.counts).nnz == 0
