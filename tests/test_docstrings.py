"""The wheel has no docs/, so every public name's docstring gives its arguments."""

import inspect
import re

import pytest

import termsieve as ts

SCIKIT_LEARNS_OWN = {"X", "y", "input_features", "deep", "params"}


def public():
    names = {name: getattr(ts, name) for name in ts.__all__}
    names |= {f"plots.{name}": getattr(ts.plots, name) for name in ts.plots.__all__}
    for name, item in names.items():
        if callable(item):
            yield name, item
        for member in vars(item) if inspect.isclass(item) else ():
            method = getattr(item, member)
            is_public = inspect.isroutine(method) and not member.startswith("_")
            if is_public and method.__module__.startswith("termsieve"):
                yield f"{name}.{member}", method


@pytest.mark.parametrize("item", [pytest.param(item, id=name) for name, item in public()])
def test_the_docstring_names_each_argument(item):
    arguments = set(inspect.signature(item).parameters) - {"self", *SCIKIT_LEARNS_OWN}
    if item in (ts.Terms, ts.Tokens, ts.Topic, ts.Vocabulary):  # users do not build these
        arguments = set()
    text = inspect.getdoc(item) or ""
    text += ts.Recipe.__doc__ * (item is ts.TermVectorizer)
    assert [each for each in sorted(arguments) if not re.search(rf"\b{each}\b", text)] == []
