"""What a release saved gives the same matrices today. `save.py` made each folder here."""

import json
from pathlib import Path

import pytest

import termsieve as ts
from tests.released.digests import digests_of

EXPECTED = {
    path.parent / name: digests
    for path in sorted(Path(__file__).parent.glob("*/expected.json"))
    for name, digests in json.loads(path.read_text()).items()
}
SAVED = [file for stem in EXPECTED for file in sorted(stem.parent.glob(f"{stem.name}.*"))]


@pytest.mark.parametrize("file", SAVED, ids=lambda file: f"{file.parent.name}/{file.name}")
def test_the_matrix_is_the_released_one(file, request, tmp_path):
    expected = dict(EXPECTED[file.with_suffix("")])
    source = expected.pop("source")
    if source == "sample":
        corpus = ts.read_corpus(file.with_name("sample.parquet"))
    else:
        corpus = request.getfixturevalue("collection")(source)

    kind = ts.Recipe if file.suffix == ".toml" else ts.Vocabulary
    kind.load(file).save(tmp_path / file.name)
    for path in (file, tmp_path / file.name):  # as released, and saved again in today's format
        if kind is ts.Recipe:
            terms = ts.generate_terms(corpus, path)
            assert digests_of(terms.names, ts.weigh(terms)) == expected
        else:
            vocabulary = ts.Vocabulary.load(path)
            assert digests_of(vocabulary.names, vocabulary.transform(corpus)) == expected
