"""An alignment as OWL axioms, to be loaded beside its two ontologies."""

import re
import warnings
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from mamba_py.alignment.content import AlignmentContent, Correspondence
from mamba_py.alignment.identity import alignment_iri
from mamba_py.alignment.markup import XML_DECLARATION, escape
from mamba_py.alignment.vocabulary import (
    ALIGN,
    ANNOTATED,
    CLOSE_MATCH,
    DECLARATIONS,
    OWL,
    RDF,
    RDFS,
    RELATED_MATCH,
    RELATIONS,
    SKOS,
    SKOS_MATCHES,
    SSSOM,
)
from mamba_py.errors import MambaWarning

_XSD = "http://www.w3.org/2001/XMLSchema#"
_PREFIXES = {"align": ALIGN, "owl": OWL, "rdf": RDF, "rdfs": RDFS, "skos": SKOS, "sssom": SSSOM}
_TYPE = RDF + "type"
_CONFIDENCE = SSSOM + "confidence"
_RELATION = ALIGN + "relation"
_SOURCE = SSSOM + "subject_source"
_TARGET = SSSOM + "object_source"
_TOOL = SSSOM + "mapping_tool"

_CLASS_AXIOMS = (OWL + "equivalentClass", RDFS + "subClassOf")
_PROPERTY_AXIOMS = (OWL + "equivalentProperty", RDFS + "subPropertyOf")
# OWL has no axiom between other kinds, not even between an object and a data property.
_AXIOMS = {
    frozenset({"class"}): _CLASS_AXIOMS,
    frozenset({"property"}): _PROPERTY_AXIOMS,
    frozenset({"object property"}): _PROPERTY_AXIOMS,
    frozenset({"object property", "property"}): _PROPERTY_AXIOMS,
    frozenset({"data property"}): _PROPERTY_AXIOMS,
    frozenset({"data property", "property"}): _PROPERTY_AXIOMS,
}
_SKOS_PREDICATES = SKOS_MATCHES | {CLOSE_MATCH: CLOSE_MATCH, RELATED_MATCH: RELATED_MATCH}
_NOT_IN_NTRIPLES = re.compile('[\\s<>"{}|^`\\\\\x00-\x1f\x7f-\x9f]')


class _Literal(NamedTuple):
    text: str
    datatype: str = _XSD + "string"


# A subject, None for a blank node, and what is said of it. A plain string is an IRI.
_Description = tuple[str | None, list[tuple[str, str | _Literal]]]


def to_turtle(alignment: AlignmentContent) -> bytes:
    """Turtle that is N-Triples too, since owlready2 reads only the latter."""
    lines = []
    for number, (iri, statements) in enumerate(_describe(alignment)):
        subject = f"_:axiom{number}" if iri is None else _term(iri)
        lines += [f"{subject} <{predicate}> {_term(value)} .\n" for predicate, value in statements]
    return "".join(lines).encode(errors="backslashreplace")


def to_rdfxml(alignment: AlignmentContent) -> bytes:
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


def _describe(alignment: AlignmentContent) -> Iterator[_Description]:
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
        yield iri, [(_TYPE, DECLARATIONS[kind])]
    for cell in alignment:
        axiom = subject, predicate, value = _axiom(cell, kinds)
        yield subject, [(predicate, value)]
        notes = [(_CONFIDENCE, _Literal(str(float(cell.confidence)), _XSD + "double"))]
        if cell.relation != RELATIONS.get(predicate, predicate):
            notes.append((_RELATION, _Literal(cell.relation)))
        yield None, [(_TYPE, OWL + "Axiom"), *zip(ANNOTATED, axiom, strict=True), *notes]


def _kinds(alignment: AlignmentContent) -> dict[str, str]:
    """An entity of unknown kind takes that of its partner."""
    known = {iri: kind for iri, (_, kind) in alignment.entities.items() if kind in DECLARATIONS}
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
    axioms = _AXIOMS.get(frozenset({kinds[first], kinds[second]}))
    # An axiom between an IRI and itself would say nothing, and editors drop it on saving.
    if axioms is None or first == second or relation not in SKOS_MATCHES:
        return first, _SKOS_PREDICATES.get(relation, SKOS + "mappingRelation"), second
    equivalence, subsumption = axioms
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
