"""Each document's language.

Function words settle most documents, at no cost beyond the scan. A character model
(py3langid), a thousand times slower, only confirms which languages the collection has, on a
sample, and decides what function words cannot. Documents too short for either are pooled, and
judged by how common their words are in each language.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from termsieve.arrays import Floats, Integers, Mask, seeded_draw
from termsieve.language.codes import CODES, STANDARDS, relatives
from termsieve.language.votes import (
    PROSE,
    VOTERS,
    WORDS_READ,
    Votes,
    commonest_words,
    commonness,
    count_votes,
    words_read,
)
from termsieve.words.characters import WORD_RULES
from termsieve.words.stream import Stream, scan

LEAST_SHARE = 0.002  # of the documents, for a language to be one of the collection's
SHORT_BYTES = 100  # a shorter document founds no language, unless the others are as short
SENTENCE_BYTES = 30  # a shorter document proves no language by itself
BLOCK_SHARE = 0.03  # of the documents, for a language that none of them proves
CERTAIN = 0.9  # the model's probability, where function words do not back it
_POLLED = 10_000  # documents whose function words say which languages there are
# The most odds that the model may give a commoner relative, in a document that is evidence.
_LIKELY, _PROOF = 0.2, 0.01
_FAMILIAR = 0.8  # of its words
_GUESSES = 6  # of the model, for word frequencies to choose from
_SAMPLE = 40  # documents shown to the model, of each group


@dataclass(frozen=True)
class Languages:
    codes: tuple[str, ...]  # the commonest first
    of_document: Integers  # places in `codes`


class _Finding(NamedTuple):
    code: str
    documents: float  # that it stands for
    size: int  # of the document, in bytes
    odds: dict[str, float]  # the model's, if it was asked

    def doubt(self, rivals: set[str]) -> float:
        return sum(self.odds.get(code, 0) for code in rivals)


def detect_languages(texts: Iterable[str]) -> list[str]:
    """The ISO 639-1 code of each text, judged as part of this collection.

    >>> detect_languages(["The soil of the farm is dry.", "O solo da fazenda não está seco."])
    ['en', 'pt']
    """
    texts = list(texts)
    stream = scan([texts[row] for row in _polled(len(texts))], WORD_RULES["words"])
    languages = detect(stream)
    if len(languages.codes) == 1:  # so the rest need not be read
        return [languages.codes[0]] * len(texts)
    if len(stream) < len(texts):
        languages = detect(scan(texts, stream.rules), languages.codes)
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
    if not set(codes) <= set(VOTERS):
        # A language with no vote borrows votes from its relatives: Ukrainian from Russian.
        settled &= votes.english & ("en" in codes)
    for row in np.flatnonzero(~settled & (votes.words > 0)).tolist():
        odds = _model_odds(stream.excerpt(row, WORDS_READ))
        likeliest = max(codes, key=lambda code: odds.get(code, 0))
        needed = 0 if likeliest == codes[0] else 3 * odds.get(codes[0], 0)
        if odds.get(likeliest, 0) > max(0.1, needed):
            places[row] = codes.index(likeliest)
    return Languages(codes, places)


def _polled(documents: int) -> Integers:
    """At random, since even steps could miss one side of a collection that alternates."""
    return seeded_draw(documents, _POLLED)


def _found_languages(stream: Stream) -> tuple[str, ...]:
    """The languages that enough documents, neither short nor noisy, are written in."""
    polled = _polled(len(stream))
    read = words_read(stream, polled)
    votes = count_votes(stream, read)
    sizes = np.concatenate([shard.sizes for shard in stream.shards])[polled]
    long = (sizes >= min(SHORT_BYTES, np.median(sizes) / 2)) & (votes.words > 0)
    english = long & votes.english
    others = long & ~english
    if _all_english(stream, read, votes, others):
        return ("en",)

    findings = [_Finding("en", 1, size, {}) for size in sizes[english].tolist()]
    undecided = np.zeros(len(polled))
    for row, documents in _sample(votes, others):
        odds = _model_odds(stream.excerpt(polled[row], WORDS_READ))
        if code := _verdict(odds, votes.shares[row], sizes[row]):
            findings.append(_Finding(code, documents, sizes[row], odds))
        else:
            undecided[row] = documents
    # Answers of a word or two say little apiece, and much together.
    if code := _language_of_words(commonest_words(stream, undecided @ read)):
        findings.append(_Finding(code, undecided.sum(), 0, {}))
    return _founded(findings, len(polled)) or ("en",)


def _all_english(stream: Stream, read: sparse.csr_array, votes: Votes, others: Mask) -> bool:
    """Whether the documents that are not plainly English give no cause to load the model."""
    english, best = votes.english, votes.shares.max(axis=1)
    foreign = (best >= PROSE) & (best > votes.share("en")) | (votes.accented >= PROSE)
    if (others & foreign).sum() >= max(1, LEAST_SHARE * len(others)):
        return False
    # A table has no function words either, but its words are those of the English documents.
    familiar = read @ (english @ read > 0) >= _FAMILIAR * votes.words
    unexplained = others & ~familiar
    if (unexplained & (votes.words >= 8)).mean() >= 0.1:
        return False
    if unexplained.mean() < 0.5:
        return True
    words = commonest_words(stream, unexplained @ read)
    return all(known >= _FAMILIAR for _, known in commonness(words, ["en"]).values())


def _sample(votes: Votes, among: Mask) -> Iterator[tuple[int, float]]:
    """Rows to show the model, each with the number of documents that it stands for.

    Documents are grouped by the list that leads their vote, or else by having accents. Each group
    is sampled apart, so that a small language is not missed.
    """
    prose = votes.shares.max(axis=1) >= PROSE
    groups = np.where(prose, votes.shares.argmax(axis=1), -1 - (votes.accented >= PROSE))
    for group in np.unique(groups[among]):
        rows = np.flatnonzero(among & (groups == group))
        sample = np.random.default_rng(0).permutation(rows)[:_SAMPLE]
        yield from ((row, len(rows) / len(sample)) for row in sample.tolist())


def _verdict(odds: dict[str, float], shares: Floats, size: int) -> str | None:
    """A document's language, if the model is certain or the function words agree with it."""
    leader = next(iter(odds))
    standards = next((group for group in STANDARDS if leader in group), {leader})
    if sum(odds.get(code, 0) for code in standards) >= CERTAIN:
        return CODES.get(leader)
    voter = max(VOTERS, key=odds.__getitem__)
    if odds[voter] >= 0.2 and shares[VOTERS.index(voter)] >= max(PROSE, shares.max()):
        return voter
    # It may be certain of the family, and waver only between Hindi and Marathi.
    family = sum(odds.get(code, 0) for code in relatives(leader))
    return leader if family >= CERTAIN and size >= SENTENCE_BYTES else None


