"""A recipe as TOML."""

import tomllib
from dataclasses import fields
from pathlib import Path
from typing import Any

import tomli_w

from termsieve.saving import PathLike, replacing
from termsieve.terms.recipe import Recipe, word_list
from termsieve.terms.steps import Drop, Keep, Select, Step

FORMAT = 1
_HEADING = "# A termsieve recipe. Its keep and drop lists hold terms, which are stems.\n"
_NONE = "none"  # TOML has no null


def write_recipe(recipe: Recipe, path: PathLike) -> None:
    table: dict[str, Any] = {"format": FORMAT} | recipe_table(recipe)
    steps = table.pop("selections")
    sections = [tomli_w.dumps(table), *(f"[[selections]]\n{tomli_w.dumps(s)}" for s in steps)]
    with replacing(path) as draft:
        draft.write_text(_HEADING + "\n".join(sections), encoding="utf-8")


def read_recipe(path: PathLike) -> Recipe:
    try:
        table = tomllib.loads(Path(path).expanduser().read_text(encoding="utf-8-sig"))
        check_format(table.pop("format", None), FORMAT)
        return recipe_from_table(table)
    except ValueError as error:
        raise ValueError(f"Cannot read the recipe {path}: {error}") from None


def check_format(version: object, newest: int) -> None:
    if not isinstance(version, int) or version < 1:
        raise ValueError(f"its format must be a version number, such as {newest}, not {version!r}.")
    if version > newest:
        raise ValueError(
            f"it has format {version}, and this termsieve reads up to {newest}. Upgrade it."
        )


def recipe_table(recipe: Recipe) -> dict[str, Any]:
    """Every setting is written, so that a later change of a default cannot alter the recipe."""
    settings = {field.name: getattr(recipe, field.name) for field in fields(recipe)}
    return _without_none(settings) | {"selections": list(map(_step_table, recipe.selections))}


def recipe_from_table(table: dict[str, Any]) -> Recipe:
    steps = table.get("selections", [])
    if not isinstance(steps, list):
        raise ValueError("each of the selections must stand under [[selections]].")
    return Recipe().replace(**_with_none(table) | {"selections": list(map(_step_from, steps))})


def _selectors() -> dict[str, type]:
    from termsieve.selection.cutoffs import LuhnDF, LuhnTF, MinDF, NonzeroIDF, Salton
    from termsieve.selection.ranking import TopTerms

    return {kind.__name__: kind for kind in (LuhnTF, LuhnDF, Salton, MinDF, NonzeroIDF, TopTerms)}


def _step_table(step: Step) -> dict[str, Any]:
    if not isinstance(step, Select):
        return {"keep" if isinstance(step, Keep) else "drop": step.names}
    if step.kind not in _selectors().values():
        raise ValueError(f"Only termsieve's own selectors can be saved, not {step.kind.__name__}.")
    return {"select": step.kind.__name__} | _without_none(dict(step.settings))


def _step_from(table: Any) -> Step:
    match table:
        case {"keep": names, **rest} if not rest:
            return Keep(word_list("keep", names))
        case {"drop": names, **rest} if not rest:
            return Drop(word_list("drop", names))
        case {"select": str(name), **settings} if name in _selectors():
            return Select.of(_selectors()[name]().set_params(**_with_none(settings)))
    raise ValueError(
        f"a selection is keep, drop, or select with one of {', '.join(_selectors())}; not {table}."
    )


def _without_none(settings: dict[str, Any]) -> dict[str, Any]:
    return {name: _NONE if value is None else value for name, value in settings.items()}


def _with_none(settings: Any) -> dict[str, Any]:
    return {name: None if value == _NONE else value for name, value in settings.items()}
