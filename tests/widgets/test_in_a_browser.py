"""The tuner in real JupyterLab, since nbval moves no slider and compares no picture."""

import nbformat
from playwright.sync_api import expect, sync_playwright

from tests.widgets.lab import open_and_run, running_lab

CELL = """
import termsieve as ts

texts = [" ".join(f"word{n} " * (200 // n) for n in range(1 + d, 150, 5)) for d in range(5)]
ts.tune(ts.generate_terms(texts, language="en", bigrams=False))
"""


def test_a_drag_changes_the_count_and_the_picture(chromium, tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(CELL)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "tuner.ipynb")
    with running_lab(tmp_path) as address, sync_playwright() as playwright:
        page = open_and_run(playwright, chromium, address("tuner.ipynb"))
        output = page.locator(".jp-OutputArea-output")
        count, picture = output.locator("b").first, output.locator("img")
        count.wait_for(timeout=90_000)
        upper_box, code = output.locator("input[type=number]").first, output.get_by_text("ts.Luhn")
        upper_box.fill("187")  # between two steps of the slider
        upper_box.press("Enter")
        expect(code).to_contain_text("high=187")
        before, source = count.inner_text(), picture.get_attribute("src")
        pixels = picture.screenshot()

        lower = output.locator(".noUi-handle").last
        lower.hover()
        page.mouse.down()
        page.mouse.move(0, lower.bounding_box()["y"], steps=30)
        expect(count).not_to_have_text(before)  # while the button is still down
        page.mouse.up()

        expect(output.locator("input[type=number]").last).to_have_value("1")
        expect(code).to_contain_text("LuhnTF(low=1, high=187)")
        expect(picture).to_have_count(1)
        expect(picture).not_to_have_attribute("src", source)
        assert picture.screenshot() != pixels
