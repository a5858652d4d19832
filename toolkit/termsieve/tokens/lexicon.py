"""The verdicts on all of a stream's words, as numbers."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from termsieve.arrays import TEXT, Integers, Mask, among, as_list, sorted_distinct
from termsieve.language.detection import Languages
from termsieve.language.stop_words import stop_list
from termsieve.tokens import stop_sets
from termsieve.tokens.fates import Fate
from termsieve.tokens.phrases import Phrase, PhraseFinder, parse_phrases
from termsieve.tokens.settings import TokenSettings
from termsieve.tokens.verdicts import Kind, Verdicts, judge
from termsieve.words.characters import WORD_RULES, fold_word
from termsieve.words.stream import Stream


class Dialect(NamedTuple):
    """The documents that are read alike."""

    language: str
    quotes_english: bool


@dataclass(frozen=True)
class Lexicon:
    """The tables are dialects by words. A code is a place in `forms`, or minus a Fate."""

    forms: pa.Array  # in alphabetical order
    is_bound: Mask  # by form: it stands only in phrases, as "of" does
    dialects: list[Dialect]
    dialect_of_document: Integers
    codes: Integers
    other_codes: Integers  # of an acronym in a line of capitals; of a word that a phrase binds
    kinds: Integers
    finders: list[PhraseFinder]  # by dialect, if the recipe lists phrases
    protected: dict[str, tuple[int, ...]]  # as written, and the one or two forms of its term


def build_lexicon(stream: Stream, settings: TokenSettings, languages: Languages) -> Lexicon:
    quotes_english = _quotes_english(stream, settings, languages)
    pairs, of_document = np.unique(2 * languages.of_document + quotes_english, return_inverse=True)
    dialects = [Dialect(languages.codes[pair // 2], bool(pair % 2)) for pair in pairs]
    shape = len(dialects), len(stream.words)
    codes, other_codes = np.full((2, *shape), -Fate.NUMBER, np.int32)
    kinds = np.zeros(shape, np.int8)
    protected = protected_forms(settings)
    strings = [pa.array([form for forms in protected.values() for form in forms], TEXT)]
    cells: list[tuple[Integers, Integers]] = []  # where the codes of the other strings go
    finders = []
    for row, dialect in enumerate(dialects):
        used = _used(stream, of_document, row) if len(dialects) > 1 else np.arange(shape[1])
        usual, plain = judge(stream.words.take(used), settings, *dialect)
        codes[row, used], other_codes[row, used] = -usual.fates, -plain.fates
        kinds[row, used] = usual.kinds
        kept = usual.fates == Fate.KEPT
        other = (usual.kinds == Kind.ACRONYM) & (plain.fates == Fate.KEPT)
        bound = _can_be_bound(plain) & (settings.phrases == "whole")
        strings += [usual.forms.filter(kept), plain.forms.filter(other), _marked(plain, bound)]
        cells += [(codes[row], used[kept]), *((other_codes[row], used[m]) for m in (other, bound))]
        if phrases := [*stop_sets.stop_phrases(settings), *_protected(settings)]:
            finders.append(_finder(phrases, stream, used, usual, settings, dialect))

    forms, places = sorted_distinct(pa.concat_arrays(strings))
    own, *parts = np.split(places, np.cumsum(list(map(len, strings)))[:-1])
    for (table, words), part in zip(cells, parts, strict=True):
        table[words] = part
    is_bound = np.zeros(len(forms), dtype=bool)
    for part in parts[2::3]:
        is_bound[part] = True
    numbers = iter(own.tolist())
    numbered = {text: tuple(next(numbers) for _ in own) for text, own in protected.items()}
    tables = codes, other_codes, kinds
    return Lexicon(forms, is_bound, dialects, of_document, *tables, finders, numbered)


def _can_be_bound(verdicts: Verdicts) -> Mask:
    fates = Fate.NEGATION, Fate.STOP_WORD, Fate.TOO_SHORT
    bound: Mask = np.isin(verdicts.fates, fates) | (verdicts.kinds == Kind.SMALL_NUMBER)
    return bound


def _marked(verdicts: Verdicts, bound: Mask) -> pa.Array:
    """In brackets, the stop word "can" differs from the singular of "cans"."""
    return pa.array([f"[{form}]" for form in as_list(verdicts.forms.filter(bound))], TEXT)


def protected_forms(settings: TokenSettings) -> dict[str, list[str]]:
    """Each protected entry's term, as its first word and the rest."""
    forms = {}
    for phrase in parse_phrases(tuple(settings.protect), WORD_RULES[settings.words]):
        if not phrase.parts:
            raise ValueError(f"Cannot protect {phrase.written!r}: it holds no word.")
        folded = settings.accents in ("before", "after")
        text = fold_word(phrase.text, keep_enye=True) if folded else phrase.text
        forms[phrase.written] = text.split(" ", 1)
    return forms


def _protected(settings: TokenSettings) -> list[Phrase]:
    entries, rules = tuple(settings.protect), WORD_RULES[settings.words]
    phrases = list(parse_phrases(entries, rules))
    # "COVID-19" is one word and "COVID 19" two, and the entry stands for both.
    spaced = parse_phrases(tuple(entry.replace("-", " ") for entry in entries), rules)
    pairs = zip(phrases, spaced, strict=True)
    return phrases + [Phrase(p.written, p.before, s.parts, p.after) for p, s in pairs if s.parts]


def _finder(
    phrases: list[Phrase],
    stream: Stream,
    used: Integers,
    verdicts: Verdicts,
    settings: TokenSettings,
    dialect: Dialect,
) -> PhraseFinder:
    """Technical words are compared by form, so a plural matches and an acronym's case counts."""
    if not stream.rules.technical:
        return PhraseFinder(phrases, stream, stream.words)
    is_used = pa.array(np.isin(np.arange(len(stream.words)), used))
    words = sorted({word for phrase in phrases for word in phrase.parts[::2]})
    forms = as_list(judge(pa.array(words, TEXT), settings, *dialect)[0].forms)
    compared = [phrase.compared_as(dict(zip(words, forms, strict=True))) for phrase in phrases]
    return PhraseFinder(
        compared, stream, pc.replace_with_mask(stream.words, is_used, verdicts.forms)
    )


def _used(stream: Stream, dialect_of_document: Integers, dialect: int) -> Integers:
    """The words found in a dialect's documents."""
    used = np.zeros(len(stream.words), dtype=bool)
    for number, shard in enumerate(stream.shards):
        own = dialect_of_document[stream.documents_in(number)] == dialect
        used[stream.word_numbers(number)[np.repeat(own, np.diff(shard.starts) // 2)]] = True
    return np.flatnonzero(used)


def _quotes_english(stream: Stream, settings: TokenSettings, languages: Languages) -> Mask:
    """The documents in other languages that hold "the" or "of", as an English abstract does."""
    quotes = np.zeros(len(stream), dtype=bool)
    if not stop_sets.is_built_in(settings) or set(languages.codes) == {"en"}:
        return quotes
    for sign in ("the", "of"):
        is_sign = among(stream.words, [sign, sign.title()])
        foreign = np.array([sign not in stop_list(code) for code in languages.codes])
        for number, shard in enumerate(stream.shards if is_sign.any() else []):
            uses = np.flatnonzero(
                is_sign.take(stream.word_of_piece[number]).take(shard.tokens[::2])
            )
            rows = stream.first_rows[number] + shard.documents_of(2 * uses)
            quotes[rows] |= foreign[languages.of_document[rows]]
    return quotes
