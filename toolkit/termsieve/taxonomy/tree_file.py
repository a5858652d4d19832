"""A tree as JSON: its topics and edits to read, and then the material that it grew from."""

import base64
import json
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from termsieve.arrays import Integers
from termsieve.saving import PathLike, replacing
from termsieve.taxonomy.material import Material
from termsieve.taxonomy.nodes import Node, rows_of
from termsieve.terms.recipes.files import check_format
from termsieve.terms.vocabulary import Vocabulary

FORMAT = 1
_MATRIX_PARTS = ("data", "indices", "indptr")


def write(material: Material, root: Node, edits: tuple[str, ...], path: PathLike) -> None:
    ids = material.ids
    content = {
        "format": FORMAT,
        "topics": _plain(root),
        "edits": edits,
        "ids": {"name": ids.name, "type": str(ids.dtype), "values": ids.tolist()},
        "titles": material.captions,
        "spellings": material.spellings,
        "termhood": material.termhood.tolist(),
        "counts": {part: _packed(getattr(material.counts, part)) for part in _MATRIX_PARTS},
        "vocabulary": material.vocabulary.to_table(),
    }
    lines = (f'"{key}": {json.dumps(value, default=str)}' for key, value in content.items())
    with replacing(path) as draft:
        draft.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def read(path: PathLike) -> tuple[Material, Node, tuple[str, ...]]:
    data = Path(path).expanduser().read_bytes()
    try:
        content = json.loads(data)
        if not isinstance(content, dict) or "topics" not in content:
            raise ValueError("it is not a file that Topic.save wrote.")
        check_format(content.get("format"), FORMAT)
        material, root = _material(content), _node(content["topics"])
        if not np.array_equal(root.rows, np.arange(len(material.ids))):
            raise ValueError("its topics do not hold each document once.")
        return material, root, tuple(map(str, content["edits"]))
    except ValueError as error:
        raise ValueError(f"Cannot read the topic tree {path}: {error}") from None
    except (KeyError, TypeError, zlib.error) as error:
        raise ValueError(f"Cannot read the topic tree {path}: it is damaged ({error!r}).") from None


def _plain(node: Node) -> dict[str, Any]:
    branches = [_plain(branch) for branch in node.branches]
    inside = {"branches": branches} if branches else {"rows": node.rows.tolist()}
    return {"name": node.name, "terms": node.terms, **inside}


def _node(plain: dict[str, Any]) -> Node:
    branches = tuple(map(_node, plain["branches"])) if "branches" in plain else ()
    rows = rows_of(branches) if branches else np.sort(np.array(plain["rows"], int))
    if not len(rows):
        raise ValueError("one of its topics is empty.")
    return Node(rows, branches, str(plain["name"]), tuple(map(str, plain["terms"])))


def _material(content: dict[str, Any]) -> Material:
    stated = content["ids"]
    values = [tuple(id) if isinstance(id, list) else id for id in stated["values"]]
    ids = pd.Index(values, stated["type"], name=stated["name"], tupleize_cols=False)
    vocabulary = Vocabulary.from_table(content["vocabulary"])
    parts = tuple(_unpacked(content["counts"][part]) for part in _MATRIX_PARTS)
    counts = sparse.csr_array(parts, shape=(len(ids), len(vocabulary)))
    counts.check_format()  # SciPy's routines trust the indices
    titles, spellings = (list(map(str, content[key])) for key in ("titles", "spellings"))
    termhood = np.array(content["termhood"], float)
    if (len(titles), len(spellings)) != counts.shape or termhood.shape != (len(spellings),):
        raise ValueError("its lists of documents or terms differ in length.")
    return Material(ids, titles, counts, spellings, termhood, vocabulary)


def _packed(numbers: Integers) -> str:
    return base64.b64encode(zlib.compress(numbers.astype("<i4").tobytes(), 1)).decode()


def _unpacked(text: str) -> Integers:
    return np.frombuffer(zlib.decompress(base64.b64decode(text)), "<i4").astype(np.int32)
