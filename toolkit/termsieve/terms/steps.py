"""The choices that a recipe records, in the order they were made."""

import inspect
from dataclasses import dataclass
from typing import Any, Self

from termsieve.selection.named_scores import score_name


@dataclass(frozen=True, repr=False)
class Select:
    """An unfitted selector, frozen: its class and its settings."""

    kind: type
    settings: tuple[tuple[str, Any], ...]

    @classmethod
    def of(cls, selector: Any) -> Self:
        if isinstance(selector, type) or not hasattr(selector, "get_support"):
            raise TypeError(f"Expected a selector, such as LuhnTF(), not {selector!r}.")
        settings = {
            name: value.item() if type(value).__module__ == "numpy" and not value.ndim else value
            for name, value in selector.get_params(deep=False).items()
        }
        if hasattr(selector, "check_settings"):
            selector.check_settings()
            if "score" in settings:  # what "recommended" stands for may change
                settings["score"] = score_name(settings["score"])
        # The constructor's order reads better than scikit-learn's alphabetical one.
        order = list(inspect.signature(type(selector)).parameters)
        return cls(
            type(selector), tuple((name, settings[name]) for name in order if name in settings)
        )

    def build(self) -> Any:
        return self.kind(**dict(self.settings))

    @property
    def code(self) -> str:
        return f".select(ts.{self!r})"

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value!r}" for name, value in self.settings)
        return f"{self.kind.__name__}({settings})"


@dataclass(frozen=True)
class _ByHand:
    names: tuple[str, ...]

    @property
    def code(self) -> str:
        return f".{type(self).__name__.lower()}(names={list(self.names)!r})"


class Keep(_ByHand):
    """Terms kept by hand. They outlast later selections."""


class Drop(_ByHand):
    """Terms dropped by hand."""


Step = Select | Keep | Drop
