"""Run WEKA's J48 on matrices, through its command line."""

import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array


@dataclass(frozen=True)
class J48Run:
    predictions: np.ndarray
    n_nodes: int
    build_seconds: float  # as WEKA reports it: without starting Java or reading the file


def run_j48(weka, train, labels, held_out, options=()):
    """Build J48 on `train` and apply it to `held_out`. `weka` is the command that runs a class."""
    classes, codes = np.unique(labels, return_inverse=True)
    with tempfile.TemporaryDirectory() as folder:
        train_file, test_file, model = (Path(folder, name) for name in ("a.arff", "b.arff", "j48"))
        _write_arff(train_file, train, codes, len(classes))
        _write_arff(test_file, held_out, np.zeros(held_out.shape[0], dtype=int), len(classes))
        # WEKA reports either its build or its predictions, so the model is saved in between.
        report = _j48(weka, *options, "-t", train_file, "-no-cv", "-d", model)
        listing = _j48(weka, "-l", model, "-T", test_file, "-p", "0")
    predicted = re.findall(r"^\s*\d+\s+\S+\s+\d+:c(\d+)", listing, flags=re.MULTILINE)
    assert len(predicted) == held_out.shape[0], listing
    return J48Run(
        predictions=classes[np.array(predicted, dtype=int)],
        n_nodes=int(re.search(r"Size of the tree :\s+(\d+)", report)[1]),
        build_seconds=float(re.search(r"Time taken to build model: ([\d.]+)", report)[1]),
    )


def _j48(weka, *arguments):
    java, *java_options = weka
    deep_stack = "-Xss64m"  # J48 recurses, and trees of text are deep
    command = [java, deep_stack, *java_options, "weka.classifiers.trees.J48", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout.strip(), done.stderr  # WEKA exits with 0 after an error
    return done.stdout


def _write_arff(path, matrix, codes, n_classes):
    """Dense ARFF, on which J48 is several times faster than on sparse."""
    lines = ["@relation terms"]
    lines += [f"@attribute t{column} numeric" for column in range(matrix.shape[1])]
    lines += ["@attribute class {" + ",".join(f"c{code}" for code in range(n_classes)) + "}"]
    lines += ["@data"]
    for row, code in zip(csr_array(matrix).toarray().tolist(), codes, strict=True):
        lines.append(",".join(map(repr, row)) + f",c{code}")
    path.write_text("\n".join(lines) + "\n")
