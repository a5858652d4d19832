"""A Corpus as one Parquet file: the documents are its table, and the rest is in its metadata."""

import hashlib
import json
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from termsieve.reading.batch import Batch
from termsieve.saving import PathLike, replacing

FORMAT_VERSION = 1
KEY = b"termsieve.corpus"
CHECKSUM, UNSEALED = b"termsieve.sha256", b"?" * 64


def save(batch: Batch, path: PathLike) -> None:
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
        "guesses": batch.guesses,
        "report": batch.report.to_dict("list"),
        "json_columns_hold_tuples": nested,
    }
    table = pa.Table.from_pandas(documents, preserve_index=True)
    sink = pa.BufferOutputStream()
    with pq.ParquetWriter(sink, table.schema, compression="zstd", write_page_checksum=True) as file:
        file.write_table(table)
        file.add_key_value_metadata({KEY: json.dumps(account, default=_plain), CHECKSUM: UNSEALED})
    with replacing(path) as draft:
        draft.write_bytes(_sealed(sink.getvalue().to_pybytes(), UNSEALED))


def _sealed(data: bytes, seal: bytes) -> bytes:
    """The file with its checksum in the place of ``seal``. Parquet's own leave out the metadata."""
    before, _, after = data.rpartition(seal)
    return b"".join([before, hashlib.sha256(before + after).hexdigest().encode(), after])


def load(data: bytes, name: str) -> Batch | None:
    """The saved Corpus, if the file is one."""
    if not data.startswith(b"PAR1"):
        return None
    try:
        file = pq.ParquetFile(pa.BufferReader(data), thrift_string_size_limit=2**31 - 1)
        metadata = file.metadata.metadata or {}
        if CHECKSUM in metadata and _sealed(data, metadata[CHECKSUM]) != data:
            raise ValueError("The checksum differs.")
        if KEY not in metadata:
            return None
        documents, account = file.read().to_pandas(), json.loads(metadata[KEY])
    except (pa.ArrowException, OSError, ValueError) as error:
        raise ValueError(f"{name} is a damaged Parquet file. Get it or make it again.") from error
    if account["format_version"] != FORMAT_VERSION:
        raise ValueError(
            f"{name} holds a Corpus of format version {account['format_version']}, and this"
            f" termsieve reads version {FORMAT_VERSION}. Upgrade termsieve."
        )
    for column, tuples in account["json_columns_hold_tuples"].items():
        cells = map(json.loads, documents[column])
        restored = [tuple(cell) if tuples and isinstance(cell, list) else cell for cell in cells]
        documents[column] = pd.Series(restored, documents.index, dtype=object)
    report, guesses = pd.DataFrame(account["report"]), account.get("guesses", {})
    return Batch(documents, report, account["label_source"], guesses, is_complete=True)


def _plain(value: Any) -> Any:
    """JSON's nearest to a value that it has no form for."""
    if value is pd.NA or value is pd.NaT:
        return None
    return value.tolist() if hasattr(value, "tolist") else str(value)
