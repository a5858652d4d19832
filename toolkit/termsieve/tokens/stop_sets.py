"""A recipe's stop words, normalized as the text is."""

from functools import lru_cache

import pyarrow as pa

from termsieve.arrays import TEXT, as_list
from termsieve.language.stop_words import careless_spellings, stop_list
from termsieve.tokens.phrases import Phrase, parse_phrases
from termsieve.tokens.settings import TokenSettings
from termsieve.words.cases import lower_case
from termsieve.words.characters import WORD_RULES, fold_word


def stop_words(settings: TokenSettings, language: str) -> frozenset[str]:
    listed = stop_list(language, settings.stop_words == "smart") if is_built_in(settings) else ()
    stopped = single_words(frozenset(listed), settings, language) | own_words(settings, language)
    return stopped - spared_words(settings, language)


def is_built_in(settings: TokenSettings) -> bool:
    return isinstance(settings.stop_words, str)


def own_entries(settings: TokenSettings) -> tuple[str, ...]:
    """The words and phrases that the user has listed."""
    own = () if is_built_in(settings) else settings.stop_words or ()
    return (*own, *settings.add_stop_words)


def own_words(settings: TokenSettings, language: str) -> frozenset[str]:
    return single_words(frozenset(own_entries(settings)), settings, language)


def spared_words(settings: TokenSettings, language: str) -> frozenset[str]:
    """Those that the user has taken off the stop list."""
    return single_words(frozenset(settings.remove_stop_words), settings, language)


def unaccented(settings: TokenSettings, language: str) -> dict[str, str]:
    """A spared word is spared without its accents too, unless that is another word: nao, não."""
    spared = spared_words(settings, language) if settings.accents == "telling" else ()
    return {bare: word for bare, word in careless_spellings(language).items() if word in spared}


def stop_phrases(settings: TokenSettings) -> list[Phrase]:
    phrases = parse_phrases(own_entries(settings), WORD_RULES[settings.words])
    return [phrase for phrase in phrases if phrase.parts and not phrase.is_one_word]


def single_words(entries: frozenset[str], settings: TokenSettings, language: str) -> frozenset[str]:
    """The entries that are one word, in lower case."""
    return _single_words(entries, settings.words, settings.accents == "before", language)


@lru_cache(maxsize=256)
def _single_words(
    entries: frozenset[str], rules: str, folded: bool, language: str
) -> frozenset[str]:
    written = [p.text for p in parse_phrases(tuple(entries), WORD_RULES[rules]) if p.is_one_word]
    words = as_list(lower_case(pa.array(written, TEXT), language))
    return frozenset(map(fold_word, words) if folded else words)
