"""The tuner in real JupyterLab, since nbval moves no slider and presses no key."""

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

import termsieve as ts
from termsieve.terms.recipes.steps import Drop, Merge
from tests.widgets.lab import command, open_and_run, restart_kernel, running_lab, write_notebook

pytestmark = pytest.mark.slow

MARKUP = "<img src=x> $a$"
CELL = f"""
import termsieve as ts

texts = [" ".join(f"word{{n}} " * (200 // n) for n in range(1 + d, 150, 5)) for d in range(5)]
texts.append("{MARKUP} soil <i>y</i> end")
terms = ts.generate_terms(texts, language="en", bigrams=False, protect=["{MARKUP}"])
ts.tune(terms, file="choice.toml")
"""

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def lab(chromium, tmp_path_factory):
    """A function that runs a cell in a new notebook. It gives the page and the folder."""
    root = tmp_path_factory.mktemp("lab")
    with running_lab(root) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)

        def run(name, cell):
            for page in (page for context in browser.contexts for page in context.pages):
                page.close()
            (root / name).mkdir()
            write_notebook(root / name / "a.ipynb", cell)
            return open_and_run(browser, address(f"{name}/a.ipynb")), root / name

        yield run


def drag(page, handle, to):
    handle.hover()
    page.mouse.down()
    page.mouse.move(to, handle.bounding_box()["y"] + 5, steps=20)


def test_typing_dragging_and_pointing(lab):
    page, _ = lab("drag", CELL)
    code, count = page.locator(".ts-code"), page.locator(".ts-figures b").first
    upper = page.get_by_role("textbox", name="upper cutoff")
    upper.fill("187")  # between two steps of the slider
    upper.press("Enter")
    expect(code).to_contain_text("high=187")

    before = count.inner_text()
    drag(page, page.get_by_role("slider", name="lower cutoff"), 0)
    expect(count).not_to_have_text(before)  # while the button is still down
    page.mouse.up()
    expect(code).to_contain_text("LuhnTF(low=1, high=187)")
    for low in (2, 3):
        page.get_by_role("slider", name="lower cutoff").press("ArrowRight")
        expect(code).to_contain_text(f"low={low},")

    drag(page, page.locator("[data-cutoff=upper]"), 0)
    expect(page.locator(".ts-readout")).to_contain_text("occurrences 200: word1")
    page.mouse.up()
    expect(upper).to_have_value("200")

    page.get_by_role("searchbox", name="Filter the terms").fill(MARKUP)
    expect(page.locator(".ts-current .ts-term")).to_have_text(MARKUP)
    page.get_by_role("button", name="Keep").click()  # the first click counts
    expect(code).to_contain_text(f".keep(names=['{MARKUP}'])")
    expect(page.locator(".ts-details")).to_contain_text("soil <i>y</i> end")
    expect(page.locator(".jp-OutputArea :is(img, mjx-container)")).to_have_count(0)


def test_edits_from_the_table_come_back_after_a_restart(lab):
    page, folder = lab("restart", CELL)
    rows, code = page.locator(".ts-rows .ts-row"), page.locator(".ts-code")
    rows.nth(0).locator(".ts-term").click()
    page.keyboard.type("dd")  # which must not delete the cell
    page.keyboard.press("Shift+ArrowDown")
    page.keyboard.press("m")
    expect(rows.nth(2)).to_contain_text("merged by hand")
    expect(rows.nth(2).locator(".ts-tf")).to_have_text(str(200 // 3 + 200 // 4))
    steps = ts.Recipe.load(folder / "choice.toml").selections[1:]
    assert steps == (Merge((("word3", ("word3", "word4")),)), Drop(("word1", "word2")))

    words = "by hand, 2 dropped, 1 merged"
    expect(page.get_by_text("Chosen:")).to_contain_text(words)
    command(page, "docmanager:save")
    assert words in str(nbformat.read(folder / "a.ipynb", 4).cells[0].outputs)

    line = code.inner_text()
    restart_kernel(page)
    command(page, "notebook:clear-all-cell-outputs")
    expect(code).to_have_count(0)
    command(page, "notebook:run-all-cells")
    expect(code).to_have_text(line)
    page.get_by_text("Edits (3)").click()
    page.get_by_role("button", name="Undo: merge").click()
    expect(rows.nth(3).locator(".ts-term")).to_have_text("word4")
