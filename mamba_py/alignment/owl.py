"""An alignment as OWL axioms, to be loaded beside its two ontologies."""

import math
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from mamba_py.alignment.identity import alignment_iri
from mamba_py.alignment.markup import XML_DECLARATION, escape
from mamba_py.alignment.model import Alignment, Correspondence, Described
from mamba_py.alignment.vocabulary import (
    ALIGN,
    OWL,
    RDF,
    RDFS,
    RELATIONS,
    SKOS,
    SKOS_MATCHES,
    SSSOM,
)
from mamba_py.errors import FileError, MambaWarning

_XSD = "http://www.w3.org/2001/XMLSchema#"
_PREFIXES = {"align": ALIGN, "owl": OWL, "rdf": RDF, "rdfs": RDFS, "skos": SKOS, "sssom": SSSOM}
_TYPE = RDF + "type"
_ANNOTATED = (OWL + "annotatedSource", OWL + "annotatedProperty", OWL + "annotatedTarget")
_CONFIDENCE = SSSOM + "confidence"
_RELATION = ALIGN + "relation"
_SOURCE = SSSOM + "subject_source"
_TARGET = SSSOM + "object_source"
_TOOL = SSSOM + "mapping_tool"

_DECLARATIONS = {
    "class": OWL + "Class",
    "object property": OWL + "ObjectProperty",
    "data property": OWL + "DatatypeProperty",
    "concept": SKOS + "Concept",
}
_KINDS = {declaration: kind for kind, declaration in _DECLARATIONS.items()}
_AXIOMS = {
    "class": (OWL + "equivalentClass", RDFS + "subClassOf"),
    "object property": (OWL + "equivalentProperty", RDFS + "subPropertyOf"),
    "data property": (OWL + "equivalentProperty", RDFS + "subPropertyOf"),
}
_SUBSUMPTIONS = (RDFS + "subClassOf", RDFS + "subPropertyOf")
_NOT_IN_NTRIPLES = re.compile('[\\s<>"{}|^`\\\\\x00-\x1f\x7f-\x9f]')
_MOST_TRIPLE_TERMS = 100


class _Literal(NamedTuple):
    text: str
    datatype: str = _XSD + "string"


# A subject, None for a blank node, and what is said of it. A plain string is an IRI.
_Description = tuple[str | None, list[tuple[str, str | _Literal]]]


def to_turtle(alignment: Alignment) -> bytes:
    """Turtle that is N-Triples too, since owlready2 reads only the latter."""
    lines = []
    for number, (iri, statements) in enumerate(_describe(alignment)):
        subject = f"_:axiom{number}" if iri is None else _term(iri)
        lines += [f"{subject} <{predicate}> {_term(value)} .\n" for predicate, value in statements]
    return "".join(lines).encode(errors="backslashreplace")


def to_rdfxml(alignment: Alignment) -> bytes:
    namespaces = "".join(f' xmlns:{prefix}="{iri}"' for prefix, iri in _PREFIXES.items())
    lines = [f"{XML_DECLARATION}<rdf:RDF{namespaces}>\n"]
    tags: dict[str, str] = {}
    for iri, statements in _describe(alignment):
        about = "" if iri is None else f' rdf:about="{escape(iri)}"'
        lines.append(f"  <rdf:Description{about}>\n")
        for predicate, value in statements:
            tag = tags.get(predicate) or tags.setdefault(predicate, _tag(predicate))
            if isinstance(value, str):
                lines.append(f'    <{tag} rdf:resource="{escape(value)}"/>\n')
            else:
                text = escape(value.text)
                lines.append(f'    <{tag} rdf:datatype="{value.datatype}">{text}</{tag}>\n')
        lines.append("  </rdf:Description>\n")
    return "".join((*lines, "</rdf:RDF>\n")).encode()


def from_turtle(text: str, file: str) -> Alignment:
    # pyoxigraph recurses on these, and a stack overflow there ends the process.
    if text.count("<<") > _MOST_TRIPLE_TERMS:
        raise FileError(file, "not an alignment: it is made of RDF triple terms")
    return _interpret(_parse(text.encode(), "Turtle", "ttl", file), file)


def from_rdfxml(content: bytes, file: str) -> Alignment:
    """`content` is well-formed XML in UTF-8, without a DOCTYPE."""
    return _interpret(_parse(content, "RDF/XML", "rdf", file), file)


def _describe(alignment: Alignment) -> Iterator[_Description]:
    # No owl:imports: a tool would try to download the two ontologies.
    header: list[tuple[str, str | _Literal]] = [(_TYPE, OWL + "Ontology")]
    header += [(_TOOL, _Literal("mamba-py"))]
    for predicate, iri in ((_SOURCE, alignment.source), (_TARGET, alignment.target)):
        if iri:
            header.append((predicate, _Literal(iri, _XSD + "anyURI")))
    yield alignment_iri(alignment), header
    for annotation in (_TOOL, _SOURCE, _TARGET, _CONFIDENCE, _RELATION):
        yield annotation, [(_TYPE, OWL + "AnnotationProperty")]
    kinds = _kinds(alignment)
    for iri, kind in kinds.items():
        yield iri, [(_TYPE, _DECLARATIONS[kind])]
    for cell in alignment:
        axiom = subject, predicate, value = _axiom(cell, kinds)
        yield subject, [(predicate, value)]
        notes = [(_CONFIDENCE, _Literal(str(float(cell.confidence)), _XSD + "double"))]
        if cell.relation != RELATIONS.get(predicate):
            notes.append((_RELATION, _Literal(cell.relation)))
        yield None, [(_TYPE, OWL + "Axiom"), *zip(_ANNOTATED, axiom, strict=True), *notes]


