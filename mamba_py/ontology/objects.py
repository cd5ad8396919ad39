"""Inputs that are objects of other libraries. Only who has one needs its library."""

import io
import json
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Protocol, TypeAlias

from pyoxigraph import RdfFormat

from mamba_py.errors import FileError
from mamba_py.ontology.graph import Graph
from mamba_py.ontology.guards import read_triples
from mamba_py.printable import brief

_NOT_IN_IRI = re.compile(r'[\x00-\x20<>"{}|^`\\]')


class RdflibGraph(Protocol):
    def triples(self, triple: Any, /) -> Iterable[Any]: ...


class OwlreadyOntology(Protocol):
    def indirectly_imported_ontologies(self) -> Iterable[Any]: ...


class Frame(Protocol):
    @property
    def columns(self) -> Any: ...
    @property
    def dtypes(self) -> Any: ...


Frames: TypeAlias = Frame | Mapping[Any, Frame]


def is_instance(value: object, library: str, name: str) -> bool:
    """Whoever holds an object of a library has imported it."""
    return library in sys.modules and isinstance(value, getattr(sys.modules[library], name))


def is_frames(source: object) -> bool:
    """Whether it is a frame, or a mapping from the names of tables to frames."""
    frames = list(source.values()) if isinstance(source, Mapping) else [source]
    return bool(frames) and all(
        is_instance(frame, "pandas", "DataFrame") or is_instance(frame, "polars", "DataFrame")
        for frame in frames
    )


def from_rdflib(graph: Any, name: str) -> Graph:
    """rdflib's own writer refuses IRIs that its parsers accept, such as those with a space."""
    import rdflib

    blanks: dict[Any, int] = {}

    def spell(term: Any) -> str:
        if isinstance(term, rdflib.URIRef):
            return "<" + _NOT_IN_IRI.sub(lambda found: f"\\u{ord(found[0]):04X}", term) + ">"
        if not isinstance(term, rdflib.Literal):
            return f"_:b{blanks.setdefault(term, len(blanks))}"
        text = json.dumps(str(term), ensure_ascii=False)
        if term.language:
            return f"{text}@{term.language}"
        return f"{text}^^{spell(term.datatype)}" if term.datatype else text

    statements = graph.quads() if isinstance(graph, rdflib.ConjunctiveGraph) else graph
    lines = (" ".join(map(spell, statement[:3])) + " .\n" for statement in statements)
    parsed = _parse("".join(lines).encode(errors="replace"), name)
    parsed.prefixes.update({prefix: str(iri) for prefix, iri in graph.namespaces()})
    return parsed


def from_owlready(ontology: Any, name: str) -> Iterator[Graph]:
    """The ontology, then each import that owlready2 has loaded."""
    for part in dict.fromkeys([ontology, *ontology.indirectly_imported_ontologies()]):
        saved = io.BytesIO()
        part.save(saved, format="ntriples")
        yield _parse(saved.getvalue(), name)


def _parse(text: bytes, name: str) -> Graph:
    try:
        return Graph(read_triples(text, RdfFormat.N_TRIPLES, "urn:mamba-py:object"))
    except SyntaxError as error:
        raise FileError(name, f"not valid RDF: {brief(error.msg)}") from error
