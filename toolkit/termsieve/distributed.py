"""A vocabulary and a matrix for a collection past one machine's memory, on Dask.

Each partition goes through the engine by itself, and Dask adds up what they count. The usual sieve
then works on those sums. Only a sample of the texts, and no phrase that is too rare to matter,
reaches the calling process.
"""

import json
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from termsieve.arguments import bad_argument, checked
from termsieve.arrays import TEXT, Floats, Integers, Mask, among, as_mask, run_edges, seeded_draw
from termsieve.counting.candidates import Candidates
from termsieve.counting.keys import NONE, Keys, as_rows
from termsieve.counting.phrase_test import least_that_matters
from termsieve.counting.spellings import Speller, commonest_of
from termsieve.saving import PathLike, draft_folder, move_in
from termsieve.selection.named_scores import Scores
from termsieve.selection.scores import document_frequency, sum_of_squares, term_frequency
from termsieve.selection.termhood import Evidence
from termsieve.selection.weights import check_scheme
from termsieve.terms.columns.documents import read_rows
from termsieve.terms.columns.evidence import evidence_from, term_signs, word_signs
from termsieve.terms.columns.glossary import Glossary, readings
from termsieve.terms.columns.sieve import Sieve
from termsieve.terms.generation import warn_of_unmatched
from termsieve.terms.recipes.recipe import Recipe, as_recipe
from termsieve.terms.vocabulary import Vocabulary
from termsieve.tokens.lexicon import protected_forms

try:
    import dask
    import dask.bag
    import dask.dataframe as dd
except ImportError as error:
    raise ImportError("termsieve.distributed needs Dask: install termsieve[dask].") from error

SAMPLED_DOCUMENTS, SAMPLED_CHARACTERS = 20_000, 40_000_000
COMPLETE = "complete.json"
_OUR_FILES = re.compile(r"part-\d+\.(npz|parquet)|terms\.txt|complete\.json")
_BETWEEN_FORMS = "\n"


def fit_vocabulary(texts: Any, recipe: Recipe | PathLike = "default", **changes: Any) -> Vocabulary:
    """The vocabulary that `generate_terms` would give for ``texts``, a Dask bag or Series.

    ``recipe`` and ``changes`` are as there. The languages and topic coverage are found on a seeded
    sample of up to 20,000 documents and 40 MB. All else is exact, however the texts are split.
    """
    recipe, parts = as_recipe(recipe, **changes), _partitions(texts)
    try:
        recipe.to_table()
    except ValueError:
        raise ValueError("Your own scores and selectors need the matrix, not its sums.") from None
    documents, sample = _sample(parts)
    rows = read_rows(sample, recipe)
    cluster = _Cluster(parts, recipe, rows.languages.codes, documents)
    sums = _Sums.of(cluster, Candidates.count(rows.tokens(recipe)))
    sieve = _Sieve.run(_Glossary(sums), rows, recipe)
    warn_of_unmatched(sieve.unmatched)
    return Vocabulary.of_sieve(sieve, recipe)


@checked
def write_matrix(
    texts: Any, vocabulary: Vocabulary, folder: PathLike, weighting: str | None = None
) -> None:
    """Write the matrix of ``texts`` under a ``vocabulary`` to a ``folder`` that all workers reach.

    Each partition gives a ``.npz`` for SciPy, and a ``.parquet`` of its ids: a Series' index, or
    places in a bag. ``terms.txt`` names the columns. ``complete.json`` lists the parts, and is
    written last. ``weighting`` defaults to the recipe's.
    """
    parts, target = _partitions(texts), Path(folder).expanduser().absolute()
    check_scheme(weighting := weighting or vocabulary.recipe.weighting)
    earlier = _earlier_matrix(target)
    starts = np.cumsum([0, *_computed(map(dask.delayed(len), parts))]).tolist()
    names, shared = [f"part-{number:05}" for number in range(len(parts))], _shared(vocabulary)
    with draft_folder(target) as draft:
        write = dask.delayed(_write_part)
        jobs = zip(parts, starts, names, strict=False)
        _computed(write(part, start, shared, weighting, draft / name) for part, start, name in jobs)
        with (draft / "terms.txt").open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(f"{name}\n" for name in vocabulary.names)
        summary = {"format": 1, "documents": starts[-1], "terms": len(vocabulary), "parts": names}
        (draft / COMPLETE).write_text(json.dumps(summary | {"weighting": weighting}, indent=1))
        files = sorted(draft.iterdir(), key=lambda file: file.name == COMPLETE)
        move_in({file: target / file.name for file in files}, earlier)


