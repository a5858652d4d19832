"""A topic tree as a SKOS concept scheme, in Turtle."""

import hashlib
import json
import uuid

from termsieve.taxonomy.tree import Topic


def turtle(tree: Topic) -> str:
    """Each topic is a concept. Its number is its notation, and typical titles are its examples."""
    # The scheme's name follows from its content, so two taxonomies never share a concept by chance.
    digest = hashlib.sha256(f"{tree!r}{tree.to_frame().to_csv()}".encode()).hexdigest()
    scheme = uuid.uuid5(uuid.NAMESPACE_OID, digest).urn
    tag = f"@{tree.languages[0]}" if len(tree.languages) == 1 else ""
    tops = tree.branches or (tree,)

    def concepts(topics: tuple[Topic, ...]) -> list[str]:
        return [f":topic-{topic.number}" for topic in topics]

    blocks = [
        "# A taxonomy written by termsieve\n"
        "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n"
        f"@prefix : <{scheme}#> .",
        _statements(
            ":scheme a skos:ConceptScheme",
            prefLabel=[_text(tree.name)],
            hasTopConcept=concepts(tops),
            changeNote=[_text(edit) for edit in tree.edits],
        ),
    ]
    for topic in (inner for top in tops for inner in top.walk()):
        parent = topic.number.rpartition(".")[0]
        blocks.append(
            _statements(
                f":topic-{topic.number} a skos:Concept",
                inScheme=[":scheme"],
                prefLabel=[_text(topic.name) + tag],
                hiddenLabel=[_text(term) + tag for term in topic.terms if term != topic.name],
                notation=[_text(topic.number)],
                topConceptOf=[":scheme"] * (topic in tops),
                broader=[f":topic-{parent}"] * (topic not in tops),
                narrower=concepts(topic.branches),
                note=[_text(f"Documents: {len(topic.documents)}")],
                example=[_text(title) for title in topic.typical(3)],
            )
        )
    return "\n\n".join(blocks) + "\n"


def _statements(subject: str, **properties: list[str]) -> str:
    lines = (f"skos:{name} {', '.join(values)}" for name, values in properties.items() if values)
    return " ;\n    ".join([subject, *lines]) + " ."


def _text(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)  # JSON's escapes are all Turtle's too
