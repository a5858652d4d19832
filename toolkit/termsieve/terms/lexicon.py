"""What becomes of each different word: it is stopped, or stemmed, once for all its uses."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from termsieve.arrays import TEXT, Integers, Mask, as_list, as_mask, matches, not_ascii
from termsieve.language.detection import Languages
from termsieve.language.stemmers import stem_words
from termsieve.language.stop_words import stop_list
from termsieve.terms.phrases import Phrase, parse_phrases
from termsieve.terms.recipe import Recipe
from termsieve.terms.stems import UNKNOWN, Stems
from termsieve.words.characters import WORD_RULES, fold_word, fold_words
from termsieve.words.stream import Stream

# A word's code is its stem's place, or one of these.
BREAK = UNKNOWN  # it ends a bigram: a number, or a stem that a fitted vocabulary lacks
SKIP = -2  # a bigram bridges it: a stop word, or a single letter


@dataclass(frozen=True)
class Lexicon:
    stems: Stems
    codes: Integers  # readings by words
    readings: Integers  # by document: its language, doubled, and 1 more if it quotes English
    phrases: dict[Phrase, int | None]  # a protected phrase's key; None for a stop phrase


def build_lexicon(
    stream: Stream, recipe: Recipe, languages: Languages, stems: Stems | None = None
) -> Lexicon:
    """Code every word in each language that uses it. ``stems`` are those of a fitted vocabulary."""
    words = fold_words(stream.words) if recipe.accents == "before" else stream.words
    lettered = _holds_letter(words)
    short = pc.utf8_length(words).to_numpy() < stream.rules.shortest
    codes = np.full((2 * len(languages.codes), len(words)), BREAK, dtype=np.int32)
    stemmed, strings = [], []
    for place, language in enumerate(languages.codes):
        skipped = (short & lettered) | _among(words, stop_words(recipe, language))
        codes[2 * place, skipped] = SKIP
        chosen = np.flatnonzero(lettered & ~skipped & _used(stream, languages, place))
        own = stems_of(words.take(chosen), recipe, language)
        usable = _holds_letter(own)  # not "1990" from "1990's"
        stemmed.append(chosen[usable])
        strings.append(own.filter(usable))

    protected = protected_phrases(recipe)
    parts = pa.array([part for name in protected.values() for part in name.split(" ", 1)], TEXT)
    found = pa.concat_arrays([*strings, parts])
    stems, places = Stems.of(found) if stems is None else (stems, stems.places_of(as_list(found)))
    for place, chosen in enumerate(stemmed):
        codes[2 * place, chosen], places = places[: len(chosen)], places[len(chosen) :]

    readings = 2 * languages.of_document
    if isinstance(recipe.stop_words, str) and set(languages.codes) != {"en"}:
        english = _among(words, stop_words(recipe, "en"))
        codes[1::2] = np.where(english, SKIP, codes[::2])
        readings += _quotes_english(stream, languages)
    phrases: dict[Phrase, int | None] = dict.fromkeys(_stop_phrases(recipe))
    phrases |= zip(protected, stems.keys_of(list(protected.values())).tolist(), strict=True)
    return Lexicon(stems, codes, readings, phrases)


def stems_of(words: pa.Array, recipe: Recipe, language: str) -> pa.Array:
    if recipe.stemmer:
        stems = pa.array(stem_words(as_list(words), recipe.stemmer, language), TEXT)
        words = pc.if_else(pc.equal(pc.binary_length(stems), 0), words, stems)  # Porter's "s"
    return fold_words(words, keep_enye=language == "es") if recipe.accents == "after" else words


def protected_phrases(recipe: Recipe) -> dict[Phrase, str]:
    """Each protected phrase, and the name of its term."""
    names = {}
    for phrase in parse_phrases(tuple(recipe.protect), WORD_RULES[recipe.words]):
        if not phrase.parts:
            raise ValueError(f"Cannot protect {phrase.written!r}: it holds no word.")
        text = phrase.text
        names[phrase] = text if recipe.accents == "keep" else fold_word(text, keep_enye=True)
    return names


def stop_words(recipe: Recipe, language: str) -> pa.Array:
    """A language's stop words under a recipe, normalized as the text is."""
    built_in = recipe.stop_words if isinstance(recipe.stop_words, str) else None
    edits = _own_stop_entries(recipe), tuple(recipe.remove_stop_words)
    return _stop_words(language, built_in, *edits, recipe.words, recipe.accents == "before")


@lru_cache(maxsize=64)
def _stop_words(
    language: str,
    built_in: str | None,
    added: tuple[str, ...],
    removed: tuple[str, ...],
    rules: str,
    folded: bool,
) -> pa.Array:
    def single_words(entries: tuple[str, ...]) -> set[str]:
        words = [p.text for p in parse_phrases(entries, WORD_RULES[rules]) if _is_one_word(p)]
        return set(map(fold_word, words) if folded else words)

    listed = tuple(stop_list(language, smart=built_in == "smart")) if built_in else ()
    return pa.array(single_words(listed + added) - single_words(removed), TEXT)


def _own_stop_entries(recipe: Recipe) -> tuple[str, ...]:
    own = () if isinstance(recipe.stop_words, str) else recipe.stop_words or ()
    return (*own, *recipe.add_stop_words)


def _stop_phrases(recipe: Recipe) -> list[Phrase]:
    phrases = parse_phrases(_own_stop_entries(recipe), WORD_RULES[recipe.words])
    return [phrase for phrase in phrases if phrase.parts and not _is_one_word(phrase)]


def _is_one_word(phrase: Phrase) -> bool:
    return phrase.parts == (phrase.text,)


def _among(words: pa.Array, listed: pa.Array) -> Mask:
    return as_mask(pc.is_in(words, listed))


def _holds_letter(words: pa.Array) -> Mask:
    lettered = as_mask(pc.ascii_is_lower(words))  # true of a string with any of a-z in it
    return lettered | matches(words, r"\pL", ~lettered & not_ascii(words))


def _used(stream: Stream, languages: Languages, place: int) -> Mask:
    """The words found in a language's documents."""
    used = np.full(len(stream.words), len(languages.codes) == 1)
    if len(languages.codes) > 1:
        for number, shard in enumerate(stream.shards):
            own = languages.of_document[stream.rows(number)] == place
            used[stream.word_numbers(number)[np.repeat(own, np.diff(shard.starts) // 2)]] = True
    return used


def _quotes_english(stream: Stream, languages: Languages) -> Mask:
    """The documents in other languages that hold "the" or "of", as an English abstract does."""
    quotes = np.zeros(len(stream), dtype=bool)
    for sign in ("the", "of"):
        word = pc.index(stream.words, sign).as_py()
        foreign = np.array([sign not in stop_list(code) for code in languages.codes])
        for number, shard in enumerate(stream.shards if word >= 0 else []):
            uses = np.flatnonzero((stream.word_of_piece[number] == word).take(shard.tokens[::2]))
            rows = stream.first_rows[number] + shard.documents_of(2 * uses)
            quotes[rows] |= foreign[languages.of_document[rows]]
    return quotes
