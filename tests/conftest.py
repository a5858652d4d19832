"""Fixtures for what a bare clone may lack: the real collections, WEKA and a browser."""

import functools
import os
import shutil
from pathlib import Path

import pytest

import termsieve as ts

os.environ["TQDM_DISABLE"] = "1"
os.environ["MPLBACKEND"] = "agg"


@pytest.fixture(scope="session")
def data_folder():
    """The folder of the collections' archives. Tests never download them."""
    folder = os.environ.get("TERMSIEVE_DATA")
    if not folder or not Path(folder, "20news-19997.tar.gz").exists():
        pytest.skip("TERMSIEVE_DATA does not name a folder that holds the collections")
    return Path(folder)


@pytest.fixture(scope="session")
def collection(data_folder):
    """`load_collection`, with each collection loaded once."""
    return functools.cache(ts.load_collection)


@pytest.fixture(scope="session")
def weka():
    """The command that runs a WEKA class, whose name and options follow it."""
    jar = Path(os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar"))
    if not (jar.exists() and shutil.which("java")):
        pytest.skip("WEKA is not installed: install Debian's weka package, or set WEKA_JAR")
    return ["java", "-Dfile.encoding=UTF-8", "-cp", str(jar)]


@pytest.fixture(scope="session")
def chromium():
    """The path of the browser."""
    return shutil.which("chromium") or pytest.skip("chromium is not on PATH")
