"""Where the first paper is heading: a tree of topics, which a specialist edits."""

from collections.abc import Hashable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from termsieve.arguments import OneOrMore, TwoOrMore, ZeroOrMore, bad_argument, checked
from termsieve.arrays import Integers
from termsieve.corpus.corpus import Corpus
from termsieve.messages import counted
from termsieve.saving import PathLike
from termsieve.selection.scores import best_first, document_frequency
from termsieve.taxonomy import tree_file
from termsieve.taxonomy.clustering import cluster, fingerprints, unit_weights
from termsieve.taxonomy.material import Material
from termsieve.taxonomy.naming import CANDIDATES, named, ranked_terms
from termsieve.taxonomy.nodes import Node, arrange, parent_of, rows_of
from termsieve.terms.columns.documents import Documents
from termsieve.terms.terms import Terms

NO_TERMS = "no terms"
MOST_BY_DEFAULT = 20


@checked
def topic_tree(terms: Terms, topics: OneOrMore | None = None) -> "Topic":
    """Group the documents of ``terms`` into ``topics`` leaves, with related ones under a parent.

    The default is half the square root of the number of documents, from 2 to 20. It uses no
    labels, and the same documents always give the same tree. There are fewer leaves if too few
    documents differ, and one more for any that hold none of the terms.

    >>> from termsieve import generate_terms
    >>> topic_tree(generate_terms(["soil", "soil", "soil", "turbine", "turbine"]), 2)
    all documents (5)
      1 soil (3)
      2 turbine (2)
    """
    rows = np.arange(terms.counts.shape[0])
    if topics is None:
        topics = int(np.clip(round(len(rows) ** 0.5 / 2), 2, MOST_BY_DEFAULT))
    with ThreadPoolExecutor(1) as pool:  # termhood and spellings take as long as the clusters
        gathering = pool.submit(Material.of, terms)
        members, material = cluster(terms.counts, topics), gathering.result()
    root = parent_of(arrange(material, rows, members))
    return Topic(material, named(material, root))


