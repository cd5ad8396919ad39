"""Correspondences in RDF other than SSSOM: plain triples, annotated axioms, or `Cell` nodes."""

import re
import warnings
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from mamba_py.alignment.confidence import parse_confidence
from mamba_py.alignment.content import AlignmentContent, Correspondence, Described
from mamba_py.alignment.prefixes import namespace
from mamba_py.alignment.relations import CONFIDENCE_FIELDS, read_relation
from mamba_py.alignment.sssom_table import is_full_iri
from mamba_py.alignment.triples import TYPE, PropertyValues, RdfTerm, Triples, first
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
    SSSOM,
)
from mamba_py.errors import FileError, MambaWarning

Statement: TypeAlias = tuple[str, ...]
"""The IRIs of a subject, a predicate and an object."""

_LOGMAP = "http://www.cs.ox.ac.uk/isg/projects/LogMap/mappings.owl"
# The Alignment format's namespace occurs with and without its final '#'.
_CELL_NAMESPACES = (ALIGN, ALIGN.removesuffix("#"), _LOGMAP + "#")
_ENTITY1, _ENTITY2, _RELATION, _ONTO1, _ONTO2 = (
    [start + name for start in _CELL_NAMESPACES]
    for name in ("entity1", "entity2", "relation", "onto1", "onto2")
)
_REIFIED = tuple(zip(ANNOTATED, (RDF + "subject", RDF + "predicate", RDF + "object"), strict=True))
_CONFIDENCE = re.compile(rf"(?:[#/]|alignment)(?:{'|'.join(CONFIDENCE_FIELDS)})$", re.IGNORECASE)

_MAPPING_PREDICATES = {*RELATIONS, CLOSE_MATCH, RELATED_MATCH, SKOS + "mappingRelation"}
_SUBSUMPTIONS = (RDFS + "subClassOf", RDFS + "subPropertyOf")
_DEFINING = {
    *_SUBSUMPTIONS,
    *(RDFS + name for name in ("domain", "range")),
    *(OWL + name for name in ("disjointWith", "inverseOf")),
    *(SKOS + name for name in ("broader", "narrower", "topConceptOf")),
}
_DESCRIBING = {TYPE, RDFS + "isDefinedBy", RDFS + "seeAlso", SKOS + "inScheme"}
_KINDS = {declaration: kind for kind, declaration in DECLARATIONS.items()}
_HEADERS = (
    OWL + "Ontology",
    SKOS + "ConceptScheme",
    SSSOM + "MappingSet",
    "http://rdfs.org/ns/void#Linkset",
    "http://rdfs.org/ns/void#Dataset",
    *(start + "Alignment" for start in _CELL_NAMESPACES),
)


def from_triples(triples: Triples, file: str) -> AlignmentContent:
    """An ontology is refused, or its own hierarchy would be read as an alignment."""
    header = _alignment_header(triples)
    noted = dict(_annotated(triples))
    if header is None and is_ontology(triples):
        cause = "not an alignment: this looks like an ontology, as it defines terms of its own"
        raise FileError(file, cause)
    cells = [_cell(statement, triples.nodes[name], file) for name, statement in noted.items()]
    if RdfTerm(_LOGMAP, is_iri=True) in triples.nodes:
        # LogMap repeats an equivalence under each of the two entities.
        cells = list(dict.fromkeys(cells))
    reified = set(noted.values())
    plain = [s for s in stated_mappings(triples, hierarchy=header is not None) if s not in reified]
    cells += [_cell(statement, {}, file) for statement in plain]
    if header is None and not cells:
        cause = "not an alignment: no <Alignment>, and no triple such as skos:exactMatch"
        raise FileError(file, cause)
    _warn_of_skipped(triples, noted, {*reified, *plain}, file)
    entities = {
        subject.text: Described("", _KINDS[value.text])
        for subject, predicate, value in triples
        if predicate == TYPE and value.text in _KINDS and subject.is_iri
    }
    source = first(header or {}, SSSOM + "subject_source", *_ONTO1).text
    target = first(header or {}, SSSOM + "object_source", *_ONTO2).text
    return AlignmentContent(tuple(cells), source, target, entities)


def stated_mappings(triples: Triples, *, hierarchy: bool = False) -> list[Statement]:
    """The triples that map two entities. With `hierarchy`, those within a namespace count too."""
    statements = (
        (subject.text, predicate, value.text)
        for subject, predicate, value in triples
        if predicate in _MAPPING_PREDICATES and subject.is_iri and _names_entity(value)
    )
    return [s for s in dict.fromkeys(statements) if hierarchy or not _is_hierarchy(s)]


