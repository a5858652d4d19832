"""A collection of documents, with an account of every input."""

from collections.abc import Hashable, Iterable
from typing import Any, Self

import pandas as pd

from termsieve.corpus import storage, summary
from termsieve.corpus.assembly import assemble, discard, join
from termsieve.language.codes import language_code
from termsieve.reading.batch import Batch, Label, all_kept
from termsieve.saving import PathLike

Ids = Hashable | Iterable[Hashable]


class Corpus:
    """Documents, and what became of every input. No method changes a Corpus: each gives a new one.

    ``documents`` is indexed by id. Its columns are ``text``, ``label``, ``language``, ``title``,
    ``author``, ``duplicate_of``, ``near_duplicate_of`` and any other metadata.
    ``report`` has a row for every input: ``source``, ``outcome`` and ``reason``.

    >>> frame = pd.DataFrame({"text": ["Rain fell.", "Dry soil.", "RAIN  FELL."]}, list("abc"))
    >>> corpus = Corpus.from_frame(frame)
    >>> corpus.documents.loc["c", "duplicate_of"]
    'a'
    >>> corpus.drop("b").report["outcome"].tolist()
    ['kept', 'discarded', 'kept']
    """

    def __init__(
        self, documents: pd.DataFrame, report: pd.DataFrame | None = None, label_source: str = ""
    ) -> None:
        self.documents = documents
        self.report = all_kept(documents.index) if report is None else report
        self.label_source = label_source

    @classmethod
    def from_frame(cls, frame: pd.DataFrame, label_source: str = "") -> Self:
        """Take a DataFrame, indexed by id, that has a ``text`` column. No row is discarded."""
        if "text" not in frame or not frame.index.is_unique:
            raise ValueError(
                "from_frame needs a column 'text' and no id twice. read_corpus takes any DataFrame."
            )
        return cls._of(assemble(Batch(frame, all_kept(frame.index), label_source)))

    def __len__(self) -> int:
        return len(self.documents)

    def __repr__(self) -> str:
        return summary.as_text(summary.summarize(self.documents, self.report, self.label_source))

    def _repr_html_(self) -> str:
        return summary.as_html(summary.summarize(self.documents, self.report, self.label_source))

    @property
    def labels(self) -> pd.Series | None:
        """The labels in row order, or None if no document has one."""
        labels = self.documents["label"]
        return labels if labels.notna().any() else None

    def by_language(self) -> dict[str, Self]:
        """A Corpus for each language, the largest first. Each reports on its own documents."""
        languages = self.documents["language"]
        parts = {}
        for language in languages.value_counts().index:
            documents, report, *_ = discard(self._batch, languages.index[languages != language], "")
            own = report[report["outcome"] == "kept"].reset_index(drop=True)
            parts[language] = type(self)(documents, own, self.label_source)
        return parts

    def with_language(self, language: str, ids: Ids | None = None) -> Self:
        """Overrule the language of some documents, or of all: ``"pt"`` or ``"Portuguese"``."""
        documents = self.documents.copy()
        chosen = documents.index if ids is None else self._known(ids)
        documents.loc[chosen, "language"] = language_code(language)
        return self._of(self._batch._replace(documents=documents))

    def with_metadata_in_text(self) -> Self:
        """Put each document's title and author before its text, where they will give terms."""
        title, author = (
            (self.documents[field].astype("str") + "\n\n").fillna("")
            for field in ("title", "author")
        )
        pairs = zip(title + author, self.documents["text"], strict=True)
        texts = [heading + text.removeprefix(heading) for heading, text in pairs]
        return self._of(self._batch._replace(documents=self.documents.assign(text=texts)))

    def drop(self, ids: Ids, reason: str = "") -> Self:
        """Discard documents, given by id or by a mask. The report keeps the ``reason``."""
        dropped = f"dropped: {reason or 'on request'}"
        return self._of(discard(self._batch, self._known(ids), dropped))

    def drop_duplicates(self, *, near: bool = False) -> Self:
        """Keep only the first of each group of copies, and with ``near`` of near duplicates."""
        columns = ["duplicate_of", "near_duplicate_of"] if near else ["duplicate_of"]
        marked = self.documents[columns].notna().any(axis="columns")
        return self._of(discard(self._batch, marked.index[marked]))

    def add(self, source: Any, **options: Any) -> Self:
        """Read more, with the options of ``read_corpus``. An id that is taken gets a number."""
        joined = join(self._batch, _gather(source, **options))
        return self._of(assemble(joined, settled=len(self)))

    def save(self, path: PathLike) -> None:
        """Write a Parquet file, which ``read_corpus`` opens again with its report."""
        storage.save(self._batch, path)

    @property
    def _batch(self) -> Batch:
        return Batch(self.documents, self.report, self.label_source)

    @classmethod
    def _of(cls, batch: Batch) -> Self:
        return cls(batch.documents, batch.report, batch.label_source)

    def _known(self, ids: Any) -> pd.Index:
        index = self.documents.index
        wanted = pd.Index(list(ids) if pd.api.types.is_list_like(ids) else [ids])
        if wanted.inferred_type == "boolean":
            return self.documents.loc[ids].index
        unknown = wanted[~wanted.isin(index)].tolist()
        if unknown:
            raise ValueError(
                f"No document has the id {unknown[0]!r}. The ids are in corpus.documents.index."
            )
        return wanted.unique()


def read_corpus(
    source: PathLike | Corpus | pd.DataFrame | Iterable[Any],
    *,
    text: str | None = None,
    label: Label = None,
    language: str | None = None,
    sheet: str | None = None,
) -> Corpus:
    """Convert documents to text, detect their languages and find the duplicates.

    ``source`` is a folder, a zip or tar archive, a document, a table (CSV, TSV, XLSX, JSON
    Lines), a DataFrame, a list of strings, or a saved Corpus. ``text`` and ``label`` name a
    table's columns, and ``sheet`` a workbook's sheet. ``label=False`` takes no labels, not even
    from folder names. ``language`` is that of every document, in place of detection.

    >>> corpus = read_corpus(["Compost feeds the soil.", "Bees visit the flowers."], language="en")
    >>> len(corpus), corpus.documents["language"].tolist()
    (2, ['en', 'en'])
    """
    batch = _gather(source, text=text, label=label, language=language, sheet=sheet)
    return Corpus._of(batch if batch.is_complete else assemble(batch))


def _gather(source: Any, **options: Any) -> Batch:
    from termsieve.corpus.gathering import gather  # it loads the converters

    is_corpus = isinstance(source, Corpus)
    return gather(source._batch._replace(is_complete=True) if is_corpus else source, **options)
