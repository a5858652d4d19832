"""Each document's language.

Function words settle most documents, at no cost beyond the scan. A character model
(py3langid), a thousand times slower, only confirms which languages the collection has, on a
sample, and decides what function words cannot.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from termsieve.arrays import Floats, Integers
from termsieve.language.codes import CODES
from termsieve.language.stop_words import LISTED_LANGUAGES
from termsieve.language.votes import PROSE, WORDS_READ, count_votes, words_read
from termsieve.words.characters import WORD_RULES
from termsieve.words.stream import Stream, scan

LEAST_SHARE = 0.002  # of the documents, for a language to be one of the collection's
SHORT_BYTES = 100  # a shorter document founds no language, unless the others are as short
CERTAIN = 0.9  # the model's probability, where function words do not back it
_POLLED = 10_000  # documents whose function words say which languages there are
_FAMILIAR = 0.8  # of its words
_RELATIVES = 3  # the most languages that the model cannot tell apart
_SAMPLE = 40  # documents shown to the model, of each kind


@dataclass(frozen=True)
class Languages:
    codes: tuple[str, ...]  # the commonest first
    of_document: Integers  # places in `codes`


def detect_languages(texts: Iterable[str]) -> list[str]:
    """The ISO 639-1 code of each text, judged as part of this collection.

    >>> detect_languages(["The soil of the farm is dry.", "O solo da fazenda não está seco."])
    ['en', 'pt']
    """
    languages = detect(scan(texts, WORD_RULES["words"]))
    return [languages.codes[place] for place in languages.of_document.tolist()]


def detect(stream: Stream, among: tuple[str, ...] | None = None) -> Languages:
    """Find the collection's languages, unless they are given, and each document's among them."""
    places = np.zeros(len(stream), dtype=np.intp)
    if not len(stream) or (among and len(among) == 1):
        return Languages(among or ("en",), places)
    codes = among or _found_languages(stream)
    if len(codes) == 1:
        return Languages(codes, places)

    votes = count_votes(stream, words_read(stream, np.arange(len(stream))))
    shares = np.column_stack([votes.share(code) for code in codes])
    places = shares.argmax(axis=1)
    second, best = np.sort(shares, axis=1)[:, -2:].T
    settled = (best > second) & (best >= PROSE / 2)
    if not set(codes) <= set(LISTED_LANGUAGES):
        # A language with no list borrows votes from its relatives: Ukrainian from Russian.
        settled &= votes.english & ("en" in codes)
    for row in np.flatnonzero(~settled & (votes.words > 0)).tolist():
        odds = _model_odds(stream.excerpt(row, WORDS_READ))
        likeliest = max(codes, key=lambda code: odds.get(code, 0))
        needed = 0 if likeliest == codes[0] else 3 * odds.get(codes[0], 0)
        if odds.get(likeliest, 0) > max(0.1, needed):
            places[row] = codes.index(likeliest)
    return Languages(codes, places)


def _found_languages(stream: Stream) -> tuple[str, ...]:
    """The languages that enough documents, neither short nor noisy, are written in."""
    # At random, since even steps could miss one side of a collection that alternates.
    draw = np.random.default_rng(0).choice(len(stream), min(len(stream), _POLLED), replace=False)
    polled = np.sort(draw)
    read = words_read(stream, polled)
    votes = count_votes(stream, read)
    sizes = np.concatenate([shard.sizes for shard in stream.shards])[polled]
    long = (sizes >= min(SHORT_BYTES, np.median(sizes) / 2)) & (votes.words > 0)
    least = max(1, LEAST_SHARE * len(polled))
    english = votes.english
    others = long & ~english
    prose = votes.shares.max(axis=1) >= PROSE
    foreign = prose & (votes.shares.max(axis=1) > votes.share("en")) | (votes.accented >= PROSE)
    # A table has no function words either, but its words are those of the English documents.
    familiar = read @ (english @ read > 0) >= _FAMILIAR * votes.words
    unexplained = (others & ~familiar & (votes.words >= 8)).mean() >= 0.1
    if (others & foreign).sum() < least and not unexplained:
        return ("en",)

    # Each kind of document is sampled apart, so that a small language is not missed.
    kinds = np.where(prose, votes.shares.argmax(axis=1), -1 - (votes.accented >= PROSE))
    documents = Counter({"en": int((long & english).sum())})
    texts: list[str] = []
    for kind in np.unique(kinds[others]):
        rows = np.flatnonzero(others & (kinds == kind))
        sample = rows[np.linspace(0, len(rows) - 1, min(len(rows), _SAMPLE)).astype(int)]
        excerpts = [stream.excerpt(row, WORDS_READ) for row in polled[sample].tolist()]
        texts += excerpts
        for code, count in Counter(_verdicts(excerpts, votes.shares[sample])).items():
            # Out of a sample, one stray verdict would stand for many documents.
            if code and (count > 2 or len(sample) == len(rows)):
                documents[code] += count * len(rows) // len(sample)
    founded = tuple(code for code, count in documents.most_common() if count >= least)
    if founded:
        return founded
    [overall] = _verdicts([" ".join(texts)], votes.shares.mean(axis=0, keepdims=True))
    return (overall or "en",)


def _verdicts(texts: list[str], shares: Floats) -> Iterator[str | None]:
    """Each text's language, if the model is certain or agrees with the function words."""
    all_odds = list(map(_model_odds, texts))
    for odds, own in zip(all_odds, shares, strict=True):
        leaders = list(odds)[:_RELATIVES]
        listed = max(LISTED_LANGUAGES, key=odds.__getitem__)
        backed = own[LISTED_LANGUAGES.index(listed)] >= max(PROSE, own.max())
        if odds[leaders[0]] >= CERTAIN:
            yield CODES.get(leaders[0])
        elif backed and odds[listed] >= 0.2:
            yield listed
        elif sum(map(odds.__getitem__, leaders)) >= CERTAIN:
            # It wavers between relatives, such as Croatian and Bosnian. The other texts decide.
            yield CODES.get(max(leaders, key=lambda code: sum(each[code] for each in all_odds)))
        else:
            yield None


def _model_odds(text: str) -> dict[str, float]:
    """The likeliest first."""
    return dict(_model().rank(text[:1000]))


@cache
def _model() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    model = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    # Dialects would take odds from their standard language. "zxx" is the model's word for noise.
    model.set_languages([code for code in model.labels if code in CODES or code == "zxx"])
    model.nb_ptc = np.ascontiguousarray(model.nb_ptc)  # it is read by rows, and left by columns
    return model
