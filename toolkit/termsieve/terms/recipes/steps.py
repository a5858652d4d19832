"""The choices that a recipe records, in the order they were made."""

import inspect
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from termsieve.selection.named_scores import SCORE_NAMES, function_name, score_name

if TYPE_CHECKING:  # scikit-learn is slow to import
    from termsieve.selection.base import Selector


@dataclass(frozen=True, repr=False)
class Select:
    """An unfitted selector, frozen: its class and its settings."""

    kind: type
    settings: tuple[tuple[str, Any], ...]

    @classmethod
    def of(cls, selector: Any) -> Self:
        from termsieve.selection.base import as_selector

        as_selector(selector).check_settings()
        settings = {
            name: value.item() if type(value).__module__ == "numpy" and not value.ndim else value
            for name, value in selector.get_params(deep=False).items()
        }
        if (
            str(settings.get("score")).lower() in SCORE_NAMES
        ):  # what "recommended" stands for may change
            settings["score"] = score_name(settings["score"])
        # The constructor's order reads better than scikit-learn's alphabetical one.
        order = list(inspect.signature(type(selector)).parameters)
        return cls(
            type(selector), tuple((name, settings[name]) for name in order if name in settings)
        )

    def build(self) -> "Selector":
        from termsieve.selection.base import as_selector

        return as_selector(self.kind(**dict(self.settings)))

    @property
    def code(self) -> str:
        return f".select({'ts.' * self.kind.__module__.startswith('termsieve.')}{self!r})"

    @property
    def description(self) -> str:
        return repr(self)

    def __repr__(self) -> str:
        settings = (
            f"{name}={function_name(value) if inspect.isroutine(value) else repr(value)}"
            for name, value in self.settings
        )
        return f"{self.kind.__name__}({', '.join(settings)})"


@dataclass(frozen=True)
class Keep:
    """Terms kept by hand. They outlast later selections."""

    names: tuple[str, ...]
    description = "kept by hand"

    @property
    def code(self) -> str:
        return f".keep(names={list(self.names)!r})"


@dataclass(frozen=True)
class Drop:
    """Terms dropped by hand: by name, and all that hold certain words."""

    names: tuple[str, ...]
    holding: tuple[str, ...] = ()
    description = "dropped by hand"

    @property
    def code(self) -> str:
        holding = f", holding={list(self.holding)!r}" * bool(self.holding)
        return f".drop(names={list(self.names)!r}{holding})"


@dataclass(frozen=True)
class Merge:
    """Terms made one by hand: each new name, with the names that it takes in."""

    groups: tuple[tuple[str, tuple[str, ...]], ...]
    description = "merged by hand"

    @property
    def code(self) -> str:
        return f".merge({ {name: list(members) for name, members in self.groups}!r})"


Step = Select | Keep | Drop | Merge
