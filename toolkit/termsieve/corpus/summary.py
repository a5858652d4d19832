"""A Corpus at a glance, as plain text and as HTML."""

from html import escape
from textwrap import shorten

import pandas as pd

from termsieve.corpus.duplicates import in_pieces
from termsieve.messages import counted
from termsieve.reading.batch import Batch

MOST_ROWS = 25
EXAMPLES = 3
HEADINGS = {"discarded": "Discarded:", "kept": "Kept, with a remark:", "ignored": "Ignored:"}

Section = tuple[str, pd.DataFrame | None]  # a sentence, and perhaps a table under it


def summarize(batch: Batch) -> list[Section]:
    documents, report = batch.documents, batch.report
    outcomes = report["outcome"].value_counts()
    sections: list[Section] = [
        (
            f"Corpus of {counted(len(documents), 'document')},"
            f" from {counted(len(report), 'input')}:"
            f" {outcomes.get('discarded', 0):,} discarded, {outcomes.get('ignored', 0):,} ignored.",
            None,
        )
    ]
    if batch.guesses:
        lines = (
            f"{topic}: {shorten(guess, 400, placeholder=' ...')}."
            for topic, guess in batch.guesses.items()
        )
        sections.append(("\n".join(lines), None))
    if len(documents):
        sections += [_labels(documents, batch.label_source), (_lengths(documents["text"]), None)]
    explained = report[(report["reason"] != "") & ~report["reason"].str.startswith("clutter")]
    for outcome, heading in HEADINGS.items():
        rows = explained[explained["outcome"] == outcome]
        if len(rows):
            sections.append((heading, _reasons(rows)))
    return sections


def as_text(sections: list[Section]) -> str:
    return "\n\n".join(
        sentence if table is None else f"{sentence}\n{table.to_string(max_rows=MOST_ROWS)}"
        for sentence, table in sections
    )


def as_html(sections: list[Section]) -> str:
    parts = (
        f"<p>{'<br>'.join(escape(sentence).splitlines())}</p>"
        + ("" if table is None else table.to_html(max_rows=MOST_ROWS))
        for sentence, table in sections
    )
    # The classes keep MathJax from reading a name with two dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _labels(documents: pd.DataFrame, label_source: str) -> Section:
    labels = documents["label"].astype("str")
    if labels.isna().all():
        sentence, labels = "The documents have no labels.", labels.fillna("documents")
    else:
        origin = f", from {label_source}" if label_source else ""
        sentence, labels = (
            f"{counted(labels.nunique(), 'label')}{origin}.",
            labels.fillna("(none)"),
        )
    counts = labels.groupby([labels, documents["language"]]).size().unstack(fill_value=0)
    return f"{sentence} By language:", counts.rename_axis(index=None, columns=None)


def _lengths(texts: pd.Series) -> str:
    words = pd.Series(
        [sum(len(piece.split()) for piece in in_pieces(text)) for text in texts.tolist()]
    )
    return (
        f"Length in words: shortest {words.min():,}, median {words.median():,.0f},"
        f" longest {words.max():,}; {words.sum():,} in all."
    )


def _reasons(rows: pd.DataFrame) -> pd.DataFrame:
    def examples(sources: pd.Series) -> str:
        names = "; ".join(str(source) for source in sources[:EXAMPLES])
        return f"{names}; ..." if len(sources) > EXAMPLES else names

    def first_detail(reasons: pd.Series) -> str:
        return shorten(reasons.iloc[0].partition(":")[2], 80, placeholder=" ...")

    kinds = rows.groupby(rows["reason"].str.replace(r"(?s):.*", "", regex=True).rename(None))
    table = kinds.agg(count=("source", "size"), which=("source", examples))
    return table.assign(**{"details of the first": kinds["reason"].agg(first_detail)})
