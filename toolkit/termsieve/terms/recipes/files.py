"""A recipe as TOML."""

import tomllib
from pathlib import Path
from typing import Any

import tomli_w

from termsieve.saving import PathLike, replacing
from termsieve.terms.recipes.steps import Drop, Keep, Merge, Select, Step
from termsieve.terms.recipes.word_lists import merge_groups, word_list

FORMAT = 2
_HEADING = "# A termsieve recipe. Its keep, drop and merge lists hold terms or words.\n"
_NONE = "none"  # TOML has no null


def write(table: dict[str, Any], path: PathLike) -> None:
    settings: dict[str, Any] = {"format": FORMAT} | table
    sections = [f"[[selections]]\n{tomli_w.dumps(step)}" for step in settings.pop("selections")]
    with replacing(path) as draft:
        text = "\n".join([_HEADING + tomli_w.dumps(settings), *sections])
        draft.write_text(text.replace("\n[merge]\n", "\n[selections.merge]\n"), encoding="utf-8")


def read(path: PathLike) -> tuple[dict[str, Any], int]:
    table = tomllib.loads(Path(path).expanduser().read_text(encoding="utf-8-sig"))
    return table, check_format(table.pop("format", None), FORMAT)


def check_format(version: object, newest: int) -> int:
    if not isinstance(version, int) or version < 1:
        raise ValueError(f"its format must be a version number, such as {newest}, not {version!r}.")
    if version > newest:
        raise ValueError(
            f"it has format {version}, and this termsieve reads up to {newest}. Upgrade it."
        )
    return version


def plain(settings: dict[str, Any]) -> dict[str, Any]:
    return _without_none(settings) | {"selections": list(map(_step_table, settings["selections"]))}


def settings_from(table: dict[str, Any]) -> dict[str, Any]:
    steps = table.get("selections", [])
    if not isinstance(steps, list):
        raise ValueError("each of the selections must stand under [[selections]].")
    return _with_none(table) | {"selections": list(map(_step_from, steps))}


def _selectors() -> dict[str, type]:
    from termsieve.selection.cutoffs import LuhnDF, LuhnTF, MinDF, NonzeroIDF, Salton
    from termsieve.selection.ranking import TopTerms

    return {kind.__name__: kind for kind in (LuhnTF, LuhnDF, Salton, MinDF, NonzeroIDF, TopTerms)}


def _step_table(step: Step) -> dict[str, Any]:
    if isinstance(step, Keep):
        return {"keep": step.names}
    if isinstance(step, Drop):
        return {"drop": step.names} | ({"holding": step.holding} if step.holding else {})
    if isinstance(step, Merge):
        return {"merge": dict(step.groups)}
    if any(callable(value) for _, value in step.settings):
        raise ValueError(f"A recipe holds no code, so it cannot be saved with {step!r}.")
    if step.kind not in _selectors().values():
        raise ValueError(f"Only termsieve's own selectors can be saved, not {step.kind.__name__}.")
    return {"select": step.kind.__name__} | _without_none(dict(step.settings))


def _step_from(table: Any) -> Step:
    match table:
        case {"keep": names, **rest} if not rest:
            return Keep(word_list("keep", names))
        case {"drop": names, **rest} if rest.keys() <= {"holding"}:
            return Drop(word_list("drop", names), word_list("holding", rest.get("holding", ())))
        case {"merge": groups, **rest} if not rest:
            return Merge(tuple(merge_groups(groups).items()))
        case {"select": str(name), **settings} if name in _selectors():
            return Select.of(_selectors()[name]().set_params(**_with_none(settings)))
    raise ValueError(
        f"a selection is keep, drop, merge, or select with one of {', '.join(_selectors())}; "
        f"not {table}."
    )


def _without_none(settings: dict[str, Any]) -> dict[str, Any]:
    return {name: _NONE if value is None else value for name, value in settings.items()}


def _with_none(settings: Any) -> dict[str, Any]:
    return {name: None if value == _NONE else value for name, value in settings.items()}
