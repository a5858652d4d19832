"""Gather from the tokens what the termhood score needs. The signs add up over any shards."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from termsieve.arrays import (
    Floats,
    Integers,
    Mask,
    among,
    as_mask,
    matches,
    run_edges,
    sort_pairs,
    sorted_distinct,
    sorted_set,
)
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
from termsieve.words.cases import Cases, lower_case

# xi, Hz, 1990s and x0, but not AI or IL-6.
_SYMBOL = r"^\p{Ll}\pL?$|^\p{Lu}\p{Ll}$|^\d|^\p{Ll}.*[\d_.]"
_SCRAMBLE = 0x1E3779B97F4A7C15  # odd, so that a product's high bits depend on all of a number's

Listed = Callable[[str], frozenset[str]]  # a language's words of some kind


def gather_evidence(
    candidates: Candidates, merges: Merges, columns: Integers, deciding: Mask | None
) -> Evidence:
    members, places = merges.members(columns)
    closing, contexts = term_signs(candidates, members, places, np.bincount(places) > 1, deciding)
    contexts = np.bincount(contexts >> 32, minlength=len(columns))
    return evidence_from(candidates, columns, word_signs(candidates, deciding), contexts, closing)


def word_signs(candidates: Candidates, deciding: Mask | None = None) -> pa.Table:
    """By ``form`` and ``word``: its ``uses``, and those that are ``determined`` and ``common``.

    The word is empty where its place gave it another form than its own. The last row has only the
    text's ``length``, and whether it is ``quoting`` English.
    """
    tokens = candidates.tokens
    stream, lexicon, languages = tokens.stream, tokens.lexicon, tokens.languages.codes
    determines, bits = _determiners(candidates), len(stream.words).bit_length()

    def of_shard(number: int) -> Any:
        uses, shard = candidates.uses(number), stream.shards[number]
        own = slice(None) if deciding is None else candidates.within(deciding, number, uses)
        places, forms = uses.chain.words[own].astype(np.intp), uses.chain.forms[own]
        words = stream.word_numbers(number)
        follows = shard.bridges.take(shard.tokens.take(2 * places - 1))
        determined = follows & determines.take(words.take(places - 1))
        titled = Cases.of(shard.pieces, "").is_titled.take(shard.tokens.take(2 * places))
        common = titled == (languages[0] in grammar.CAPITALIZED_NOUNS)
        is_own = tokens.at(number, places, lexicon.codes) == forms
        pairs = forms.astype(np.int64) << bits | (words.take(places) + 1) * is_own
        pairs, flags = sort_pairs(pairs, 2 * determined + common)
        edges = run_edges(pairs)
        sums = (np.add.reduceat(flag, edges[:-1]) for flag in (flags >> 1, flags & 1))
        return pairs.take(edges[:-1]), np.diff(edges), *sums

    found = np.hstack([np.array(each) for each in in_threads(of_shard, range(len(stream.shards)))])
    pairs, order = sort_pairs(found[0], np.arange(found.shape[1]))
    firsts = run_edges(pairs)[:-1]
    sums = np.add.reduceat(found[1:, order], firsts, axis=1)
    pairs, last = np.append(pairs.take(firsts), 0), np.arange(len(firsts) + 1) == len(firsts)
    lengths = np.concatenate([np.diff(shard.starts) // 2 for shard in stream.shards])
    words = pa.concat_arrays([pa.array([""], stream.words.type), stream.words])
    return pa.table({
        "form": pairs >> bits,
        "word": words.take(pairs & (1 << bits) - 1),
        **dict(zip(["uses", "determined", "common"], np.pad(sums, [(0, 0), (0, 1)]), strict=True)),
        "length": last * lengths[slice(None) if deciding is None else deciding].sum(),
        "quoting": last * sum(dialect.quotes_english for dialect in lexicon.dialects),
    })  # fmt: skip


def term_signs(
    candidates: Candidates,
    members: Integers,
    columns: Integers,
    is_shared: Mask,
    deciding: Mask | None = None,
) -> tuple[Integers, Integers]:
    """Each column's uses that end a noun phrase; and each different context, under its column.

    A context is 32 bits of a hash of the two words on each side. The column is in the upper bits.
    """
    tokens = candidates.tokens
    stream, codes = tokens.stream, tokens.lexicon.codes
    closes = np.isin(codes, [-Fate.STOP_WORD, -Fate.NEGATION]) & ~_determiners(candidates)
    hashes = pd.util.hash_array(stream.words.to_numpy(False), categorize=False).view(np.int64)

    def of_shard(number: int, uses: Uses, *found: Integers) -> tuple[Integers, Integers]:
        own = (
            slice(None) if deciding is None else candidates.within(deciding, number, uses)[found[1]]
        )
        terms, firsts, lasts = (column[own].astype(np.int64) for column in found)
        words, chain = hashes.take(stream.word_numbers(number)), uses.chain
        before, after = _neighbours(words, chain.words, stream.shards[number].starts // 2)
        contexts = (
            before.take(firsts) * _SCRAMBLE * _SCRAMBLE + after.take(lasts)
        ) * _SCRAMBLE >> 32
        next_closes = tokens.by_word(number, closes).take(chain.words + 1, mode="clip")
        closing = (chain.gaps < Gap.SPACE) | next_closes
        return terms[closing.take(lasts)], terms << 32 | contexts & 0xFFFFFFFF

    nothing = [(np.zeros(0, np.int64),) * 2]
    found = [*candidates.over_uses(of_shard, members, columns, is_shared)] or nothing
    closing, contexts = map(np.concatenate, zip(*found, strict=True))
    return np.bincount(closing, minlength=len(is_shared)), sorted_set(contexts)


def evidence_from(
    candidates: Candidates,
    columns: Integers,
    signs: pa.Table,
    contexts: Integers,
    closing: Integers,
) -> Evidence:
    """From the `word_signs` of the whole collection, and each column's sums."""
    languages, size = candidates.tokens.languages.codes, len(candidates.keys.forms)
    forms, words = signs["form"].to_numpy(), signs["word"].combine_chunks()
    lower, lengths = lower_case(words, languages[0]), pc.utf8_length(words).to_numpy()
    symbols = matches(words, _SYMBOL, (lengths <= 2) | ~as_mask(pc.utf8_is_alpha(words)))

    def has(spelled: Mask) -> Mask:
        """By form: one of its spellings is among these."""
        return np.bincount(forms[spelled & (lengths > 0)], minlength=size) > 0

    def total(name: str) -> Integers:
        return np.bincount(forms, signs[name].to_numpy(), size).astype(np.int64)

    rows = candidates.keys.forms_of(columns)
    is_bound = candidates.is_bound.take(rows) & (rows != NONE)
    is_numeral = has(_listed(lower, languages, commonplace.dates_and_numerals))
    sources = {*languages, *["en"] * (pc.sum(signs["quoting"]).as_py() > 0)}
    return Evidence(
        words=np.where(is_bound, NONE, rows),
        others=is_bound.sum(axis=1),
        contexts=contexts,
        closing=closing,
        uses=total("uses"),
        general=_general(forms, lower, sources, size),
        determined=total("determined"),
        common=total("common"),
        is_odd=has(symbols) & ~has(~symbols) | is_numeral,
        is_reporting=has(_listed(lower, languages, commonplace.reporting_words)),
        length=pc.sum(signs["length"]).as_py(),
    )


