"""Rewrite the notebooks' stored outputs, and the tables and plots here: `make publish`."""

import base64
import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

from termsieve import load_collection
from termsieve.cli import commands
from termsieve.papers.collections import DOWNLOADED
from termsieve.papers.downloads import MissingCollectionError

FIGURES = Path(__file__).parent
WIDGET = "application/vnd.jupyter.widget-view+json"


def publish_tables() -> None:
    with TemporaryDirectory() as name:
        commands.reproduce([], Path(name))
        for folder in filter(Path.is_dir, Path(name).iterdir()):
            shutil.copytree(folder, FIGURES / folder.name, dirs_exist_ok=True)


def publish_notebook(path: Path) -> None:
    """A cell whose metadata names a ``figure`` has its picture saved under that name."""
    print("Running", path.name, flush=True)
    notebook = nbformat.read(path, 4)
    client = NotebookClient(
        notebook, record_timing=False, store_widget_state=False, coalesce_streams=True
    )
    client.execute(cwd=path.parent, env=os.environ | {"TQDM_DISABLE": "1"})
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            data.pop(WIDGET, None)  # with no kernel, its still picture shows instead
            if "figure" in cell.metadata and "image/png" in data:
                picture = FIGURES / cell.metadata.figure
                picture.parent.mkdir(exist_ok=True)
                picture.write_bytes(base64.b64decode(data["image/png"]))
    nbformat.write(notebook, path)


def main(numbers: list[str]) -> None:
    """Given numbers, such as 03, only those notebooks are run."""
    try:
        for name in DOWNLOADED:
            load_collection(name)
    except MissingCollectionError as error:
        sys.exit(f"Publishing needs every collection. {error}")
    if not numbers:
        publish_tables()
    for path in sorted((FIGURES.parent / "notebooks").glob("*.ipynb")):
        if not numbers or path.name[:2] in numbers:
            publish_notebook(path)


if __name__ == "__main__":
    main(sys.argv[1:])
