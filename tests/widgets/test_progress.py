"""A progress bar in a real kernel."""

import nbformat
import pytest
from nbclient import NotebookClient

pytestmark = pytest.mark.slow

BAR = """
import os, time
from termsieve.progress import progress

os.environ.pop("TQDM_DISABLE", None)
for _ in progress(range(600), "Waiting"):
    time.sleep(0.05)
    if os.path.exists("seen"):
        break
"""


def test_a_progress_bar_leaves_nothing_behind(tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(BAR)])
    client = NotebookClient(notebook)
    process = client.process_message

    def watch(message, *place):
        if "Waiting" in str(message["content"].get("data")):
            (tmp_path / "seen").touch()
        return process(message, *place)

    client.process_message = watch
    client.execute(cwd=tmp_path)
    assert [output.get("data") for output in notebook.cells[0].outputs] == [{}]
    assert (tmp_path / "seen").exists()
