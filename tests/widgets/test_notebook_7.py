"""Notebook 7 on a user's own source: another day, and its command, give the same files."""

import shlex
from pathlib import Path

import nbformat
import pytest

from termsieve.cli import main

pytestmark = pytest.mark.slow

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "07_your_collection.ipynb"


def run_to_the_export(settings, edit=lambda tuner: None):
    cells = [cell.source for cell in nbformat.read(NOTEBOOK, 4).cells if cell.cell_type == "code"]
    names = {"display": repr}
    exec(cells[0], names)
    names |= settings
    for cell in cells[1:]:
        exec(cell, names)
        if "ts.tune(" in cell:
            edit(names["tuner"])
        if "shlex.join" in cell:
            return names
    raise AssertionError("The notebook prints no command.")


@pytest.mark.parametrize("kind", ["table", "folders", "folders without labels"])
def test_the_same_files_again(toy, folder, tmp_path, monkeypatch, capsys, kind):
    monkeypatch.chdir(tmp_path)
    if kind == "table":
        toy.documents[["text", "label"]].set_axis(["my answer", "team"], axis=1).to_csv("a b.csv")
        settings = {"SOURCE": "a b.csv", "TEXT": "my answer", "LABEL": "team"}
    else:
        texts = toy.documents["text"].to_dict()
        source = folder(texts | {"health/copy.txt": texts["energy/0.txt"]})
        settings = {"SOURCE": str(source), "LABEL": None if kind == "folders" else False}

    def edit(tuner):
        tuner.k = 44
        tuner.merge({"farm": ["compost", "seeds"]})

    first = run_to_the_export(settings, edit)
    assert "farm" in first["kept"].names
    assert (first["kept"].labels is None) == (settings["LABEL"] is False)
    files = {path.name: path.read_bytes() for path in first["folder"].iterdir()}
    run_to_the_export(settings)
    assert files == {path.name: path.read_bytes() for path in first["folder"].iterdir()}

    assert main(shlex.split(capsys.readouterr().out.splitlines()[-1])[1:]) == 0
    del files["choice.toml"]
    assert files == {name: (first["again"] / "en" / name).read_bytes() for name in files}
