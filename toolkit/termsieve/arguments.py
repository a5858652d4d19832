"""Check a public function's arguments against its annotations, and say what is wrong plainly."""

import inspect
import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import wraps
from numbers import Integral, Real
from types import UnionType
from typing import Annotated, Any, Literal, ParamSpec, TypeVar, Union, get_args, get_origin

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

ZeroOrMore = Annotated[int, 0]
OneOrMore = Annotated[int, 1]
TwoOrMore = Annotated[int, 2]

_IN_WORDS = {
    "NoneType": "None",
    "bool": "True or False",
    "int": "a whole number",
    "str": "a string",
    "PathLike": "a path",
    "Callable": "a function",
    "Hashable": "a string or a number",
    "Iterable": "a list",
    "Mapping": "a dict",
    "Axes": "matplotlib's axes",
    "Corpus": "the result of read_corpus",
    "Sweep": "the result of sweep",
    "Terms": "the result of generate_terms",
    "Topic": "the result of topic_tree",
}
_MISTAKEN = {
    "Corpus": "a Corpus (generate_terms(corpus) gives its terms)",
    "Terms": "a Terms",
    "Topic": "a topic tree",
    "TopicEditor": "the widget (its result is editor.tree)",
    **dict.fromkeys(["Tuner", "BigramTuner"], "the widget (its result is tuner.selection)"),
}


class BadArgument(TypeError, ValueError):
    """A value of the wrong kind, or out of range."""


def bad_argument(name: str, allowed: str, value: Any) -> BadArgument:
    return BadArgument(f"{name} must be {allowed}, not {shown(value)}.")


def shown(value: Any) -> str:
    """A value in a few words, however large it is."""
    kind = type(value).__name__
    is_table = getattr(value, "ndim", 0) and not isinstance(value, type)
    return _MISTAKEN.get(kind) or (f"a {kind}" if is_table else reprlib.repr(value))


def checked(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """It adds a frame, which a warning's ``stacklevel`` must count."""
    parameters = inspect.signature(function).parameters
    positional = [name for name, each in parameters.items() if each.kind < each.VAR_POSITIONAL]

    @wraps(function)
    def call(*values: Arguments.args, **named: Arguments.kwargs) -> Result:
        for name, value in (*zip(positional, values, strict=False), *named.items()):
            if name in parameters and not _fits(value, parameters[name].annotation):
                raise bad_argument(name, _in_words(parameters[name].annotation), value)
        return function(*values, **named)

    return call


def _fits(value: Any, annotation: Any) -> bool:
    kind, parts = get_origin(annotation) or annotation, get_args(annotation)
    if kind in (Union, UnionType):
        return any(_fits(value, part) for part in parts)
    if kind is Annotated:
        return _fits(value, int) and value >= parts[1]
    if kind is Literal:
        return isinstance(value, str | bool) and value in parts
    if kind is int:
        return isinstance(value, Integral) and not isinstance(value, bool)
    if kind is bool:
        return type(value).__name__ == "bool" or (isinstance(value, Real) and value in (0, 1))
    if kind in (Any, inspect.Parameter.empty) or not isinstance(kind, type):
        return True
    if kind is Mapping and isinstance(value, Mapping):
        return all(_fits(item, parts[1]) for item in value.values())
    is_reusable = isinstance(value, Iterable) and not isinstance(value, Iterator)
    if kind is Iterable and is_reusable and parts[0] is not Any:
        return all(_fits(item, parts[0]) for item in value)
    return isinstance(value, kind)


def _in_words(annotation: Any) -> str:
    kind, parts = get_origin(annotation) or annotation, get_args(annotation)
    if kind in (Union, UnionType):
        return " or ".join(map(_in_words, parts))
    if kind is Annotated:
        return f"a whole number of {parts[1]} or more"
    if kind is Literal:
        return " or ".join(map(repr, parts))
    words = _IN_WORDS.get(kind.__name__, f"a {kind.__name__}")
    has_items = kind in (Iterable, Mapping) and parts[-1] is not Any
    return f"{words} (each item {_in_words(parts[-1])})" if has_items else words