def _earlier_matrix(folder: Path) -> list[Path]:
    """Its files, with the mark first. Any other file is the user's, and is not to be replaced."""
    files = sorted(folder.glob("[!.]*"), key=lambda file: file.name != COMPLETE)
    for file in files:
        if files[0].name != COMPLETE or not _OUR_FILES.fullmatch(file.name):
            raise FileExistsError(f"{folder} holds {file.name}. Give a folder of its own.")
    return files


def _write_part(texts: Any, start: int, vocabulary: Vocabulary, scheme: str, path: Path) -> None:
    if not path.parent.is_dir():
        raise FileNotFoundError(f"A worker cannot reach {path.parents[1]}. Give a shared folder.")
    ids = texts.index if isinstance(texts, pd.Series) else range(start, start + len(texts))
    sparse.save_npz(path, vocabulary.transform(texts, scheme), compressed=False)
    pd.DataFrame({"id": ids}).to_parquet(path.with_suffix(".parquet"))


def _partitions(texts: Any) -> list[Any]:
    if not isinstance(texts, dask.bag.Bag | dd.Series):
        raise bad_argument("texts", "a Dask bag or Series", texts)
    return list(texts.to_delayed())


def _shared(value: Any) -> Any:
    """One task that holds a large value, so that each worker gets it once."""
    return dask.delayed(lambda: value, name=f"shared-{uuid4().hex}")()


def _computed(tasks: Iterable[Any]) -> Any:
    # A shared value makes the graph large. Unlike a scattered one, it outlives any worker.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        return dask.compute(*tasks)


def _sample(parts: list[Any]) -> tuple[int, list[Any]]:
    """The number of documents, and some of them, drawn by their places in the whole."""

    def size(texts: Any) -> tuple[int, int]:
        return len(texts), sum(len(text) for text in texts if isinstance(text, str))

    def taken(texts: Any, places: Integers) -> list[Any]:
        return list(map(list(texts).__getitem__, places))

    lengths, characters = zip(*_computed(map(dask.delayed(size), parts)), strict=True)
    starts, documents = np.cumsum([0, *lengths]), sum(lengths)
    fitting = SAMPLED_CHARACTERS * documents // max(sum(characters), 1) + 1
    drawn = seeded_draw(documents, min(SAMPLED_DOCUMENTS, fitting))
    own = zip(parts, np.split(drawn, drawn.searchsorted(starts[1:-1])), starts, strict=False)
    found = _computed(dask.delayed(taken)(part, rows - start) for part, rows, start in own)
    return documents, [text for texts in found for text in texts]


@dataclass(frozen=True)
class _Cluster:
    parts: list[Any]
    recipe: Recipe
    languages: tuple[str, ...]
    documents: int

    def add_up(
        self,
        tally: Callable[..., pa.Table],
        by: list[str],
        shared: tuple[Any, ...] = (),
        then: Callable[[pa.Table], pa.Table] = lambda table: table,
    ) -> pa.Table:
        """One pass: a ``tally`` of each partition's candidates, with its rows summed ``by`` keys.

        The sums that share the first key meet on one worker, which ``then`` thins them out.
        """
        recipe, languages = self.recipe, self.languages

        def of_partition(texts: Any, shared: tuple[Any, ...]) -> pd.DataFrame:
            rows = read_rows(texts if len(texts) else [""], recipe, languages)
            frame = tally(Candidates.count(rows.tokens(recipe)), *shared).to_pandas()
            hashes = pd.util.hash_array(frame[by[0]].to_numpy(), categorize=False)
            return frame.assign(bucket=hashes.astype(np.uint32))

        def summed(frame: pd.DataFrame) -> pa.Table:
            table = pa.Table.from_pandas(frame.drop(columns="bucket"), preserve_index=False)
            others = [name for name in table.column_names if name not in by]
            sums = table.group_by(by, use_threads=False).aggregate([(n, "sum") for n in others])
            return then(sums.rename_columns({f"{name}_sum": name for name in others}))

        task, meta = _shared(shared), of_partition([], shared).iloc[:0]
        tallies = [dask.delayed(of_partition)(part, task) for part in self.parts]
        together = dd.from_delayed(tallies, meta, verify_meta=False).shuffle("bucket")
        return pa.concat_tables(_computed(map(dask.delayed(summed), together.to_delayed())))


