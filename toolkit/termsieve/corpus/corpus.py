"""A collection of documents, with an account of every input."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import Any, Self

import pandas as pd

from termsieve.arguments import checked
from termsieve.corpus import storage, summary
from termsieve.corpus.assembly import assemble, discard
from termsieve.language.codes import language_code
from termsieve.reading.batch import Batch, Guesses, all_kept, join
from termsieve.saving import PathLike

Ids = Hashable | Iterable[Hashable]
OVERRULED = "; some as given"


class Corpus:
    """Documents, and what became of every input. No method changes a Corpus: each gives a new one.

    ``documents`` is indexed by id. Its columns are ``text``, ``label``, ``language``, ``title``,
    ``author``, ``duplicate_of``, ``near_duplicate_of`` and any other metadata.
    ``report`` has a row for every input: ``source``, ``outcome`` and ``reason``.
    ``label_source`` says where the labels came from, and ``guesses`` what else the reader decided,
    such as the header row. Make one with ``read_corpus``.

    >>> frame = pd.DataFrame({"text": ["Rain fell.", "Dry soil.", "RAIN  FELL."]}, list("abc"))
    >>> corpus = Corpus.from_frame(frame)
    >>> corpus.documents.loc["c", "duplicate_of"]
    'a'
    >>> corpus.drop("b").report["outcome"].tolist()
    ['kept', 'discarded', 'kept']
    """

    def __init__(
        self,
        documents: pd.DataFrame,
        report: pd.DataFrame | None = None,
        label_source: str = "",
        guesses: Guesses | None = None,
    ) -> None:
        self.documents = documents
        self.report = all_kept(documents.index) if report is None else report
        self.label_source = label_source
        self.guesses = guesses or {}

    @classmethod
    @checked
    def from_frame(cls, frame: pd.DataFrame, label_source: str = "") -> Self:
        """Take a DataFrame, indexed by id, that has a ``text`` column. No row is discarded.

        ``frame`` is that DataFrame, and ``label_source`` says where its labels came from.
        """
        if "text" not in frame or not frame.index.is_unique:
            raise ValueError(
                "from_frame needs a column 'text' and no id twice. read_corpus takes any DataFrame."
            )
        return cls._of(assemble(Batch(frame, all_kept(frame.index), label_source)))

    def __len__(self) -> int:
        return len(self.documents)

    def __repr__(self) -> str:
        return summary.as_text(summary.summarize(self._batch))

    def _repr_html_(self) -> str:
        return summary.as_html(summary.summarize(self._batch))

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
            part = discard(self._batch, languages.index[languages != language], "")
            own = part.report[part.report["outcome"] == "kept"].reset_index(drop=True)
            parts[language] = self._of(replace(part, report=own))
        return parts

    def with_language(self, language: str, ids: Ids | None = None) -> Self:
        """Give a ``language``, such as ``"pt"`` or ``"Portuguese"``, to ``ids`` or else to all."""
        documents = self.documents.copy()
        chosen = documents.index if ids is None else self._known(ids)
        documents.loc[chosen, "language"] = language_code(language)
        before = "" if ids is None else self.guesses.get("Languages", "").removesuffix(OVERRULED)
        guesses = self.guesses | {"Languages": before + OVERRULED if before else "as given"}
        return self._of(replace(self._batch, documents=documents, guesses=guesses))

    def with_metadata_in_text(self) -> Self:
        """Put each document's title and author before its text, where they will give terms."""
        title, author = (
            (self.documents[field].astype("str") + "\n\n").fillna("")
            for field in ("title", "author")
        )
        # A bibliographic record's text starts with its title already.
        rests = map(str.removeprefix, self.documents["text"] + "\n\n", title)
        texts = [
            (heading + rest).removesuffix("\n\n")
            for heading, rest in zip(
                title + author, map(str.removeprefix, rests, author), strict=True
            )
        ]
        return self._of(replace(self._batch, documents=self.documents.assign(text=texts)))

    @checked
    def drop(self, ids: Ids, reason: str = "") -> Self:
        """Discard documents, given by ``ids`` or by a mask. The report keeps the ``reason``."""
        dropped = f"dropped: {reason or 'on request'}"
        return self._of(discard(self._batch, self._known(ids), dropped))

    @checked
    def drop_duplicates(self, *, near: bool = False) -> Self:
        """Keep only the first of each group of copies, and with ``near`` of near duplicates."""
        columns = ["duplicate_of", "near_duplicate_of"] if near else ["duplicate_of"]
        marked = self.documents[columns].notna().any(axis="columns")
        return self._of(discard(self._batch, marked.index[marked]))

    def add(self, source: Any, **options: Any) -> Self:
        """Read another ``source``, with ``read_corpus``'s ``options``. A taken id gets a number."""
        return self._of(assemble(join(self._batch, _gather(source, **options))))

    @checked
    def save(self, path: PathLike) -> None:
        """Write a Parquet file at ``path``, which ``read_corpus`` opens again with its report."""
        storage.save(self._batch, path)

    @property
    def _batch(self) -> Batch:
        return Batch(self.documents, self.report, self.label_source, self.guesses)

    @classmethod
    def _of(cls, batch: Batch) -> Self:
        return cls(batch.documents, batch.report, batch.label_source, batch.guesses)

    def _known(self, ids: Any) -> pd.Index:
        index = self.documents.index
        wanted = pd.Index(list(ids) if pd.api.types.is_list_like(ids) else [ids])
        if wanted.inferred_type == "boolean":
            if len(wanted) != len(index):
                raise ValueError(
                    f"The mask has {len(wanted):,} values for {len(index):,} documents."
                )
            if isinstance(ids, pd.Series) and not index.isin(ids.index).all():
                raise ValueError(
                    "The mask is indexed by other ids. To go by position, pass a list."
                )
            return self.documents.loc[ids].index
        unknown = wanted[~wanted.isin(index)].tolist()
        if unknown:
            raise ValueError(
                f"No document has the id {unknown[0]!r}. The ids are in corpus.documents.index."
            )
        return wanted.unique()