def is_ontology(triples: Triples) -> bool:
    """Whether the file defines half as many terms as it maps, or more.

    An ontology may hold mappings, and a file of mappings may declare and label what it maps.
    """
    mappings = {*stated_mappings(triples), *(statement for _, statement in _annotated(triples))}
    mapped = {iri for statement in mappings for iri in statement[::2]}
    declared = {t.text for t in triples.instances(*_KINDS, RDFS + "Class") if t.is_iri}
    labelled = {name.text for name, node in triples.nodes.items() if RDFS + "label" in node}
    placed = {
        subject.text
        for subject, predicate, value in triples
        if predicate in _DEFINING
        and subject.is_iri
        and (subject.text, predicate, value.text) not in mappings
    }
    # An ontology names its own terms and only points at those of others.
    pointing = {subject for subject, _, value in mappings if value not in labelled}
    defined = placed | (declared - mapped) | (declared & labelled & pointing)
    return bool(defined) and 2 * len(defined) >= len({statement[0] for statement in mappings})


def _alignment_header(triples: Triples) -> PropertyValues | None:
    """The node by which a file calls itself an alignment."""
    for name in triples.instances(*_HEADERS):
        node = triples.nodes[name]
        is_alignment = any(type_.text.endswith("Alignment") for type_ in node[TYPE])
        if is_alignment or name.text == _LOGMAP or SSSOM + "mapping_tool" in node:
            return node
    return None


def _annotated(triples: Triples) -> Iterator[tuple[RdfTerm, Statement]]:
    """The nodes that each describe one correspondence, whether a triple states it too or not."""
    telling = {*_REIFIED[0], *_ENTITY1}
    for name, node in triples.nodes.items():
        if telling.isdisjoint(node):
            continue
        subject, predicate, value = (first(node, *parts) for parts in _REIFIED)
        if not predicate.text:
            subject, value = first(node, *_ENTITY1), first(node, *_ENTITY2)
        if _names_entity(subject) and _names_entity(value):
            statement = subject.text, predicate.text, value.text
            is_mapping = predicate.text in _MAPPING_PREDICATES and not _is_hierarchy(statement)
            if is_mapping or not predicate.text or any(map(_is_confidence, node)):
                yield name, statement


@lru_cache(maxsize=256)
def _is_confidence(predicate: str) -> bool:
    return _CONFIDENCE.search(predicate) is not None


def _names_entity(term: RdfTerm) -> bool:
    return term.is_iri or (term.is_literal and is_full_iri(term.text))


def _is_hierarchy(statement: Statement) -> bool:
    subject, predicate, value = statement
    if predicate not in _SUBSUMPTIONS:
        return False
    return value.startswith((OWL, RDFS)) or namespace(subject) == namespace(value)


def _cell(statement: Statement, notes: PropertyValues, file: str) -> Correspondence:
    one, predicate, other = statement
    noted_relation = first(notes, *_RELATION).text
    relation = read_relation(noted_relation or predicate or "=")
    if first(notes, *_ENTITY1).text and first(notes, *_ENTITY2).text:
        # LogMap's axiom may run the other way than its cell.
        one, other = first(notes, *_ENTITY1).text, first(notes, *_ENTITY2).text
    elif relation == ">" and predicate in _SUBSUMPTIONS:
        one, other = other, one
    text = first(notes, *filter(_is_confidence, notes)).text
    if (confidence := parse_confidence(text, file)) is None:
        raise FileError(file, f"the confidence {text[:40]!r} of {one[:200]!r} is not a number")
    return Correspondence(one, other, relation, confidence)


def _warn_of_skipped(
    triples: Triples, noted: dict[RdfTerm, Statement], read: set[Statement], file: str
) -> None:
    """Of statements that relate things in some other way: any of them may be meant as a mapping."""
    explained = {*noted, *triples.instances(*_HEADERS)}
    skipped = Counter(
        predicate
        for subject, predicate, value in triples
        if subject not in explained
        and predicate not in _DESCRIBING
        and (predicate in _MAPPING_PREDICATES or not value.is_literal)
        and (subject.text, predicate, value.text) not in read
    )
    if skipped:
        message = (
            f"{file}: skipped {skipped.total()} triples that are no correspondence between two "
            f"named entities, most with the predicate {skipped.most_common(1)[0][0][:200]!r}"
        )
        warnings.warn(message, MambaWarning, stacklevel=2)