@dataclass(frozen=True)
class _Sums(Candidates):
    """The candidates that matter, with their sums. The tokens are only those of the ``sample``."""

    cluster: _Cluster
    sample: Candidates
    sums: dict[str, Any]  # by candidate
    merged: dict[tuple[int, ...], Any] = field(default_factory=dict)  # the sums of each group

    @classmethod
    def of(cls, cluster: _Cluster, sample: Candidates) -> "_Sums":
        recipe, protected = cluster.recipe, list(protected_forms(cluster.recipe).values())
        edited = readings(recipe, cluster.languages, recipe.edited)
        named = [_BETWEEN_FORMS.join(forms) for forms in (*protected, *edited)]
        least = least_that_matters(recipe, recipe.min_bigram_count)

        def worth_keeping(table: pa.Table) -> pa.Table:
            terms = table["term"].combine_chunks()
            is_word = ~as_mask(pc.match_substring(terms, _BETWEEN_FORMS))
            return table.filter(is_word | among(terms, named) | (table["tf"].to_numpy() >= least))

        table = cluster.add_up(_tally_candidates, ["term"], then=worth_keeping)
        forms, rows = as_rows(pc.split_pattern(table["term"].combine_chunks(), _BETWEEN_FORMS))
        keys = Keys.of(forms, rows)
        numbers, sums = keys.find(rows), {}
        for name in table.column_names[1:]:
            sums[name] = np.zeros(len(keys), table[name].type.to_pandas_dtype())
            sums[name][numbers] = table[name]
        return cls(sample.tokens, keys, sums["tf"], [], [], sample.uses, cluster, sample, sums)

    def _by_form(self, name: str) -> Any:
        forms, sums = self.keys.parts(self.keys.is_single)[0], self.sums[name]
        return np.bincount(forms, sums[self.keys.is_single], len(self.keys.forms))

    @cached_property
    def is_bound(self) -> Mask:
        return np.asarray(self._by_form("bound") > 0)

    def whole_uses(self, phrases: Integers, deciding: Mask | None) -> Integers:
        return np.asarray(self.sums["whole"].take(phrases))

    def margins(self, uses: Integers) -> tuple[Floats, Floats]:
        return self._by_form("as_first"), self._by_form("as_second")

    def asking(self, members: Integers, columns: Integers) -> tuple[Keys, Integers, Mask]:
        """What a worker needs to find some candidates, each of which counts for a column."""
        return self.keys.indexed(members, columns)


class _Speller(Speller):
    _candidates: _Sums

    def _find_commonest(self, candidates: Integers) -> Iterator[pa.Array]:
        sums, recipe = self._candidates, self._candidates.cluster.recipe

        def commonest(table: pa.Table) -> pa.Table:
            table = table.sort_by("column")
            columns, spellings = table["column"].to_numpy(), table["spelling"].combine_chunks()
            best = commonest_of(recipe, (columns, spellings, table["uses"].to_numpy()))
            return pa.table({"column": columns.take(run_edges(columns)[:-1]), "spelling": best})

        asked = sums.asking(candidates, np.arange(len(candidates)))
        found = sums.cluster.add_up(_tally_spellings, ["column", "spelling"], asked, commonest)
        yield found.sort_by("column")["spelling"].combine_chunks().cast(TEXT)


class _Glossary(Glossary):
    @cached_property
    def speller(self) -> Speller:
        return _Speller(self.candidates)