@checked
def read_corpus(
    source: PathLike | Corpus | pd.DataFrame | Iterable[Any],
    *,
    text: Hashable | Iterable[Hashable] = None,
    label: Hashable = None,
    id: Hashable = None,
    language: str | None = None,
    sheet: Hashable = None,
    encoding: str | None = None,
) -> Corpus:
    """Convert documents to text, detect their languages and find the duplicates.

    - ``source``: a folder, a zip or tar archive, a document, a table (CSV, TSV, a workbook, JSON,
      Parquet), bibliographic records (RIS, BibTeX, MEDLINE, Web of Science, Scopus, IEEE), a
      DataFrame, a list of strings, or a saved Corpus.
    - ``text``: the table's column that holds the text, or a list of several.
    - ``label``: its column of labels. ``False`` takes none, not even from the folders' names.
    - ``id``: its column of ids.
    - ``language``: that of every document, such as ``"pt"``.
    - ``sheet``: a workbook's sheet.
    - ``encoding``: that of the text files, such as ``"cp1252"``.

    What is not given is guessed, and the Corpus shows each guess when it is printed.

    >>> corpus = read_corpus(["Compost feeds the soil.", "Bees visit the flowers."], language="en")
    >>> len(corpus), corpus.documents["language"].tolist()
    (2, ['en', 'en'])
    """
    batch = _gather(
        source, text=text, label=label, id=id, language=language, sheet=sheet, encoding=encoding
    )
    return Corpus._of(batch if batch.is_complete else assemble(batch))


def _gather(source: Any, **options: Any) -> Batch:
    from termsieve.corpus.gathering import gather  # it loads the converters

    is_corpus = isinstance(source, Corpus)
    return gather(replace(source._batch, is_complete=True) if is_corpus else source, **options)
