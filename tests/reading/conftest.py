"""A reader of one saved table."""

import pytest

import termsieve as ts


@pytest.fixture
def read(folder):
    def read(content, name="a.csv", **options):
        return ts.read_corpus(folder({name: content}) / name, **options)

    return read