def _listed(words: pa.Array, languages: tuple[str, ...], *lists: Listed) -> Mask:
    return among(words, {word for code in languages for own in lists for word in own(code)})


def _determiners(candidates: Candidates) -> Mask:
    tokens = candidates.tokens
    return _listed(tokens.cases.lower, tokens.languages.codes, grammar.articles, grammar.links)


def _neighbours(words: Integers, places: Integers, starts: Integers) -> tuple[Integers, Integers]:
    """A hash of the two words before each place, and one of the two after, in its document."""
    documents = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    padded = np.zeros(len(words) + 2 * len(starts), np.int64)
    shifted = np.arange(len(words)) + 2 * documents + 2
    padded[shifted] = words
    pairs, own = padded[:-1] * _SCRAMBLE + padded[1:], shifted.take(places)
    return pairs.take(own - 2), pairs.take(own + 1)


def _general(forms: Integers, lower: pa.Array, languages: set[str], size: int) -> Floats:
    """By form: the share of general text that its spellings make, in its likeliest language."""
    spellings, numbers = sorted_distinct(lower)  # in order, so that the sums round alike
    shares = np.max([general_shares(spellings, language) for language in languages], axis=0)
    forms, spelled = np.divmod(sorted_set(forms * len(spellings) + numbers), len(spellings))
    return np.bincount(forms, shares.take(spelled), size).astype(float)
