"""Complete documents with languages and marks, and keep the report in step with them."""

from dataclasses import replace

import pandas as pd

from termsieve.corpus.duplicates import MARKS, describe_marks, mark_duplicates, redundant_copies
from termsieve.corpus.languages import with_languages
from termsieve.reading.batch import COLUMNS, Batch

NO_TEXT = "empty: the row has no text"


def assemble(batch: Batch) -> Batch:
    """Fill in the standard columns, and discard the files that are copies."""
    documents = batch.documents.rename_axis("id")
    absent = pd.Series(index=documents.index, dtype="str")
    documents = documents.assign(**{name: absent for name in COLUMNS if name not in documents})
    documents = documents[[*COLUMNS, *documents.columns.drop(COLUMNS)]]
    documents["text"] = documents["text"].astype("str").fillna("")
    documents["language"] = documents["language"].astype("str")
    documents["label"], merged = _in_one_spelling(documents["label"])
    batch = _with_remarks(replace(batch, documents=mark_duplicates(documents)))
    if len(batch.files):
        redundant = redundant_copies(batch.documents) & documents.index.isin(batch.files)
        batch = discard(batch, redundant.index[redundant])
    documents, origin = with_languages(batch.documents)
    guesses = {"Labels made one": merged, "Languages": origin}
    guesses = batch.guesses | {topic: guess for topic, guess in guesses.items() if guess}
    return replace(batch, documents=documents, guesses=guesses)


def _in_one_spelling(labels: pd.Series) -> tuple[pd.Series, str]:
    """Labels that differ only in case or spacing take their commonest spelling."""
    if pd.api.types.infer_dtype(labels) not in ("string", "categorical"):
        return labels, ""
    commonest: dict[str, str] = {}
    changes = {}
    for label in labels.value_counts().index:
        if isinstance(label, str):
            spaced = " ".join(label.split())
            if (spelling := commonest.setdefault(spaced.casefold(), spaced)) != label:
                changes[label] = spelling
    if not changes:
        return labels, ""
    labels = labels.astype("str").replace(changes)
    examples = [f"{old!r} is {new!r}" for old, new in changes.items()]
    return labels.mask(labels == ""), ", ".join(examples[:5] + ["..."] * (len(examples) > 5))


def discard(batch: Batch, ids: pd.Index, reason: str | None = None) -> Batch:
    """Remove documents. Without a ``reason``, it is their marks."""
    report = batch.report.copy()
    rows = report["source"].isin(ids) & (report["outcome"] == "kept")
    report.loc[rows, "outcome"] = "discarded"
    if rows.any():
        marks = describe_marks(batch.documents.loc[report.loc[rows, "source"]])
        report.loc[rows, "reason"] = marks.to_numpy() if reason is None else reason
    documents = batch.documents.drop(ids)
    if any(documents[column].isin(ids).any() for column in MARKS):  # a group has lost its first
        documents = mark_duplicates(documents)
    return _with_remarks(replace(batch, documents=documents, report=report))


def _with_remarks(batch: Batch) -> Batch:
    """Say in the report which of the kept documents are marked, or have no text."""
    documents, report = batch.documents, batch.report
    remarks = describe_marks(documents).mask(documents["text"].str.strip() == "", NO_TEXT)
    has_no_caveat = (report["reason"] == "") | report["reason"].str.startswith((*MARKS.values(),))
    current = remarks.reindex(report["source"]).set_axis(report.index)
    reasons = report["reason"].mask((report["outcome"] == "kept") & has_no_caveat, current)
    return replace(batch, report=report.assign(reason=reasons))
