"""The recipe file in which a tuner remembers its choice."""

from pathlib import Path

from termsieve.saving import PathLike
from termsieve.terms.recipes.recipe import Recipe


class ChoiceFile:
    """It replaces only what it has read or written. ``saved`` is the recipe there, if any."""

    def __init__(self, path: PathLike) -> None:
        self.name = str(path)
        self._path = Path(path).expanduser().absolute()  # the notebook may change its folder
        self._known = self._contents()
        try:
            self.saved = None if self._known is None else Recipe.load(self._path)
        except ValueError as error:
            raise ValueError(f"{error} The file is left as it is: mend it, or move it.") from None
        self._to_copy: bytes | None = None

    def copy_before_saving(self) -> str:
        """Have the next save leave a copy of the file as it is. Gives the copy's name."""
        self._to_copy = self._known
        return self._free_name().name

    def save(self, recipe: Recipe) -> None:
        if self._contents() not in (self._known, None):
            raise FileExistsError(
                f"{self.name} was changed outside this tuner. Run the cell again to open it."
            )
        if self._to_copy:
            self._free_name().write_bytes(self._to_copy)
            self._to_copy = None
        recipe.save(self._path)
        self._known, self.saved = self._contents(), recipe

    def _contents(self) -> bytes | None:
        return self._path.read_bytes() if self._path.exists() else None

    def _free_name(self) -> Path:
        number = 1
        while (copy := self._path.with_stem(f"{self._path.stem}.earlier-{number}")).exists():
            number += 1
        return copy