def _kinds(alignment: Alignment) -> dict[str, str]:
    """An entity of unknown kind takes that of its partner."""
    known = {iri: kind for iri, (_, kind) in alignment.entities.items() if kind in _DECLARATIONS}
    kinds: dict[str, str] = {}
    for first, second, *_ in alignment:
        for iri, partner in ((first, second), (second, first)):
            kinds[iri] = kinds.get(iri) or known.get(iri) or known.get(partner, "")
    if unknown := sum(not kind for kind in kinds.values()):
        message = f"the kind of {unknown} entities is not known; they are written as OWL classes"
        warnings.warn(message, MambaWarning, stacklevel=2)
    return {iri: kind or "class" for iri, kind in kinds.items()}


def _axiom(cell: Correspondence, kinds: Mapping[str, str]) -> tuple[str, str, str]:
    first, second, relation, _ = cell
    kind = kinds[first]
    # OWL has no axiom between entities of two kinds.
    if kind != kinds[second] or kind not in _AXIOMS or relation not in SKOS_MATCHES:
        return first, SKOS_MATCHES.get(relation, SKOS + "mappingRelation"), second
    equivalence, subsumption = _AXIOMS[kind]
    if relation == ">":
        return second, subsumption, first
    return first, equivalence if relation == "=" else subsumption, second


def _term(value: str | _Literal) -> str:
    if isinstance(value, str):
        return f"<{_NOT_IN_NTRIPLES.sub(_code_point, value)}>"
    return f'"{_NOT_IN_NTRIPLES.sub(_code_point, value.text)}"^^<{value.datatype}>'


def _code_point(found: re.Match[str]) -> str:
    return f"\\u{ord(found[0]):04X}"


def _tag(predicate: str) -> str:
    prefix, iri = next(item for item in _PREFIXES.items() if predicate.startswith(item[1]))
    return f"{prefix}:{predicate.removeprefix(iri)}"


class _Statement(NamedTuple):
    subject: str
    predicate: str
    value: str
    between_iris: bool


def _parse(content: bytes, syntax: str, extension: str, file: str) -> Iterator[_Statement]:
    from pyoxigraph import NamedNode, RdfFormat, parse

    try:
        for quad in parse(content, RdfFormat.from_extension(extension), lenient=True):
            subject, value = quad.subject, quad.object
            yield _Statement(
                getattr(subject, "value", ""),
                quad.predicate.value,
                getattr(value, "value", ""),
                isinstance(subject, NamedNode) and isinstance(value, NamedNode),
            )
    except SyntaxError as error:
        detail = re.sub(r"^Parser error (?:at|between) [^:]*: ", "", error.msg)
        cause = f"not valid {syntax}: {detail[:120]!r}"
        raise FileError(file, cause, error.lineno, error.offset) from error


def _interpret(statements: Iterable[_Statement], file: str) -> Alignment:
    nodes: dict[str, dict[str, str]] = {}
    axioms: dict[tuple[str, ...], None] = {}
    entities = {}
    for subject, predicate, value, between_iris in statements:
        if between_iris and (predicate in RELATIONS or predicate == SKOS + "mappingRelation"):
            axioms[subject, predicate, value] = None
        elif predicate != _TYPE:
            nodes.setdefault(subject, {})[predicate] = value
        elif value in _KINDS:
            entities[subject] = Described("", _KINDS[value])
    # Otherwise an ontology given by mistake would be read as an alignment of its own hierarchy.
    if not any(_TOOL in node or _CONFIDENCE in node for node in nodes.values()):
        raise FileError(file, "not an alignment: no <Alignment>, and no axiom with a confidence")
    noted = [
        (axiom, node)
        for node in nodes.values()
        if (axiom := tuple(node.get(part, "") for part in _ANNOTATED)) in axioms
    ]
    for axiom, _ in noted:
        axioms.pop(axiom, None)
    # What is left was added in an editor.
    noted += [(axiom, {}) for axiom in axioms]
    header = next((node for node in nodes.values() if _SOURCE in node or _TARGET in node), {})
    cells = tuple(_cell(axiom, notes, file) for axiom, notes in noted)
    return Alignment(cells, header.get(_SOURCE, ""), header.get(_TARGET, ""), entities)


def _cell(axiom: tuple[str, ...], notes: Mapping[str, str], file: str) -> Correspondence:
    first, predicate, second = axiom
    relation = notes.get(_RELATION) or RELATIONS.get(predicate, "?")
    if relation == ">" and predicate in _SUBSUMPTIONS:
        first, second = second, first
    text = notes.get(_CONFIDENCE, "1")
    try:
        confidence = float(text)
    except ValueError:
        confidence = math.nan
    if not math.isfinite(confidence):
        raise FileError(file, f"the confidence {text[:40]!r} of {first[:200]!r} is not a number")
    return Correspondence(first, second, relation, confidence)
