"""One self-contained page, for a colleague who has no Jupyter."""

import base64
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from html import escape
from importlib.resources import files
from typing import Any

import pandas as pd

from termsieve import plots
from termsieve.exports.methods import language_name, listed, methods
from termsieve.messages import counted
from termsieve.plots.pictures import as_svg
from termsieve.taxonomy.differences import keyness
from termsieve.taxonomy.tree import Topic, topic_tree
from termsieve.terms.recipes.steps import Drop, Keep, Merge
from termsieve.terms.scoring import key_terms
from termsieve.terms.terms import Terms

KEY_TERMS = 100
MOST_GROUPS = 25
MOST_LISTED = 200
# The page runs no script and fetches nothing, whatever the documents hold.
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


class Html(str):
    """Markup. Any other string is text, which `tag` escapes."""


def tag(name: str, *children: object, **attributes: str) -> Html:
    """An element. The attribute ``class`` is written ``class_``."""
    stated = "".join(f' {key.rstrip("_")}="{escape(value)}"' for key, value in attributes.items())
    inside = "".join(c if isinstance(c, Html) else escape(str(c)) for c in children)
    return Html(f"<{name}{stated}>" + (f"{inside}</{name}>" if name != "img" else ""))


def report(terms: Terms, tree: Topic | None = None) -> str:
    if not isinstance(tree, Topic | None):
        raise TypeError(f"tree must be a Topic, such as editor.tree, not a {type(tree).__name__}.")
    tree = tree or topic_tree(terms)
    has_groups = terms.labels is not None and 2 <= terms.labels.nunique() <= MOST_GROUPS
    edits = [*_edits(terms), *tree.edits]
    sections = {
        "Documents": [*_documents(terms)],
        "Key terms": [*_key_terms(terms)],
        "Topics": [*_topics(terms, tree)],
        "Groups": [*_groups(terms)] if has_groups else [],
        "Steps": [*_steps(terms)],
        "Hand edits": [_list(edits) if edits else tag("p", "None.")],
        "Methods": [*_methods(*methods(terms, tree, compares_groups=has_groups))],
    }
    shown = {name: name.lower().replace(" ", "-") for name, parts in sections.items() if parts}
    title = f"Terms and topics of {counted(len(terms.documents), 'document')}"
    body = [
        tag("h1", title),
        tag("nav", *(tag("a", name, href=f"#{id}") for name, id in shown.items())),
        *(tag("section", tag("h2", name), *sections[name], id=id) for name, id in shown.items()),
    ]
    style = files("termsieve.exports").joinpath("report.css").read_text("utf-8")
    return (
        '<!doctype html>\n<html lang="en" data-generator="termsieve">\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"{tag('title', title)}\n<style>\n{style}</style>\n" + "\n".join(body) + "\n</html>\n"
    )


def _documents(terms: Terms) -> Iterator[Html]:
    sizes = terms.documents["language"].value_counts()
    parts = (
        f"{counted(size, 'document')} in {language_name(code)}" for code, size in sizes.items()
    )
    yield tag("p", f"The analysis covers {listed(parts)}.")
    if terms.labels is not None:
        labels = terms.labels.astype("str").fillna("(none)").value_counts()
        some = [f"{label} ({size:,})" for label, size in labels.head(MOST_GROUPS).items()]
        yield tag("p", f"Labels: {', '.join(some)}{', …' * (len(labels) > MOST_GROUPS)}")
    if terms.report is None:
        return
    remarks = terms.report[terms.report["reason"] != ""]
    left_out = (terms.report["outcome"] != "kept").sum()
    yield tag("p", f"Files or records read: {len(terms.report):,}. Left out: {left_out:,}.")
    # A reason's first part is its kind, but the user's own words follow "dropped".
    kinds = remarks["reason"].str.replace(r"(?s)^(dropped:.*|[^:]*).*", r"\1", regex=True)
    for (outcome, kind), rows in remarks.groupby([remarks["outcome"], kinds]):
        lines = [f"{row.source}{row.reason.removeprefix(kind)}" for row in rows.itertuples()]
        summary = tag("summary", f"{outcome.capitalize()}, {kind} ({len(rows):,})")
        yield tag("details", summary, _list(lines, MOST_LISTED))


