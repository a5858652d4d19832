"""What each command does."""

import re
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from termsieve import plots
from termsieve.cli.output_folder import output_folder
from termsieve.corpus.corpus import read_corpus
from termsieve.exports.export import export, write_csv
from termsieve.papers import tables as papers
from termsieve.papers.collections import TITLES
from termsieve.papers.tables import SELECTORS
from termsieve.selection.ranking import TopTerms
from termsieve.taxonomy.tree import Topic, topic_tree
from termsieve.terms.generation import generate_terms
from termsieve.terms.recipes.recipe import as_recipe
from termsieve.terms.scoring import key_terms
from termsieve.terms.terms import Terms

Plot = Callable[..., Axes]


def run(
    source: Path,
    out: Path,
    recipe: str,
    terms: int | None,
    topics: int | None,
    weighting: str | None,
    language: str | None,
    **columns: Any,
) -> None:
    """From a user's files to a report, key terms, topics, vocabulary and matrix a language."""
    chosen = as_recipe(recipe, **{"weighting": weighting} if weighting else {})
    # A saved recipe is replayed as it is, even if it selects nothing.
    if terms is not None or recipe in ("default", "stems", "nogueira"):
        top = TopTerms("recommended", "auto" if terms is None else terms)
        chosen = chosen.replace(selections=[*chosen.selections, top])
    if language:
        chosen = chosen.replace(language=language)
    if out.resolve() == source.resolve():
        raise ValueError("--out must be another folder than the source.")
    corpus = read_corpus(source, language=chosen.language, **columns)
    lines, failures = [], []
    with output_folder(out, "run", [source, Path(recipe)]) as draft:
        write_csv(corpus.report, draft / "report.csv")
        languages = corpus.documents["language"]
        for code in languages.value_counts().index:
            # Unlike by_language, this keeps every input in the language's own report.
            part = corpus.drop(languages != code, "in another language")
            try:
                kept = generate_terms(part, chosen)
            except ValueError as error:  # one language's trouble does not lose the others
                failures.append(f"{code}: {error}")
                continue
            _write_results(kept, topic_tree(kept, topics), draft / code)
            page = out / code / "report.html"
            lines.append(f"{code}: {len(kept):,} terms, {len(part):,} documents -> {page}")
        if not lines:
            raise ValueError(" ".join(failures))
    print(
        corpus, "", *lines, *failures, f"What became of each file: {out / 'report.csv'}", sep="\n"
    )


def _write_results(kept: Terms, tree: Topic, folder: Path) -> None:
    export(kept, folder / "report.html", tree=tree)
    best = key_terms(kept.unselected())  # the selection may drop the field's own name
    best = best.assign(selected=best.index.isin(kept.names))
    write_csv(best.reset_index(), folder / "key_terms.csv")
    for name in ("topics.csv", "topics.ttl", "topics.json"):
        export(tree, folder / name)
    for name in ("vocabulary.csv", "vocabulary.json", "recipe.toml", "matrix.arff", "matrix.mtx"):
        export(kept, folder / name)
    _save(folder / "steps.png", [partial(plots.sizes, kept.steps["terms"])])
    _save(folder / "cutoffs.png", [partial(plots.selection, kept)])


def reproduce(collections: list[str], out: Path) -> None:
    """Tables 1-3 on the terminal and as CSV, with the curves and their cutoffs."""
    tell = partial(print, file=sys.stderr, flush=True)
    with output_folder(out, "reproduce") as draft:
        tables = papers.reproduce(*collections, tell=tell)
        print(tables)
        for number, table in enumerate((tables.table1, tables.table2, tables.table3), 1):
            write_csv(table.reset_index(), draft / f"table{number}.csv")
            for name in tables.terms:
                write_csv(
                    table.loc[[TITLES[name]]].reset_index(), draft / name / f"table{number}.csv"
                )
        for name, terms in tables.terms.items():
            for file, panels in _paper_plots(terms, tables.table3.loc[TITLES[name]]).items():
                _save(draft / name / f"{file}.png", panels, TITLES[name])
    print(f"\nThe tables and plots are in {out}.")


def _paper_plots(terms: Terms, accuracies: Any) -> dict[str, list[Plot]]:
    def luhn(method: str, frequency: Any) -> list[Plot]:
        bends = [partial(plots.bend, terms, which, frequency) for which in ("lower", "upper")]
        return [*bends, partial(plots.cutoffs, terms, SELECTORS[method])]

    def accuracy(classifier: str, ax: Axes) -> Axes:
        ax.set_title(classifier)
        return plots.accuracy(accuracies.loc[classifier], ax)

    subsets = {method: terms.select(selector) for method, selector in SELECTORS.items()}
    return {
        "bigrams": [partial(plots.bigrams, terms)],
        "luhn-tf": luhn("Luhn-TF", "tf"),
        "luhn-df": luhn("Luhn-DF", "df"),
        "salton": [partial(plots.cutoffs, terms, SELECTORS["Salton"])],
        "rankings": [partial(plots.cutoffs, terms, SELECTORS[method]) for method in ("TC", "TV")],
        "overlap": [partial(plots.overlap, subsets)],
        "accuracy": [partial(accuracy, classifier) for classifier in ("C4.5", "SVM")],
    }


def _save(path: Path, panels: list[Plot], title: str = "") -> None:
    figure = Figure((3 + 3.8 * len(panels), 4.2), dpi=110, layout="constrained")
    figure.suptitle(title)
    for plot, ax in zip(panels, figure.subplots(1, len(panels), squeeze=False)[0], strict=True):
        plot(ax=ax)
    figure.savefig(path)


def notebooks(out: Path) -> None:
    """Copy the notebooks, and beside them the sample files that they read."""
    package = Path(__file__).parents[1]
    root = package / "bundled" if (package / "bundled").exists() else package.parents[1]
    with output_folder(out, "notebooks") as draft:
        for name in ("sample", "records"):
            shutil.copytree(root / "data" / name, draft / name, copy_function=shutil.copyfile)
        for notebook in (root / "notebooks").glob("*.ipynb"):
            text = re.sub(r"\.\./data/(?=sample|records)", "", notebook.read_text("utf-8"))
            (draft / notebook.name).write_text(text, "utf-8")
    print(f"The notebooks are in {out}. Open them with: jupyter lab {out}")
