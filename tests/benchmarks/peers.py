"""Stemmed n-grams with scikit-learn. It tests no phrase."""

import functools
import re

import Stemmer
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer

from termsieve.language.stemmers import SNOWBALL_LANGUAGES
from termsieve.language.stop_words import stop_list

WORD = re.compile(r"\b\w\w+\b")  # CountVectorizer's own


def count_vectorizer(language="en", longest=2, min_df=1):
    """Its own stop list in English, and ours otherwise. Each word is stemmed once."""
    stop_words = ENGLISH_STOP_WORDS if language == "en" else frozenset(stop_list(language))
    stem = functools.cache(Stemmer.Stemmer(SNOWBALL_LANGUAGES[language]).stemWord)

    def stems(text):
        return [stem(word) for word in WORD.findall(text) if word not in stop_words]

    return CountVectorizer(
        tokenizer=stems, token_pattern=None, ngram_range=(1, longest), min_df=min_df
    )
