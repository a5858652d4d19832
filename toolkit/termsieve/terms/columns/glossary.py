"""From candidates to their names, and from what a user types to the candidates that it means."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from termsieve.arrays import Integers, among, as_list
from termsieve.counting.candidates import Candidates
from termsieve.counting.keys import NONE, lengths
from termsieve.counting.spellings import Speller
from termsieve.tokens.chains import chain_of
from termsieve.tokens.fates import PASSAGES, Fate
from termsieve.tokens.settings import TokenSettings
from termsieve.tokens.tokens import Tokens


@dataclass(frozen=True)
class Glossary:
    """A collection after its one pass through the engine. Every Terms made from it shares this."""

    candidates: Candidates

    @cached_property
    def tokens(self) -> Tokens:
        return replace(self.candidates.tokens, name_terms=self._name_rows)

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.candidates)

    @property
    def names_are_keys(self) -> bool:
        """Whether the candidates' names are their forms, and so distinct and in order."""
        settings = self.tokens.settings
        return settings.naming == "form" and settings.phrases == "bridged"

    def names(self, candidates: Integers) -> pa.Array:
        if self.tokens.settings.naming == "spelling":
            return self.speller.commonest(candidates)
        names = self.candidates.keys.joined(self.candidates.keys.forms_of(candidates))
        return names if self.names_are_keys else pc.replace_substring_regex(names, r"[\[\]]", "")

    def _name_rows(self, rows: Integers) -> list[str]:
        return as_list(self.names(self.candidates.keys.find(rows)))

    def typed(self, texts: tuple[str, ...]) -> list[Tokens]:
        """The texts as they are read in each of the collection's languages."""
        return _typed(self.tokens.settings, self.tokens.languages.codes, texts)

    def read(self, texts: tuple[str, ...]) -> Integers:
        """The candidate that each text is read as, or NONE. The commonest reading wins."""
        candidates, best = self.candidates, np.full(len(texts), NONE)
        totals = np.append(candidates.totals, 0)
        for typed in self.typed(texts) if texts else ():
            found = candidates.keys.find_strings(runs_of_forms(typed))
            known = found[found != NONE]
            size = lengths(candidates.keys.forms_of(known))
            is_phrase = (size > 1) & (size <= max(2, self.tokens.settings.longest))
            found[found != NONE] = np.where(candidates.is_word[known] | is_phrase, known, NONE)
            best = np.where(totals[found] > totals[best], found, best)
        return best

    def fates(self, words: tuple[str, ...]) -> list[pd.Series]:
        """How often the documents use each word, by Fate. Its case counts only for an acronym."""
        tokens = self.tokens
        typed = self.typed(words)[0]
        sizes = np.concatenate([np.diff(shard.starts) for shard in typed.stream.shards])
        numbers = np.concatenate(
            list(map(typed.stream.word_numbers, range(len(typed.stream.shards))))
        )
        asked = typed.identities.take(numbers.take(np.cumsum(sizes // 2)[sizes == 2] - 1))
        census = tokens.count_fates(among(self.tokens.identities, as_list(asked)))
        census["word"] = as_list(self.tokens.identities.take(census["word"].to_numpy()))
        uses = census.groupby(["word", "fate"])["uses"].sum()
        by_word = {word: own.droplevel(0) for word, own in uses.groupby(level=0)}
        found, nothing = iter(as_list(asked)), pd.Series(dtype=int)
        return [by_word.get(next(found), nothing) if size == 2 else nothing for size in sizes]

    def has_words(self, texts: tuple[str, ...]) -> bool:
        """Whether the documents have every word of these texts, given in lower case."""
        words = {word for text in texts for word in text.split()}
        return len(
            set(as_list(self.tokens.identities.filter(among(self.tokens.identities, words))))
        ) == len(words)


def _typed(settings: TokenSettings, codes: tuple[str, ...], texts: tuple[str, ...]) -> list[Tokens]:
    return [Tokens.of_typed(texts, replace(settings, bigrams=True), code) for code in codes]


def readings(
    settings: TokenSettings, languages: tuple[str, ...], names: tuple[str, ...]
) -> list[list[str]]:
    """The forms of every candidate that a hand edit could mean by these ``names``."""
    typed = _typed(settings, languages, (*names, *map(str.upper, names))) if names else []
    return [name.split(" ", 1) for name in names] + [r for t in typed for r in runs_of_forms(t)]


def is_never_kept(fates: pd.Series) -> bool:
    """Whether the rules for words removed all the uses that the author made of a word."""
    own = fates.index.difference([*PASSAGES, Fate.STOP_PHRASE])
    return len(own) > 0 and Fate.KEPT not in own and Fate.PROTECTED not in own


def runs_of_forms(typed: Tokens) -> list[list[str]]:
    """Each text's forms, if they make one unbroken run."""
    runs, forms = [], as_list(typed.lexicon.forms)
    for number, shard in enumerate(typed.stream.shards):
        chain = chain_of(typed, number)
        edges = chain.words.searchsorted(shard.starts // 2).tolist()
        own, continues = chain.forms.tolist(), chain.continues.tolist()
        for start, stop in pairwise(edges):
            unbroken = all(continues[start : stop - 1]) and stop > start
            runs.append([forms[form] for form in own[start:stop]] if unbroken else [])
    return runs