class _Sieve(Sieve):
    @cached_property
    def scores(self) -> Scores:
        """From the sums. The matrix, which only topic coverage reads, is that of the sample."""
        sums = self.glossary.candidates
        assert isinstance(sums, _Sums)
        asked = sums.asking(*self.merges.members(self.columns))
        scores = Scores(_matrix(sums.sample, *asked), None, partial(self._evidence, sums, asked))
        figures = np.array([sums.sums[name].take(self.columns) for name in _FIGURES])
        merged = np.flatnonzero(asked[2])  # a document that holds two members counts once
        figures[:, merged] = self._merged_figures(sums, self.columns.take(merged))
        scores.update(tf=figures[0], df=figures[1])
        scores.squares, scores.documents = figures[2].astype(float), sums.cluster.documents
        return scores

    def _merged_figures(self, sums: _Sums, leaders: Integers) -> Integers:
        members, places = self.merges.members(leaders)
        groups = [tuple(sorted(own)) for _, own in pd.Series(members).groupby(places)]
        if not sums.merged.keys() >= set(groups):
            found = sums.cluster.add_up(_tally_columns, ["column"], sums.asking(members, places))
            figures = found.sort_by("column").select(_FIGURES).to_pandas().to_numpy()
            sums.merged.update(zip(groups, figures, strict=True))
        return np.reshape([sums.merged[group] for group in groups], (-1, len(_FIGURES))).T

    def _evidence(self, sums: _Sums, asked: tuple[Any, ...]) -> Evidence:
        def by_column(table: pa.Table) -> pa.Table:
            return table.group_by("column").aggregate([("context", "count"), ("closing", "sum")])

        words = sums.cluster.add_up(_tally_words, ["form", "word"], (sums.keys,))
        terms = sums.cluster.add_up(_tally_contexts, ["column", "context"], asked, by_column)
        contexts, closing = terms.sort_by("column").select(["context_count", "closing_sum"]).columns
        return evidence_from(sums, self.columns, words, contexts.to_numpy(), closing.to_numpy())


# What a worker does with the candidates of its partition.

_FIGURES = ["tf", "df", "squares"]


def _figures(counts: sparse.csr_array) -> dict[str, Integers]:
    measures = term_frequency, document_frequency, sum_of_squares
    return {n: f(counts).astype(np.int64) for n, f in zip(_FIGURES, measures, strict=True)}


def _found(own: Candidates, keys: Keys, column_of: Integers) -> tuple[Integers, Integers]:
    """The partition's candidates that are asked for, and their columns."""
    columns = column_of[keys.find_spelled(own.keys.forms, own.keys.forms_of(np.arange(len(own))))]
    return np.flatnonzero(columns != NONE), columns[columns != NONE]


def _matrix(own: Candidates, keys: Keys, column_of: Integers, is_shared: Mask) -> sparse.csr_array:
    return own.matrix(*_found(own, keys, column_of), is_shared)


def _tally_candidates(own: Candidates) -> pa.Table:
    everything, is_single = np.arange(len(own)), own.keys.is_single
    rows = own.keys.forms_of(everything)
    counts = own.matrix(everything, everything, np.zeros(len(own), dtype=bool))
    if own.tokens.settings.phrases == "whole":
        for_test: dict[str, Any] = {"whole": own.whole_uses(everything, None)}
    else:
        margins = np.array(own.margins(own.tested_uses(own.totals)), np.int64)[:, rows[:, 0]]
        for_test = dict(zip(["as_first", "as_second"], margins * is_single, strict=True))
    terms = {"term": own.keys.joined(rows, _BETWEEN_FORMS)}
    bound = {"bound": (is_single & ~own.is_word).astype(np.int8)}
    return pa.table(terms | _figures(counts) | for_test | bound)


def _tally_columns(own: Candidates, *asked: Any) -> pa.Table:
    return pa.table({"column": np.arange(len(asked[2]))} | _figures(_matrix(own, *asked)))


def _tally_spellings(own: Candidates, keys: Keys, column_of: Integers, _: Mask) -> pa.Table:
    members, columns = _found(own, keys, column_of)
    places, spellings, uses = Speller(own).all(members, np.arange(len(members)))
    return pa.table({"column": columns.take(places), "spelling": spellings, "uses": uses})


def _tally_words(own: Candidates, keys: Keys) -> pa.Table:
    signs = word_signs(own)
    forms = np.append(keys.numbers_of(own.keys.forms), 0).clip(0)
    return signs.set_column(0, "form", [forms.take(signs["form"]).astype(np.int64)])


def _tally_contexts(own: Candidates, keys: Keys, column_of: Integers, is_shared: Mask) -> pa.Table:
    closing, contexts = term_signs(own, *_found(own, keys, column_of), is_shared)
    columns = (contexts >> 32).astype(np.int32)
    once = closing.take(columns).astype(np.int32) * (np.diff(columns, prepend=NONE) > 0)
    return pa.table({"column": columns, "context": contexts.astype(np.int32), "closing": once})