def _key_terms(terms: Terms) -> Iterator[Html]:
    best = key_terms(terms, KEY_TERMS)
    yield _note("The field's own vocabulary, best first, with the number of documents that use it.")
    items = (tag("li", row.spelling, " ", tag("small", f"{row.df:,}")) for row in best.itertuples())
    # A field's own name is in every document, so a selection for a matrix tends to drop it.
    before = key_terms(terms.unselected(), KEY_TERMS // 5)
    if missed := before["spelling"][~before.index.isin(terms.names)].tolist():
        yield tag("p", "Key to the field, but not selected: ", tag("b", ", ".join(missed)), ".")
    yield tag("ol", *items, class_="columns")
    years = pd.to_numeric(terms.documents.get("year", pd.Series()), errors="coerce")
    if years.nunique() > 2:
        yield _note("The first of them, by the year of the documents.")
        plot = partial(plots.shares, terms, best.index[:4], years.tolist())
        yield _picture(plot, "The first key terms' share of the documents, by year", 3.8)


def _topics(terms: Terms, tree: Topic) -> Iterator[Html]:
    def shown(topic: Topic) -> Html:
        bar = tag("span", class_="bar", style=f"width:{16 * len(topic.documents) / total:.2f}em")
        inside = [shown(branch) for branch in topic.branches] or [*_leaf(topic)]
        return tag("details", tag("summary", topic.heading, bar), *inside, class_="topic", open="")

    total = len(tree.documents)
    other = " The tree grew from another selection of documents or terms."
    yield _note("Each topic, with its number of documents." + other * (not tree.is_of(terms)))
    height = 0.3 + 0.24 * len([*tree.walk()])
    yield _picture(partial(plots.topics, tree, 0), "An outline of the topics below", height)
    yield _note(
        "In detail: the terms that are common in a topic and rare elsewhere, and its most typical"
        " documents."
    )
    yield from map(shown, tree.branches or [tree])


def _leaf(topic: Topic) -> Iterator[Html]:
    yield _note(" · ".join(topic.top_terms().index))
    typical = [
        tag("span", title, " ", tag("small", f"[{id}]") if isinstance(id, str) else "")
        for id, title in topic.typical(25).items()
    ]
    yield _list(typical[:3])
    if typical[3:]:
        yield tag("details", tag("summary", "more", class_="note"), _list(typical[3:]))


def _groups(terms: Terms) -> Iterator[Html]:
    table = keyness(terms, "label", 5)
    yield _note("The terms that set each label's documents apart from all the others.")
    height = 1.2 + 0.2 * (len(table) + 1.5 * table.index.get_level_values(0).nunique())
    yield _picture(partial(plots.keyness, table), "The terms of each label, by G²", height)


def _steps(terms: Terms) -> Iterator[Html]:
    steps = terms.steps.rename(columns={"unigrams": "words", "bigrams": "phrases"})
    steps = steps.rename(columns={"words removed": "uses removed"})
    yield _note("How many different words and phrases were left after each step.")
    head = tag("tr", *(tag("th", name) for name in ["after", *steps.columns]))
    rows = (
        tag("tr", tag("td", step), *(tag("td", f"{n:,}" if n else "") for n in numbers))
        for step, *numbers in steps.itertuples()
    )
    yield tag("table", head, *rows)
    yield _picture(partial(plots.selection, terms), "The ranked terms, and those kept", 3.4)
    yield tag("details", tag("summary", "The recipe"), tag("pre", repr(terms.recipe)))


def _edits(terms: Terms) -> Iterator[str]:
    recipe = terms.recipe
    lists = [
        ("Own stop list", () if isinstance(recipe.stop_words, str) else recipe.stop_words),
        ("Stop words added", recipe.add_stop_words),
        ("Stop words taken off", recipe.remove_stop_words),
        ("Protected", recipe.protect),
        ("Set apart", recipe.separate),
    ]
    for step in recipe.selections:
        if isinstance(step, Keep):
            lists.append(("Kept", step.names))
        elif isinstance(step, Drop):
            lists += [("Dropped", step.names), ("Dropped all terms that hold", step.holding)]
        elif isinstance(step, Merge):
            lists += [(f"Merged as “{name}”", members) for name, members in step.groups]
    lists.append(("Matched no term", terms.unmatched))
    return (f"{what}: {', '.join(words)}." for what, words in lists if words)


def _methods(paragraph: str, sources: list[str]) -> Iterator[Html]:
    yield tag("p", paragraph)
    yield tag("small", _list(sources))


def _note(text: str) -> Html:
    return tag("p", text, class_="note")


def _list(items: Iterable[str], most: int | None = None) -> Html:
    lines = [*items]
    if most and len(lines) > most:
        lines[most:] = [f"and {len(lines) - most:,} more"]
    return tag("ul", *(tag("li", line) for line in lines))


def _picture(plot: Callable[..., Any], description: str, height: float) -> Html:
    data = base64.b64encode(as_svg(plot, 8.5, height)).decode()
    return tag("img", src=f"data:image/svg+xml;base64,{data}", alt=description)
