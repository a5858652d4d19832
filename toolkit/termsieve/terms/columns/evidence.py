"""Gather from the tokens what the termhood score needs. Each figure adds up over the shards."""

from collections.abc import Callable

import numpy as np
import pyarrow.compute as pc

from termsieve.arrays import Floats, Integers, Mask, among, as_mask, distinct, matches, run_edges
from termsieve.counting.candidates import Candidates
from termsieve.counting.keys import NONE
from termsieve.counting.uses import Uses
from termsieve.language import commonplace, grammar
from termsieve.language.frequencies import general_shares
from termsieve.selection.termhood import Evidence
from termsieve.terms.columns.merges import Merges
from termsieve.threads import in_threads
from termsieve.tokens.context import Gap
from termsieve.tokens.fates import Fate
from termsieve.tokens.tokens import Tokens
from termsieve.words.cases import Cases

# xi, Hz, 1990s and x0, but not AI or IL-6.
_SYMBOL = r"^\p{Ll}\pL?$|^\p{Lu}\p{Ll}$|^\d|^\p{Ll}.*[\d_.]"
_SCRAMBLE = 0x1E3779B97F4A7C15  # odd, so that a product's high bits depend on all of a number's


def gather_evidence(
    candidates: Candidates, merges: Merges, columns: Integers, deciding: Mask | None
) -> Evidence:
    tokens = candidates.tokens
    stream, lexicon, languages = tokens.stream, tokens.lexicon, tokens.languages.codes
    decides = np.ones(len(stream), dtype=bool) if deciding is None else deciding

    def listed(table: Callable[[str], frozenset[str]]) -> Mask:
        return among(tokens.cases.lower, {word for code in languages for word in table(code)})

    determines = listed(grammar.articles) | listed(grammar.links)
    closes = np.isin(lexicon.codes, [-Fate.STOP_WORD, -Fate.NEGATION]).any(axis=0) & ~determines

    def of_words(number: int) -> tuple[Integers, ...]:
        uses, shard, words = (
            candidates.uses(number),
            stream.shards[number],
            stream.word_numbers(number),
        )
        own = candidates.within(decides, number, uses)
        places, forms = uses.chain.words[own].astype(np.intp), uses.chain.forms[own]
        follows = shard.bridges.take(shard.tokens.take(2 * places - 1))
        determined = follows & determines.take(words.take(places - 1))
        titled = Cases.of(shard.pieces, "").is_titled.take(shard.tokens.take(2 * places))
        common = titled == (languages[0] in grammar.CAPITALIZED_NOUNS)
        return words.take(places), forms, forms[determined], forms[common]

    def of_terms(number: int, uses: Uses, *found: Integers) -> tuple[Integers, Integers]:
        own = candidates.within(decides, number, uses).take(found[1])
        terms, firsts, lasts = (column[own].astype(np.int64) for column in found)
        words, chain = stream.word_numbers(number), uses.chain
        before, after = _neighbours(words, chain.words, stream.shards[number].starts // 2)
        contexts = (before.take(firsts) * _SCRAMBLE + after.take(lasts)) * _SCRAMBLE >> 32
        closing = (chain.gaps < Gap.SPACE) | closes.take(words.take(chain.words + 1, mode="clip"))
        return terms[closing.take(lasts)], terms << 32 | contexts & 0xFFFFFFFF

    words, *by_form = zip(*in_threads(of_words, range(len(stream.shards))), strict=True)
    uses, determined, common = (_counts(own, len(lexicon.forms)) for own in by_form)
    codes = np.where(_counts(words, len(stream.words)) > 0, lexicon.codes, NONE)
    closing, contexts = zip(*candidates.over_uses(of_terms, *merges.members(columns)), strict=True)
    different = np.sort(np.concatenate(contexts))
    forms = candidates.keys.forms_of(columns)
    is_bound = lexicon.is_bound.take(forms) & (forms != NONE)

    def has(spelled: Mask) -> Mask:
        """By form: one of its spellings is among these."""
        return _counts([codes[(codes >= 0) & spelled]], len(lexicon.forms)) > 0

    short = pc.utf8_length(stream.words).to_numpy() <= 2
    symbols = matches(stream.words, _SYMBOL, short | ~as_mask(pc.utf8_is_alpha(stream.words)))
    return Evidence(
        words=np.where(is_bound, NONE, forms),
        others=is_bound.sum(axis=1),
        contexts=_counts([different.take(run_edges(different)[:-1]) >> 32], len(columns)),
        closing=_counts(closing, len(columns)),
        uses=uses,
        general=_general(tokens, codes),
        determined=determined,
        common=common,
        is_odd=has(symbols) & ~has(~symbols) | has(listed(commonplace.dates_and_numerals)),
        is_reporting=has(listed(commonplace.reporting_words)),
        length=int(np.concatenate([np.diff(s.starts) for s in stream.shards])[decides].sum()) // 2,
    )


def _counts(parts: tuple[Integers, ...] | list[Integers], size: int) -> Integers:
    return np.bincount(np.concatenate(parts), minlength=size)


def _neighbours(words: Integers, places: Integers, starts: Integers) -> tuple[Integers, Integers]:
    """A number for the two words before each place, and one for the two after, in its document."""
    documents = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    padded = np.zeros(len(words) + 2 * len(starts), np.int64)
    shifted = np.arange(len(words)) + 2 * documents + 2
    padded[shifted] = words + 1
    pairs, own = padded[:-1] << 32 | padded[1:], shifted.take(places)
    return pairs.take(own - 2), pairs.take(own + 1)


def _general(tokens: Tokens, codes: Integers) -> Floats:
    """By form: the share of general text that its spellings make, in its likeliest language."""
    lexicon = tokens.lexicon
    languages = {*tokens.languages.codes, *["en"] * any(d.quotes_english for d in lexicon.dialects)}
    spellings, numbers = distinct(tokens.cases.lower)
    shares = np.max([general_shares(spellings, language) for language in languages], axis=0)
    dialects, words = np.nonzero(codes >= 0)
    pairs = codes[dialects, words].astype(np.int64) * len(spellings) + numbers.take(words)
    pairs.sort()
    forms, spelled = np.divmod(pairs.take(run_edges(pairs)[:-1]), len(spellings))
    return np.bincount(forms, shares.take(spelled), len(lexicon.forms)).astype(float)
