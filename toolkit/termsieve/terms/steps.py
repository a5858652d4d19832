"""The choices that a recipe records, in the order they were made."""

from dataclasses import dataclass
from typing import Any, Self

from termsieve.selection.scores import score_name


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
        # Positional order reads better than scikit-learn's alphabetical one.
        names = getattr(type(selector).__init__, "__annotations__", {})
        ordered = {name: settings[name] for name in names if name in settings} | settings
        return cls(type(selector), tuple(ordered.items()))

    def build(self) -> Any:
        return self.kind(**dict(self.settings))

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value!r}" for name, value in self.settings)
        return f"{self.kind.__name__}({settings})"


@dataclass(frozen=True)
class Keep:
    """Terms kept by hand. They outlast later selections."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class Drop:
    """Terms dropped by hand."""

    names: tuple[str, ...]


Step = Select | Keep | Drop
