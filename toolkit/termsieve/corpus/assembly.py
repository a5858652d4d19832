"""Complete documents with languages and marks, and keep the report in step with them."""

import pandas as pd

from termsieve.corpus.duplicates import MARKS, describe_marks, mark_duplicates, redundant_copies
from termsieve.language.detection import detect_languages
from termsieve.reading.batch import COLUMNS, Batch, numbered

NO_TEXT = "empty: the row has no text"


def assemble(batch: Batch, settled: int = 0) -> Batch:
    """Fill in the standard columns, and discard copied files after the first ``settled``."""
    documents = batch.documents.rename_axis("id")
    absent = pd.Series(index=documents.index, dtype="str")
    documents = documents.assign(**{name: absent for name in COLUMNS if name not in documents})
    documents = documents[[*COLUMNS, *documents.columns.drop(COLUMNS)]]
    documents["text"] = documents["text"].astype("str").fillna("")
    documents["language"] = documents["language"].astype("str")
    batch = _with_remarks(batch._replace(documents=mark_duplicates(documents)))
    if batch.are_files:
        redundant = redundant_copies(batch.documents).iloc[settled:]
        batch = discard(batch, redundant.index[redundant])
    languages = batch.documents["language"]
    if languages.isna().any():
        # All the texts are shown to the detector, since the collection settles the short ones.
        detected = pd.Series(detect_languages(batch.documents["text"].tolist()), languages.index)
        batch = batch._replace(
            documents=batch.documents.assign(language=languages.fillna(detected))
        )
    return batch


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
    return _with_remarks(batch._replace(documents=documents, report=report))


def join(old: Batch, new: Batch) -> Batch:
    """One batch after the other. New rows are numbered on, and other ids are made distinct."""
    before, after = old.report["source"], new.report["source"]
    if before.dtype.kind == after.dtype.kind == "i":
        renamed = after + (before.max() + 1 - after.min() if after.isin(before).any() else 0)
    else:
        old = _with_sources(old, before.astype("str"))
        names = numbered([*old.report["source"], *after.astype("str")])
        renamed = pd.Series(names[len(before) :], after.index, dtype="str")
    new = _with_sources(new, renamed)
    origins = [part.label_source for part in (old, new) if _has_labels(part) and part.label_source]
    return Batch(
        pd.concat([old.documents, new.documents]),
        pd.concat([old.report, new.report], ignore_index=True),
        " and ".join(dict.fromkeys(origins)),
        new.are_files,
    )


def _has_labels(batch: Batch) -> bool:
    return "label" in batch.documents and bool(batch.documents["label"].notna().any())


def _with_sources(batch: Batch, sources: pd.Series) -> Batch:
    kept = batch.report["outcome"] == "kept"
    new_ids = sources[kept].set_axis(batch.report.loc[kept, "source"])
    documents = batch.documents.set_axis(pd.Index(new_ids.loc[batch.documents.index], name="id"))
    return batch._replace(documents=documents, report=batch.report.assign(source=sources))


def _with_remarks(batch: Batch) -> Batch:
    """Say in the report which of the kept documents are marked, or have no text."""
    documents, report = batch.documents, batch.report
    remarks = describe_marks(documents).mask(documents["text"].str.strip() == "", NO_TEXT)
    has_no_caveat = (report["reason"] == "") | report["reason"].str.startswith((*MARKS.values(),))
    current = remarks.reindex(report["source"]).set_axis(report.index)
    reasons = report["reason"].mask((report["outcome"] == "kept") & has_no_caveat, current)
    return batch._replace(report=report.assign(reason=reasons))
