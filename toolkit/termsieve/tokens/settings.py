"""The part of a recipe that decides each word's form and fate."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass

from termsieve.tokens.fates import SKIPPABLE


@dataclass(frozen=True, repr=False)
class TokenSettings:
    """`Recipe` describes and checks each."""

    language: str | None = None
    words: str = "technical"
    accents: str = "telling"
    stop_words: str | Iterable[str] | None = "default"
    add_stop_words: Iterable[str] = ()
    remove_stop_words: Iterable[str] = ()
    stemmer: str | None = "lemmas"
    protect: Iterable[str] = ()
    bigrams: bool = True
    _: KW_ONLY
    acronyms: bool = True
    skip: Iterable[str] = tuple(SKIPPABLE)
    separate: Iterable[str] = ()
    phrases: str = "whole"
    longest_phrase: int = 4
    negation: bool = True
    naming: str = "spelling"

    @property
    def longest(self) -> int:
        """The most forms that a term has."""
        if not self.bigrams:
            return 1
        return self.longest_phrase if self.phrases == "whole" else 2