def _language_of_words(words: dict[str, float]) -> str | None:
    """Of the model's first guesses, the language in which these words are commonest."""
    if not words:
        return None
    odds = _model_odds(" ".join(words))
    guesses = list(odds)[:_GUESSES]
    # The model knows nothing of a lone Chinese character.
    scores = commonness(words, ["en", *guesses, *([] if "".join(words).isascii() else ["zh"])])
    # Names, loans and abbreviations are words everywhere, so English gets a start.
    best = max(scores, key=lambda code: scores[code][0] + (code == "en"))
    if scores[best][1] >= 0.5:
        return best
    return CODES.get(guesses[0]) if odds[guesses[0]] >= CERTAIN else None


def _founded(findings: list[_Finding], polled: int) -> tuple[str, ...]:
    """The commonest language, then those that are not strays or mistakes for a commoner one."""
    founded: list[str] = []
    for code, own in _by_language(findings):
        rivals = relatives(code).intersection(founded)
        likely = [finding for finding in own if finding.doubt(rivals) < _LIKELY]
        proofs = [f for f in own if f.doubt(rivals) < _PROOF and f.size >= SENTENCE_BYTES]
        if len(proofs) < 3:  # out of a sample, one stray verdict would stand for many documents
            proofs = [finding for finding in proofs if finding.documents == 1]
        proven = _documents(proofs) >= max(1, LEAST_SHARE * polled)
        block = _documents(likely) >= max(BLOCK_SHARE * polled, min(3, polled / 3))
        if proven or block or not founded:
            founded.append(code)
    return tuple(founded)


def _by_language(findings: list[_Finding]) -> list[tuple[str, list[_Finding]]]:
    """The commonest first. Standards of one language go together, under the commonest's code."""
    found: defaultdict[str, list[_Finding]] = defaultdict(list)
    for finding in findings:
        found[finding.code].append(finding)
    for group in STANDARDS:
        if codes := sorted(group & found.keys()):
            commonest = max(codes, key=lambda code: _documents(found[code]))
            found[commonest] = [finding for code in codes for finding in found.pop(code)]
    return sorted(found.items(), key=lambda item: -_documents(item[1]))


def _documents(findings: list[_Finding]) -> float:
    return sum(finding.documents for finding in findings)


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
