"""The acronyms that the documents define, as in "case-based reasoning (CBR)"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial

import numpy as np

from termsieve.arrays import as_list, matches
from termsieve.counting.keys import NONE
from termsieve.terms.columns import lookup
from termsieve.terms.columns.sieve import Sieve
from termsieve.tokens.tokens import Tokens
from termsieve.tokens.verdicts import Kind
from termsieve.words.characters import fold_word

_REACH = 10  # words
_ACRONYM = r"^(?:\p{Ll}?\p{Lu}){2,7}s?$"
_WORD = re.compile(r"\w+")


def defined_acronyms(sieve: Sieve) -> dict[str, list[str]]:
    tokens = sieve.glossary.tokens
    pairs = Counter(p for n in range(len(tokens.stream.shards)) for p in _definitions(tokens, n))
    texts = tuple({t for a, p in pairs for t in (a, p, _WORD.sub("", p, count=1))})
    column = dict(
        zip(texts, lookup.read(sieve.glossary, sieve.merges, texts).tolist(), strict=True)
    )
    meanings: dict[int, Counter[int]] = defaultdict(Counter)
    for (acronym, phrase), times in pairs.items():
        # The phrase must be a term as it stands, with no stop word left off its start.
        is_whole = column[phrase] != column[_WORD.sub("", phrase, count=1)]
        meanings[column[acronym]][column[phrase] if is_whole else NONE] += times

    # An acronym with two meanings gets one only if most of its definitions agree.
    groups = defaultdict(list)
    for short, phrases in meanings.items():
        [(long, times)] = phrases.most_common(1)
        if 2 * times > phrases.total() and NONE not in (short, long) and short != long:
            groups[long].append(short)
    rows = sorted(
        ([p, *own] for p, own in groups.items()), key=lambda r: (-sieve.totals[r].sum(), r)
    )
    names = iter(as_list(sieve.names_of(np.array([c for row in rows for c in row], np.intp))))
    return {next(names): [next(names) for _ in row[1:]] for row in rows}


def _definitions(tokens: Tokens, number: int) -> Iterator[tuple[str, str]]:
    """Each acronym of a shard, with the phrase before it or in the brackets after it."""
    shard = tokens.stream.shards[number]
    opens = matches(shard.pieces, r"^\s*\($", ~shard.is_word).take(shard.tokens)
    is_acronym = matches(shard.pieces, _ACRONYM, shard.is_word).take(shard.tokens)
    places = np.flatnonzero(is_acronym & (np.roll(opens, 1) | np.roll(opens, -1)))
    places = places[tokens.record(number).codes.take(places // 2) >= 0]
    # A long acronym such as DIRECT is one term with the ordinary word, which must not be merged.
    places = places[tokens.at(number, places // 2, tokens.lexicon.kinds) != Kind.STRESSED]
    for place, document in zip(places.tolist(), shard.documents_of(places).tolist(), strict=True):
        start, stop = shard.starts[document : document + 2]
        acronym, after = shard.text(place, place + 1), shard.text(place + 1, min(stop, place + 15))
        if opens[place - 1] and after.startswith((")", ",", ";")):
            before = shard.text(max(start, place - 2 * _REACH), place - 1)
            phrases = [before[word.start() :] for word in _WORD.finditer(before)][::-1]
        else:
            phrases = re.findall(r"^\s*\(([^()]+)\)", after)
        phrase = max(phrases, key=partial(_initials_matched, acronym), default="")
        if _initials_matched(acronym, phrase) > 1:
            yield acronym, " ".join(phrase.split())


def _initials_matched(acronym: str, phrase: str) -> int:
    """How many words give the acronym their first letter; or 0 if it cannot stand for them.

    Its letters must come in order, start with the first word's, and miss no word of some length.
    """
    letters, words = acronym.removesuffix("s").lower(), _WORD.findall(fold_word(phrase.lower()))
    inside = iter("".join(words))
    if not words or words[0][0] != letters[0] or not all(letter in inside for letter in letters):
        return 0
    place = matched = 0
    for word in words:
        found = letters.find(word[0], place)
        if found < 0 and len(word) > 3:
            return 0
        if found == place or (found > place and len(word) > 3):
            place, matched = found + 1, matched + 1
    return matched