@dataclass(frozen=True, eq=False, repr=False)
class Topic:
    """A tree of topics, or one of its branches. `topic_tree` and `Topic.load` give the root.

    Where a method takes a topic, give its number as the tree shows it (``"2.1"``), its name, or
    the Topic. Each edit gives the root of a new tree, whose ``edits`` list what was done.
    """

    _material: Material
    _root: Node
    edits: tuple[str, ...] = ()
    _path: tuple[int, ...] = ()

    @cached_property
    def _node(self) -> Node:
        node = self._root
        for place in self._path:
            node = node.branches[place]
        return node

    @property
    def number(self) -> str:
        """Its place in the tree, such as "2.1". The root's is empty."""
        return ".".join(str(place + 1) for place in self._path)

    @property
    def terms(self) -> tuple[str, ...]:
        """Up to three key terms that are common in it and rare outside it."""
        return self._node.terms

    @property
    def name(self) -> str:
        """The name that you gave it, or else its terms."""
        unnamed = "other" if self._material.has_terms[self._node.rows].any() else NO_TERMS
        default = ", ".join(self.terms) or (unnamed if self._path else "all documents")
        return self._node.name or default

    @property
    def heading(self) -> str:
        """Its number, name and size."""
        return f"{self.number} {self.name} ({len(self._node.rows):,})".lstrip()

    @property
    def documents(self) -> pd.Index:
        """Its documents' ids, in the collection's order."""
        return self._material.ids[self._node.rows]

    @property
    def languages(self) -> tuple[str, ...]:
        """The languages of the tree's documents, the commonest first."""
        return self._material.vocabulary.languages

    @cached_property
    def branches(self) -> tuple["Topic", ...]:
        places = range(len(self._node.branches))
        return tuple(replace(self, _path=(*self._path, place)) for place in places)

    def walk(self) -> Iterator["Topic"]:
        """This topic and all under it, each before its branches."""
        yield self
        for branch in self.branches:
            yield from branch.walk()

    def leaves(self) -> Iterator["Topic"]:
        return (topic for topic in self.walk() if not topic.branches)

    def __contains__(self, topic: "Topic | str | int") -> bool:
        return bool(self._matching(topic))

    def __getitem__(self, topic: "Topic | str | int") -> "Topic":
        found = self._matching(topic)
        if len(found) != 1:
            given = topic.name if isinstance(topic, Topic) else topic
            raise ValueError(
                f"{'Several topics are' if found else 'No topic of this tree is'} {given!r}."
                " Print the tree, and give a number such as '2.1'."
            )
        return found[0]

    def __iter__(self) -> Iterator["Topic"]:
        return iter(self.branches)

    @checked
    def typical(self, k: ZeroOrMore = 5) -> pd.Series:
        """The titles or first words of the ``k`` documents nearest to its centre, by id."""
        material, rows = self._material, self._node.rows
        nearest = rows[best_first(material.weights[rows] @ material.centres([rows])[0])]
        titles = [material.captions[row] for row in nearest]
        return pd.Series(titles, material.ids[nearest], name="title").drop_duplicates().head(k)

    @checked
    def top_terms(self, k: ZeroOrMore = 10) -> pd.DataFrame:
        """Its ``k`` best terms, with their % of the documents ``inside`` it and ``outside``."""
        material, rows = self._material, self._node.rows
        best = list(ranked_terms(material, self._node, max(CANDIDATES, 2 * k)))[:k]
        inside = document_frequency(material.counts[rows])[best]
        outside = (material.df[best] - inside) / max(1, len(material.ids) - len(rows))
        spellings = pd.Index([material.spellings[column] for column in best], name="term")
        return 100 * pd.DataFrame({"inside": inside / len(rows), "outside": outside}, spellings)

    def rename(self, topic: "Topic | str", name: str) -> "Topic":
        """Give a ``topic`` a ``name`` of your own. It stays through later edits."""
        target, name = self[topic], _checked_name(name)
        root = self._root.changed(target._node, lambda node: replace(node, name=name))
        return Topic(self._material, root, (*self.edits, f"Renamed “{target.name}” to “{name}”."))

    def merge(self, *topics: "Topic | str | Iterable[Topic | str]", name: str = "") -> "Topic":
        """Make one leaf of all the documents of these ``topics``, in the place of the first.

        A branch alone becomes a leaf. The leaf takes ``name``, or else the first that you gave.
        """
        targets = self._several(topics)
        nodes = [target._node for target in targets]
        if len(nodes) == 1 and not nodes[0].branches:
            raise ValueError("Give two topics to merge, or a branch.")
        name = _checked_name(name) if name else next((n.name for n in nodes if n.name), "")
        merged = Node(rows_of(nodes), name=name, key=nodes[0].key)
        root = self._root.changed(nodes[0], lambda _: merged).without(nodes[1:])
        return self._edited(root, f"Merged {_listed(targets)}.")

    def group(self, *topics: "Topic | str | Iterable[Topic | str]", name: str) -> "Topic":
        """Put these ``topics`` under a new branch with this ``name``, in the place of the first."""
        targets, name = self._several(topics), _checked_name(name)
        first, *others = nodes = [target._node for target in targets]
        root = self._root.without(others).changed(first, lambda _: parent_of(nodes, name))
        return self._edited(root, f"Grouped {_listed(targets)} under “{name}”.")

    @checked
    def split(self, topic: "Topic | str", parts: TwoOrMore = 2) -> "Topic":
        """Divide a leaf, the ``topic``, into so many ``parts``, which become its branches."""
        target = self[topic]
        if target.branches:
            raise ValueError(f"“{target.name}” has branches. Split one of them, or merge it first.")
        rows = target._node.rows
        branches = arrange(self._material, rows, cluster(self._material.counts[rows], parts))
        if len(branches) < 2:
            raise ValueError(f"“{target.name}” cannot be split: its documents have the same terms.")
        root = self._root.changed(target._node, lambda node: node.over(branches))
        made = len(list(Topic(self._material, root)[target].leaves()))
        return self._edited(root, f"Split “{target.name}” into {made}.")

    def move(self, topic: "Topic | str", to: "Topic | str | None" = None) -> "Topic":
        """Put a ``topic`` under another, ``to``, or else at the top.

        If ``to`` is a leaf, the two become the branches of a new topic in its place.
        """
        [target], parent = self._several([topic]), self["" if to is None else to]
        if parent._is_within(target):
            raise ValueError(f"“{target.name}” cannot move under itself.")
        arrival = replace(target._node, key=object())

        def adopt(node: Node) -> Node:
            if node.branches:
                return node.over([*node.branches, arrival])
            return replace(parent_of([Node(node.rows), arrival], node.name), key=node.key)

        root = self._root.changed(parent._node, adopt).without([target._node])
        root = root.changed(arrival, lambda _: target._node)
        return self._edited(root, f"Moved “{target.name}” under “{parent.name}”.")

    def move_documents(self, ids: Hashable | Iterable[Hashable], to: "Topic | str") -> "Topic":
        """Put the documents with these ``ids`` in a leaf, ``to``. A topic left empty goes."""
        target, known = self[to], self._material.ids
        wanted = pd.Index(
            [ids] if isinstance(ids, str) or not isinstance(ids, Iterable) else [*ids]
        )
        if target.branches:
            raise ValueError(f"“{target.name}” has branches. Give one of its leaves.")
        for unknown in wanted[~wanted.isin(known)]:
            raise ValueError(f"No document of the tree has the id {unknown!r}.")
        rows = np.flatnonzero(known.isin(wanted))

        def moved(node: Node) -> Node:
            change = np.union1d if node is target._node else np.setdiff1d
            leaf = replace(node, rows=change(node.rows, rows))
            return node.over(map(moved, node.branches)) if node.branches else leaf

        count = counted(len(rows), "document")
        return self._edited(moved(self._root), f"Moved {count} to “{target.name}”.")

    def to_frame(self) -> pd.DataFrame:
        """By id, each document's ``title``, and its leaf's ``number``, ``topic`` and ``path``."""
        rows = self._node.rows
        frame = self._describe(self._leaf_of_row()[rows], self.documents)
        frame.insert(0, "title", [self._material.captions[row] for row in rows])
        return frame

    def place(self, documents: Documents) -> pd.DataFrame:
        """The leaf of each of the new ``documents``: its ``number``, ``topic`` and ``path``.

        That is the leaf with the nearest centre, whatever other documents come with it. One with
        just the terms of a document in the tree goes where that is. One with no term has no leaf.
        """
        material, leaves = self._material, list(self.leaves())
        counts, rows = material.vocabulary.count(documents), self._node.rows
        centres = material.centres([leaf._node.rows for leaf in leaves])
        cosines = unit_weights(counts, material.counts) @ centres.T
        nearest = np.where(cosines.max(axis=1) > 0, cosines.argmax(axis=1), -1)
        known, first = np.unique(fingerprints(material.counts)[rows], return_index=True)
        twin = pd.Index(known).get_indexer(fingerprints(counts))
        chosen = np.where(twin < 0, nearest, self._leaf_of_row()[rows[first[twin]]])
        table: Any = documents.documents if isinstance(documents, Corpus) else documents
        has_ids = isinstance(table, pd.DataFrame | pd.Series)
        return self._describe(chosen, table.index if has_ids else pd.RangeIndex(len(chosen)))

    @checked
    def save(self, path: PathLike) -> None:
        """Write the whole tree to ``path``, as JSON, with its terms and its documents' titles."""
        tree_file.write(self._material, self._root, self.edits, path)

    @classmethod
    @checked
    def load(cls, path: PathLike) -> "Topic":
        """Read the tree saved at ``path``. That runs no code."""
        return cls(*tree_file.read(path))

    @checked
    def is_of(self, terms: Terms) -> bool:
        """Whether the tree grew from just the documents and columns of these ``terms``."""
        own = self._material
        return (
            [*map(str, own.ids.tolist())] == [*map(str, terms.documents.index.tolist())]
            and own.vocabulary.names == terms.names.tolist()
            and not (own.counts != terms.counts).nnz
        )

    def __repr__(self) -> str:
        depth = len(self._path)
        return "\n".join("  " * (len(t._path) - depth) + t.heading for t in self.walk())

    def _repr_html_(self) -> str:
        inside = "".join(branch._repr_html_() for branch in self.branches)
        if not inside:
            terms = escape(" · ".join(self.top_terms().index))
            titles = "".join(f"<li>{escape(title)}</li>" for title in self.typical())
            inside = f"<div><i>{terms}</i></div><ul>{titles}</ul>"
        # The classes keep MathJax from reading a title with two dollar signs as a formula.
        return (
            f"<details class='tex2jax_ignore mathjax_ignore'{' open' * bool(self.branches)}>"
            f"<summary>{escape(self.heading)}</summary>"
            f"<div style='margin-left:2em'>{inside}</div></details>"
        )

    def _edited(self, root: Node, edit: str) -> "Topic":
        return Topic(self._material, named(self._material, root.tidied()), (*self.edits, edit))

    def _matching(self, topic: "Topic | str | int") -> list["Topic"]:
        if not isinstance(topic, Topic | str | Real):
            raise bad_argument("topic", "a topic, or its number or name", topic)
        everything = list(replace(self, _path=()).walk())
        if isinstance(topic, Topic):  # perhaps of the tree as it was before an edit
            return [each for each in everything if each._node.key is topic._node.key]
        numbered = [each for each in everything if each.number == str(topic)]
        return numbered or [each for each in everything if each.name == topic]

    def _is_within(self, other: "Topic") -> bool:
        return self._path[: len(other._path)] == other._path

    def _several(self, given: Iterable["Topic | str | Iterable[Topic | str]"]) -> list["Topic"]:
        """Topics that are not the root, and of which none holds another."""
        lists = (
            each if isinstance(each, Iterable) and not isinstance(each, Topic | str) else [each]
            for each in given
        )
        topics = [self[topic] for each in lists for topic in each]
        if not topics or not all(topic._path for topic in topics):
            raise ValueError("Give topics from under the root, by numbers such as '2.1'.")
        for topic in topics:
            if sum(map(topic._is_within, topics)) > 1:
                raise ValueError(f"“{topic.name}” is given twice, or with a topic that holds it.")
        return topics

    def _leaf_of_row(self) -> Integers:
        places = np.full(len(self._material.ids), -1)
        for place, leaf in enumerate(self.leaves()):
            places[leaf._node.rows] = place
        return places

    def _describe(self, places: Integers, ids: pd.Index) -> pd.DataFrame:
        """The leaves at these places. That of -1 is missing."""

        def path(leaf: Topic) -> str:
            depths = range(1, len(leaf._path) + 1)
            return " > ".join(replace(leaf, _path=leaf._path[:depth]).name for depth in depths)

        leaves = [(leaf.number, leaf.name, path(leaf)) for leaf in self.leaves()]
        table = pd.DataFrame(leaves, columns=["number", "topic", "path"])
        return table.reindex(places).set_axis(ids)


def _checked_name(name: str) -> str:
    if not isinstance(name, str) or not name.strip():
        raise bad_argument("name", "some text", name)
    return " ".join(name.split())


def _listed(topics: list[Topic]) -> str:
    return " and ".join(f"“{topic.name}”" for topic in topics)
