"""Start JupyterLab on localhost, and open it in a browser."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

OPTIONS = (
    "--no-browser --allow-root --ip=127.0.0.1 --LabApp.expose_app_in_browser=True "
    "--LabApp.news_url= --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate "
    "--LabApp.extension_manager=readonly"
)


@contextmanager
def running_lab(folder):
    """Give a function from a notebook's name to its address. The user's settings play no part."""
    with TemporaryDirectory() as home:
        names = "JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"
        environment = os.environ | dict.fromkeys(names, home)
        command = [sys.executable, "-m", "jupyterlab", *OPTIONS.split()]
        server = subprocess.Popen(command, cwd=folder, env=environment)
        try:
            while not (started := list(Path(home).glob("jpserver-*-open.html"))):
                assert server.poll() is None, "JupyterLab did not start"
                time.sleep(0.1)
            info = json.loads(Path(str(started[0]).replace("-open.html", ".json")).read_text())
            yield lambda name: f"{info['url']}lab/tree/{name}?token={info['token']}&reset"
        finally:
            server.terminate()
            server.wait()


def write_notebook(path, *sources):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


def command(page, name, **arguments):
    page.evaluate("([name, args]) => jupyterapp.commands.execute(name, args)", [name, arguments])


def open_and_run(browser, address):
    """Open a notebook in a narrow window, and run all its cells."""
    page = browser.new_page(viewport={"width": 1000, "height": 1400})
    page.goto(address)
    page.get_by_text("| Idle").wait_for(timeout=90_000)
    command(page, "notebook:run-all-cells")
    return page


def restart_kernel(page):
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
