"""The notebooks that take a user's labelled table run on one, with its gaps and small classes."""

from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import pytest


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", ["05_validate", "08_sweep"])
def test_a_table_of_ones_own(name, toy, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    labels = [None, "rare", *toy.labels[2:]]
    toy.documents[["text"]].assign(label=labels).to_csv("mine.csv", index=False)
    notebook = nbformat.read(Path(__file__).parents[1] / "notebooks" / f"{name}.ipynb", 4)
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    scope = {}
    exec(code.replace("TABLE = None", "TABLE = 'mine.csv'").replace("n_jobs=-1", "n_jobs=1"), scope)
    plt.close("all")
    assert list(scope["corpora"]) == ["mine.csv"]
    assert "published figure is" not in capsys.readouterr().out
