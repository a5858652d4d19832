"""A collection of documents, with an account of every input."""

from typing import Self

import pandas as pd

COLUMNS = ["text", "label", "language", "title", "author", "duplicate_of", "near_duplicate_of"]


class Corpus:
    """Documents, indexed by id, and a report with a row for every input."""

    def __init__(self, documents: pd.DataFrame, report: pd.DataFrame | None = None) -> None:
        self.documents = documents
        if report is None:
            report = pd.DataFrame({"source": documents.index, "outcome": "kept", "reason": ""})
        self.report = report

    @classmethod
    def from_frame(cls, frame: pd.DataFrame) -> Self:
        """Take a DataFrame, indexed by id, that has a ``text`` column. No row is discarded."""
        documents = frame.rename_axis("id").assign(text=frame["text"].fillna("").astype("str"))
        if "language" not in documents:
            from termsieve.words.languages import detect_languages

            documents["language"] = detect_languages(documents["text"])
        for column in COLUMNS:
            if column not in documents:
                documents[column] = pd.Series(index=documents.index, dtype="str")
        return cls(documents[[*COLUMNS, *documents.columns.drop(COLUMNS)]])

    def __len__(self) -> int:
        return len(self.documents)

    @property
    def labels(self) -> pd.Series | None:
        """The labels in row order, or None if no document has one."""
        labels = self.documents["label"]
        return labels if labels.notna().any() else None
