"""Terms -> files for other programs."""

import codecs
import csv
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import scipy.io
from scipy import sparse

from termsieve.arguments import bad_argument, checked
from termsieve.arrays import TEXT, as_list, joined
from termsieve.exports.vocabulary_table import vocabulary_table
from termsieve.saving import PathLike, replacing
from termsieve.terms.scoring import weigh
from termsieve.terms.terms import Terms
from termsieve.threads import in_threads

if TYPE_CHECKING:
    from termsieve.taxonomy.tree import Topic

Writers = dict[str, Callable[[Path], object]]  # by extension

_CLASS = "@@class@@"  # WEKA's own name for it, which no term has
_ROWS_AT_ONCE = 2000
_FORMULA = r"""(^|[;\t\r\n])([\s\pZ"']*[-=+@])"""  # a cell's own apostrophe gets one too
_SIGNED_NUMBER = r"^[-+]\d+$"  # such as the labels -1 and +1
_ARFF_ESCAPES = str.maketrans({"\\": r"\\", "'": r"\'", "\n": r"\n", "\r": r"\r", "\t": r"\t"})


@checked
def export(
    terms: "Terms | Topic",
    path: PathLike,
    weighting: str | None = None,
    *,
    tree: "Topic | None" = None,
) -> None:
    """Write ``terms`` in the format that the extension names. A failed write changes nothing.

    - ``.arff``: the matrix for WEKA, with the labels last.
    - ``.mtx``: the matrix in Matrix Market format, beside ``.terms.txt`` and ``.documents.csv``.
    - ``.csv``: the vocabulary in order of rank, to mark in a spreadsheet for `Terms.review`.
    - ``.toml``, ``.json``: the recipe, and the fitted vocabulary.
    - ``.html``: a report in one page. It shows your ``tree``, or else a new one.

    A topic tree in the place of ``terms`` gives:

    - ``.csv``: each document's topic.
    - ``.ttl``: the taxonomy as SKOS, in Turtle.
    - ``.json``: the whole tree, for `Topic.load`.

    ``weighting`` applies to a matrix, and defaults to the recipe's. A file that is at ``path``
    already is replaced only if it is an export of the same kind, with no decisions marked in it.
    """
    if isinstance(terms, Terms):
        writers = _of_terms(terms, path, weighting, tree)
    else:
        writers = _of_tree(terms)
    extension = Path(path).suffix.lower()
    if extension not in writers:
        raise ValueError(f"Cannot export to {path}. End its name in {', '.join(writers)}.")
    if tree is not None and extension != ".html":
        raise ValueError("tree= is for a report. For the tree itself, call export(tree, path).")
    with replacing(path) as draft:
        writers[extension](draft)


def _of_terms(terms: Terms, path: PathLike, weighting: str | None, tree: "Topic | None") -> Writers:
    def write_report(draft: Path) -> None:
        from termsieve.exports.report import report  # it loads matplotlib and scikit-learn

        draft.write_text(report(terms, tree), "utf-8", "replace")

    return {
        ".arff": lambda draft: _write_arff(terms, weigh(terms, weighting), draft),
        ".mtx": lambda draft: _write_matrix_market(terms, weigh(terms, weighting), draft),
        ".csv": lambda draft: _write_vocabulary(terms, draft, Path(path).expanduser()),
        ".toml": terms.recipe.save,
        ".json": lambda draft: terms.vocabulary.save(draft),
        ".html": write_report,
    }


def _of_tree(tree: "Topic") -> Writers:
    from termsieve.exports.skos import turtle  # it loads scikit-learn
    from termsieve.taxonomy.tree import Topic

    if not isinstance(tree, Topic):
        raise bad_argument("terms", "the result of generate_terms or of topic_tree", tree)
    table = tree.to_frame()
    table.insert(0, "id", table.index.to_flat_index())
    return {
        ".csv": lambda draft: write_csv(table, draft),
        ".ttl": lambda draft: draft.write_text(turtle(tree), "utf-8"),
        ".json": tree.save,
    }


def write_csv(table: pd.DataFrame, path: PathLike) -> None:
    """Write a table that a spreadsheet opens with its accents, and with no formula in it."""
    columns = []
    names = _without_formulas(pa.array(map(str, table.columns), TEXT)).to_pylist()
    for _, column in table.items():
        numeric = pd.api.types.is_numeric_dtype(column)
        cells = pa.array(column if numeric else column.astype("str"))
        columns.append(cells if numeric else _without_formulas(cells))
    with replacing(path) as draft, draft.open("wb") as file:
        file.write(codecs.BOM_UTF8)
        pyarrow.csv.write_csv(pa.table(columns, names), file)


def _without_formulas(cells: pa.Array) -> pa.Array:
    # In many countries a spreadsheet also starts a cell after a semicolon.
    quoted = pc.replace_substring_regex(cells, _FORMULA, r"\1'\2")
    return pc.if_else(pc.match_substring_regex(cells, _SIGNED_NUMBER), cells, quoted)


def _write_vocabulary(terms: Terms, draft: Path, target: Path) -> None:
    if target.is_file():
        with target.open(encoding="utf-8-sig", errors="replace", newline="") as file:
            rows = csv.DictReader(file)
            if "decision" in (rows.fieldnames or ()) and any(row["decision"] for row in rows):
                raise FileExistsError(
                    f"{target} has decisions marked in it, so nothing was written."
                    " Choose another name, or delete the file."
                )
    write_csv(vocabulary_table(terms), draft)


def _write_matrix_market(terms: Terms, matrix: sparse.csr_array, path: Path) -> None:
    with path.open("wb") as file:
        scipy.io.mmwrite(file, matrix.astype(float), symmetry="general")  # as gensim requires
    path.with_suffix(".terms.txt").write_text("\n".join([*terms.names, ""]), "utf-8")
    metadata = terms.documents.dropna(axis="columns", how="all").columns
    columns = ["label", "language", *metadata.drop(["label", "language"], errors="ignore")]
    documents = terms.documents[columns].rename_axis("id").reset_index(allow_duplicates=True)
    write_csv(documents, path.with_suffix(".documents.csv"))


def _write_arff(terms: Terms, matrix: sparse.csr_array, path: Path) -> None:
    header = ["@relation termsieve", ""]
    header += [f"@attribute {_quoted(name)} numeric" for name in terms.names]
    classes = [""] * matrix.shape[0]
    if (labels := terms.labels) is not None:
        values = {label: _quoted(str(label)) for label in sorted(labels.dropna().unique(), key=str)}
        header.append(f"@attribute {_quoted(_CLASS)} {{{','.join(values.values())}}}")
        classes = [f"{len(terms)} {values.get(label, '?')}" for label in labels]

    def lines(start: int) -> str:
        block = matrix[start : start + _ROWS_AT_ONCE]
        numbers = (pa.array(part).cast(TEXT) for part in (block.indices, block.data))
        cells = pc.binary_join_element_wise(*numbers, pa.scalar(" ", TEXT))
        rows = joined(cells, np.diff(block.indptr), ",")
        ends = classes[start : start + _ROWS_AT_ONCE]
        return "".join(
            f"{{{','.join(filter(None, parts))}}}\n"
            for parts in zip(as_list(rows), ends, strict=True)
        )

    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write("\n".join([*header, "", "@data", ""]))
        file.writelines(in_threads(lines, range(0, matrix.shape[0], _ROWS_AT_ONCE)))


def _quoted(text: str) -> str:
    return f"'{text.translate(_ARFF_ESCAPES)}'"
