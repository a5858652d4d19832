"""A Corpus as one Parquet file: the documents are its table, and the rest is in its metadata."""

import json
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from termsieve.reading.batch import Batch
from termsieve.saving import PathLike, replacing

FORMAT_VERSION = 1
KEY = b"termsieve.corpus"


def save(batch: Batch, path: PathLike) -> None:
    target = Path(path).expanduser()
    if target.is_file() and target.stat().st_size and not _is_parquet(target):
        raise FileExistsError(f"{target} is another kind of file. Choose a new name.")
    documents = batch.documents.copy()
    # Parquet has no type for a column that mixes kinds, and would give tuples back as arrays.
    nested = {
        name: any(isinstance(cell, tuple) for cell in column)
        for name, column in documents.items()
        if pd.api.types.infer_dtype(column).startswith("mixed")
    }
    for name in nested:
        documents[name] = [json.dumps(cell, default=_plain) for cell in documents[name]]
    account = {
        "format_version": FORMAT_VERSION,
        "label_source": batch.label_source,
        "report": batch.report.to_dict("list"),
        "json_columns_hold_tuples": nested,
    }
    table = pa.Table.from_pandas(documents, preserve_index=True)
    with (
        replacing(path) as draft,
        pq.ParquetWriter(draft, table.schema, compression="zstd") as file,
    ):
        file.write_table(table)
        file.add_key_value_metadata({KEY: json.dumps(account, default=_plain)})


def _is_parquet(path: Path) -> bool:
    with path.open("rb") as file:
        return path.suffix.lower() == ".parquet" or file.read(4) == b"PAR1"


def load(data: bytes, name: str) -> Batch | None:
    """The saved Corpus, if the file is one."""
    if not data.startswith(b"PAR1"):
        return None
    try:
        file = pq.ParquetFile(pa.BufferReader(data), thrift_string_size_limit=2**31 - 1)
        if KEY not in (file.metadata.metadata or {}):
            return None
        documents = file.read().to_pandas()
    except (pa.ArrowException, OSError) as error:
        raise ValueError(f"{name} is a damaged Parquet file. Save it again.") from error
    account = json.loads(file.metadata.metadata[KEY])
    if account["format_version"] != FORMAT_VERSION:
        raise ValueError(
            f"{name} holds a Corpus of format version {account['format_version']}, and this"
            f" termsieve reads version {FORMAT_VERSION}. Upgrade termsieve."
        )
    for column, tuples in account["json_columns_hold_tuples"].items():
        cells = map(json.loads, documents[column])
        restored = [tuple(cell) if tuples and isinstance(cell, list) else cell for cell in cells]
        documents[column] = pd.Series(restored, documents.index, dtype=object)
    return Batch(
        documents, pd.DataFrame(account["report"]), account["label_source"], is_complete=True
    )


def _plain(value: Any) -> Any:
    """JSON's nearest to a value that it has no form for."""
    if value is pd.NA or value is pd.NaT:
        return None
    return value.tolist() if hasattr(value, "tolist") else str(value)
