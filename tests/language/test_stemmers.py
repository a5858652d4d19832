import re
import subprocess
import sys

from nltk.stem import LancasterStemmer, PorterStemmer

import termsieve as ts
from termsieve.language.stemmers import stem_words


def test_porter_is_the_original_algorithm():
    text = " ".join(ts.load_collection("scipy-manual").documents["text"])
    words = sorted(set(re.findall("[a-z]{3,}", text)))
    oracle = PorterStemmer(PorterStemmer.ORIGINAL_ALGORITHM)
    assert len(words) > 3000
    assert stem_words(words, "porter", "en") == [oracle.stem(word) for word in words]


def test_nltk_supplies_the_alternatives():
    words = ["dying", "maximum", "skies"]
    for name, oracle in {"lancaster": LancasterStemmer(), "nltk_porter": PorterStemmer()}.items():
        terms = ts.generate_terms(words, "stems", stemmer=name)
        assert terms.names.tolist() == sorted(map(oracle.stem, words))


def test_heavy_libraries_load_only_when_asked_for():
    script = """
import sys, termsieve as ts
assert not {"numpy", "pandas"} & set(sys.modules)
terms = ts.generate_terms(["dry soil", "the wet soil"])
assert not {"nltk", "sklearn", "py3langid"} & set(sys.modules)
ts.validate, ts.sweep, ts.reproduce, ts.export, ts.read_corpus, ts.explain, ts.topic_tree
assert not {"nltk", "matplotlib", "ipywidgets"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
