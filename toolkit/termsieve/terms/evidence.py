"""Gather from the tokens what the termhood score needs. Each figure adds up over the shards."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from termsieve.arrays import Floats, Integers, Mask, among, as_mask, distinct, matches, run_edges
from termsieve.counting.candidates import Candidates
from termsieve.counting.keys import NONE
from termsieve.counting.tallies import documents_of_links
from termsieve.counting.uses import Uses
from termsieve.language import commonplace, grammar
from termsieve.language.frequencies import general_shares
from termsieve.selection.termhood import Evidence
from termsieve.terms.merges import Merges
from termsieve.threads import in_threads
from termsieve.tokens.context import Gap
from termsieve.tokens.fates import Fate
from termsieve.tokens.tokens import Tokens
from termsieve.words.characters import lower_case

_SYMBOL = (
    r"^\p{Ll}\pL?$|^\p{Lu}\p{Ll}$|^\d|^\p{Ll}.*[\d_.]"  # xi, Hz, 1990s, x0, but not AI or IL-6
)
_PRIME = 4_294_967_291  # the largest of 32 bits


def gather_evidence(
    candidates: Candidates, merges: Merges, columns: Integers, deciding: Mask | None
) -> Evidence:
    tokens = candidates.tokens
    lexicon, lower = tokens.lexicon, lower_case(tokens.stream.words, tokens.languages.codes[0])

    def listed(table: Callable[[str], frozenset[str]]) -> Mask:
        return among(lower, {word for code in tokens.languages.codes for word in table(code)})

    def decides(number: int, uses: Uses) -> Mask:
        """By link."""
        documents = documents_of_links(tokens.stream.shards[number], uses)
        rows = np.ones(len(tokens.stream), dtype=bool) if deciding is None else deciding
        return rows[tokens.stream.rows(number)].take(documents)

    determines = listed(grammar.articles) | listed(grammar.links)
    closes = np.isin(lexicon.codes, [-Fate.STOP_WORD, -Fate.NEGATION]).any(axis=0) & ~determines

    def of_words(number: int) -> tuple[Integers, ...]:
        uses, shard = candidates.uses(number), tokens.stream.shards[number]
        own = decides(number, uses)
        places, forms = uses.chain.words[own].astype(np.intp), uses.chain.forms[own]
        determined = tokens.by_word(number, determines).take(places - 1)
        titled = as_mask(pc.utf8_is_title(shard.pieces)).take(shard.tokens.take(2 * places))
        common = titled == (tokens.languages.codes[0] in grammar.CAPITALIZED_NOUNS)
        return forms, forms[determined], forms[common]

    def of_terms(number: int, uses: Uses, *found: Integers) -> tuple[Integers, Integers]:
        own = decides(number, uses).take(found[1])
        terms, firsts, lasts = (column[own].astype(np.int64) for column in found)
        words, chain = tokens.stream.word_numbers(number).astype(np.int64), uses.chain
        before, after = _neighbours(words, chain.words, tokens.stream.shards[number].starts // 2)
        contexts = (before.take(firsts) * 1_000_003 + after.take(lasts)) % _PRIME
        closing = (chain.gaps < Gap.SPACE) | closes.take(words.take(chain.words + 1, mode="clip"))
        return terms[closing.take(lasts)], terms << 32 | contexts

    shards = in_threads(of_words, range(len(tokens.stream.shards)))
    uses, determined, common = (
        _counts(own, len(lexicon.forms)) for own in zip(*shards, strict=True)
    )
    closing, contexts = zip(*candidates.over_uses(of_terms, *merges.members(columns)), strict=True)
    different = np.sort(np.concatenate(contexts))
    rows = candidates.keys.rows(columns)
    is_bound = lexicon.is_bound.take(rows) & (rows != NONE)
    sizes = np.concatenate([np.diff(shard.starts) // 2 for shard in tokens.stream.shards])
    return Evidence(
        words=np.where(is_bound, NONE, rows),
        others=is_bound.sum(axis=1),
        contexts=_counts([different.take(run_edges(different)[:-1]) >> 32], len(columns)),
        closing=_counts(closing, len(columns)),
        uses=uses,
        general=_general(tokens, lower),
        determined=determined,
        common=common,
        is_odd=_is_symbol(tokens) | _by_form(tokens, listed(commonplace.dates_and_numerals)),
        is_reporting=_by_form(tokens, listed(commonplace.reporting_words)),
        length=int(sizes.sum() if deciding is None else sizes[deciding].sum()),
    )


def _counts(parts: tuple[Integers, ...] | list[Integers], size: int) -> Integers:
    return np.bincount(np.concatenate(parts), minlength=size)


def _neighbours(words: Integers, places: Integers, starts: Integers) -> tuple[Integers, Integers]:
    """One number for the two words before each place, and one for the two after, in its document."""
    documents = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    padded = np.zeros(len(words) + 2 * len(starts), np.int64)
    shifted = np.arange(len(words)) + 2 * documents + 2
    padded[shifted] = words + 1
    pairs, own = padded[:-1] * 100_003 + padded[1:], shifted.take(places)
    return pairs.take(own - 2), pairs.take(own + 1)


def _general(tokens: Tokens, lower: pa.Array) -> Floats:
    """By form: the share of general text that its spellings make, in its likeliest language."""
    lexicon = tokens.lexicon
    languages = {*tokens.languages.codes, *["en"] * any(d.quotes_english for d in lexicon.dialects)}
    spellings, numbers = distinct(lower)
    shares = np.max([general_shares(spellings, language) for language in languages], axis=0)
    dialects, words = np.nonzero(lexicon.codes >= 0)
    pairs = lexicon.codes[dialects, words].astype(np.int64) * len(spellings) + numbers.take(words)
    pairs.sort()
    forms, spelled = np.divmod(pairs.take(run_edges(pairs)[:-1]), len(spellings))
    return np.bincount(forms, shares.take(spelled), len(lexicon.forms)).astype(float)


def _is_symbol(tokens: Tokens) -> Mask:
    """By form: none of its spellings is more than a symbol."""
    words = tokens.stream.words
    short = pc.utf8_length(words).to_numpy() <= 2
    symbols = matches(words, _SYMBOL, short | ~as_mask(pc.utf8_is_alpha(words)))
    return _by_form(tokens, symbols) & ~_by_form(tokens, ~symbols)


def _by_form(tokens: Tokens, words: Mask) -> Mask:
    codes, forms = tokens.lexicon.codes, np.zeros(len(tokens.lexicon.forms), dtype=bool)
    forms[codes[(codes >= 0) & words]] = True
    return forms
