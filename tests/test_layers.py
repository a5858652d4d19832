"""A folder imports only from those above it, and only the last ones draw."""

import ast
from pathlib import Path

import termsieve

LAYERS = ["words", "corpus", "selection", "terms", "validation", "papers", "display"]


def test_imports_point_upwards():
    package = Path(termsieve.__file__).parent
    for place, layer in enumerate(LAYERS[:-1]):
        forbidden = (
            "matplotlib",
            "ipywidgets",
            *(f"termsieve.{name}" for name in LAYERS[place + 1 :]),
        )
        for path in (package / layer).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    module = getattr(node, "module", None) or node.names[0].name
                    assert not module.startswith(forbidden), f"{path.name} imports {module}"
