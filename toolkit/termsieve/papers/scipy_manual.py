"""A labelled collection that needs no network: the installed SciPy's reference manual."""

import importlib
import inspect
import re
import warnings

import pandas as pd

_SUBPACKAGES = ("interpolate", "linalg", "ndimage", "optimize", "signal", "stats")
# Examples are code, and both they and the cross-references name the subpackage, which is the label.
_LEFT_OUT = re.compile(
    r"^(?:Examples|References|See Also)\n-+\n.*?(?=^\w[\w ]*\n---+\n|\Z)", re.MULTILINE | re.DOTALL
)
# SciPy prints sets into some docstrings, in an order that changes from run to run.
_PRINTED_SET = re.compile(r"(?<=``\{)'\w+'(?:, '\w+')+(?=\}`` by position)")
# Two thirds of the pages carry this note, which would make a topic of its own.
_ARRAY_API = re.compile(r"\*\*Array API Standard Support\*\*.*?dev-arrayapi[^\n]*", re.DOTALL)
_FEWEST_WORDS = 30


def scipy_manual() -> pd.DataFrame:
    """The docstring of each public name, labelled with its subpackage."""
    rows = {}
    for label in _SUBPACKAGES:
        module = importlib.import_module(f"scipy.{label}")
        for name in sorted(module.__all__):
            with warnings.catch_warnings(action="ignore"):  # some names are deprecated
                item = getattr(module, name)
            text = _LEFT_OUT.sub("", _ARRAY_API.sub("", inspect.getdoc(item) or "")).strip()
            text = _PRINTED_SET.sub(lambda names: ", ".join(sorted(names[0].split(", "))), text)
            documented = inspect.isroutine(item) or inspect.isclass(item)
            if documented and len(text.split()) >= _FEWEST_WORDS:
                rows[f"{label}/{name}"] = {"text": text, "label": label, "title": name}
    return pd.DataFrame.from_dict(rows, orient="index")
