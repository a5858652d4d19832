"""What the user has said about a source, so that it need not be guessed."""

from typing import Literal, NamedTuple


class Choices(NamedTuple):
    text: tuple[str, ...] = ()
    label: str | Literal[False] | None = None
    id: str | None = None
    sheet: str | None = None
    encoding: str | None = None

    @property
    def columns(self) -> list[str]:
        return [name for name in (*self.text, self.label, self.id) if name]
