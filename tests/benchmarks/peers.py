"""The same jobs with scikit-learn and the standard library. They test no phrase."""

import functools
import re

import Stemmer
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer, TfidfTransformer
from sklearn.preprocessing import normalize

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


def read_texts(folder):
    return [path.read_text("latin-1") for path in sorted(folder.rglob("*")) if path.is_file()]


def flat_topics(counts, topics=20):
    """Latent semantic analysis and k-means, with as many tries as ours. It names nothing."""
    weights = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
    places = normalize(TruncatedSVD(2 * topics, random_state=0).fit_transform(weights))
    return KMeans(topics, n_init=10, random_state=0).fit_predict(places)


def files_to_topics(folder):
    vectorizer = count_vectorizer(longest=4, min_df=2).set_params(max_features=30_000)
    return flat_topics(vectorizer.fit_transform(read_texts(folder)))
