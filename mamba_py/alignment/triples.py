"""An RDF file as the properties of its nodes, in the file's order."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple, TypeAlias

from mamba_py.alignment.vocabulary import RDF
from mamba_py.errors import FileError

TYPE = RDF + "type"

# pyoxigraph recurses on each of these, and a stack overflow there ends the process.
_MOST_TRIPLE_TERMS = 100
_MOST_JSON_LEVELS = 32
_MOST_DEPENDENT_TERMS = 200


class RdfTerm(NamedTuple):
    """An IRI, a literal, or else a node without a name."""

    text: str
    is_iri: bool = False
    is_literal: bool = False


_ABSENT = RdfTerm("")

PropertyValues: TypeAlias = Mapping[str, Sequence[RdfTerm]]
"""The values of each predicate."""


@dataclass(frozen=True)
class Triples:
    nodes: Mapping[RdfTerm, PropertyValues]
    prefixes: Mapping[str, str]

    def __iter__(self) -> Iterator[tuple[RdfTerm, str, RdfTerm]]:
        for subject, node in self.nodes.items():
            for predicate, values in node.items():
                for value in values:
                    yield subject, predicate, value

    def instances(self, *types: str) -> list[RdfTerm]:
        return list(dict.fromkeys(subject for subject, name in self._typings if name in types))

    @cached_property
    def _typings(self) -> list[tuple[RdfTerm, str]]:
        nodes = self.nodes.items()
        return [(subject, value.text) for subject, node in nodes for value in node.get(TYPE, ())]


def first(node: PropertyValues, *predicates: str) -> RdfTerm:
    """The first value of any of the predicates, or a term with no text."""
    for predicate in predicates:
        if predicate in node:
            return node[predicate][0]
    return _ABSENT


def parse_turtle(text: str, file: str) -> Triples:
    """N-Triples is a part of Turtle, and Turtle of TriG."""
    if text.count("<<") > _MOST_TRIPLE_TERMS:
        raise FileError(file, "not an alignment: it is made of RDF triple terms")
    return _parse(text.encode(), "Turtle", "trig", file)


def parse_rdfxml(content: bytes, file: str) -> Triples:
    """`content` is well-formed XML in UTF-8, without a DOCTYPE."""
    return _parse(content, "RDF/XML", "rdf", file)


def parse_jsonld(document: object, file: str) -> Triples:
    """A context in another file is not loaded, and so is an error."""
    level = [document]
    for _ in range(_MOST_JSON_LEVELS):
        contexts = [node.get("@context") for node in level if isinstance(node, dict)]
        if any(_dependent_terms(context) > _MOST_DEPENDENT_TERMS for context in contexts):
            raise FileError(file, "its JSON-LD context is too intricate; save it as Turtle")
        level = [child for node in level for child in _children(node)]
    if level:
        raise FileError(file, "not an alignment: the JSON is nested too deeply")
    return _parse(json.dumps(document).encode(), "JSON-LD", "jsonld", file)


def _children(node: object) -> list[object]:
    if isinstance(node, dict):
        return list(node.values())
    return node if isinstance(node, list) else []


def _dependent_terms(context: object) -> int:
    """How many terms other terms are defined by, which bounds the longest chain of them."""
    terms: set[str] = set()
    used: set[str] = set()
    for part in context if isinstance(context, list) else [context]:
        for term, definition in part.items() if isinstance(part, dict) else ():
            terms.add(term)
            texts = [text for text in (definition, *_children(definition)) if isinstance(text, str)]
            used.update(texts, (text.partition(":")[0] for text in (term, *texts) if ":" in text))
    return len(terms & used)


def _parse(content: bytes, syntax: str, extension: str, file: str) -> Triples:
    from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, parse

    # Most terms recur, and sharing them saves both time and memory.
    @cache
    def term(node: object) -> RdfTerm:
        if isinstance(node, NamedNode):
            return RdfTerm(node.value, is_iri=True)
        if isinstance(node, Literal):
            return RdfTerm(node.value, is_literal=True)
        return RdfTerm(node.value if isinstance(node, BlankNode) else "")

    nodes: dict[RdfTerm, dict[str, list[RdfTerm]]] = {}
    try:
        parser = parse(content, RdfFormat.from_extension(extension), lenient=True)
        for quad in parser:
            node = nodes.setdefault(term(quad.subject), {})
            node.setdefault(quad.predicate.value, []).append(term(quad.object))
    except SyntaxError as error:
        detail = re.sub(r"^Parser error (?:at|between) [^:]*: ", "", error.msg)
        cause = f"not valid {syntax}: {detail[:120]!r}"
        # The other syntaxes were written out again, so their places are not the file's.
        place = (error.lineno, error.offset) if syntax == "Turtle" else ()
        raise FileError(file, cause, *place) from error
    return Triples(nodes, parser.prefixes)
