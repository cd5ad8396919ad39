"""Triples as an ontology: entities, what is said about them in words, and axioms."""

import warnings
from collections.abc import Iterable

from mamba_py.credentials import without_credentials
from mamba_py.errors import MambaWarning
from mamba_py.ontology.annotations import Annotations
from mamba_py.ontology.graph import Graph, Term
from mamba_py.ontology.model import Entity, Kind, Ontology
from mamba_py.ontology.ownership import find_mentioned
from mamba_py.ontology.release import prefixes_of, retirements, version_of
from mamba_py.ontology.signature import Signature
from mamba_py.ontology.statements import Statements
from mamba_py.ontology.thesaurus import find_broader
from mamba_py.ontology.vocabulary import EQUIVALENCES, OWL, SKOS
from mamba_py.printable import brief


def ontology_from_graph(
    graph: Graph, file: str, label_properties: Iterable[str] = (), iri: str | None = None
) -> Ontology:
    """The ontology that the triples describe. Warnings name `file`.

    The values of `label_properties` are exact synonyms. Give `iri` for a graph that has been
    merged with its imports, and so declares several ontologies.
    """
    signature = Signature(graph)
    statements = Statements(graph, signature)
    if statements.skipped:
        place = min(graph.names_around(statements.skipped), default="")
        example = place and f", one in an axiom on {brief(without_credentials(place))}"
        warnings.warn(
            f"{file}: skipped the axioms that use a malformed, circular or too deeply nested "
            f"class expression ({len(statements.skipped)} found{example})",
            MambaWarning,
            stacklevel=2,
        )
    kinds = signature.kinds()
    obsolete = frozenset(filter(signature.deprecated().__contains__, kinds))
    for name in obsolete:
        del kinds[name]

    annotations = Annotations(graph, kinds)
    labels = annotations.labels(label_properties)
    definitions = annotations.definitions()
    xrefs = annotations.xrefs()
    instances = annotations.instances()
    mentioned = find_mentioned(graph, kinds)
    own = kinds.keys() - mentioned
    equivalents = annotations.mapped(EQUIVALENCES, own)
    unequals = annotations.mapped([f"{SKOS}{x}Match" for x in ("broad", "narrow", "related")], own)
    superseded = annotations.superseded()
    # Two terms that are equivalent to a third have a cross-reference in common.
    for name, others in equivalents.items():
        xrefs[name] = tuple(sorted({*xrefs.get(name, ()), *others}))
    broader = find_broader(graph, own)
    domains, ranges = (_usual(graph, signature, end) for end in ("domain", "range"))
    terms = [
        Entity(
            name,
            kinds[name],
            labels[name],
            definitions.get(name, ""),
            xrefs.get(name, ()),
            instances.get(name, ()),
            name in signature.concepts,
            tuple(sorted(broader[name])) if name in broader else (),
            equivalents.get(name, ()),
            domains.get(name, ()),
            ranges.get(name, ()),
            name in signature.plain_properties and kinds[name] is not Kind.CLASS,
            unequals.get(name, ()),
            name in superseded,
        )
        for name in sorted(kinds)
    ]
    iri = ontology_iri(graph) if iri is None else iri
    return Ontology(
        iri,
        tuple(term for term in terms if term.iri not in mentioned),
        statements.axioms,
        obsolete,
        tuple(term for term in terms if term.iri in mentioned),
        retirements(graph, own, obsolete),
        version_of(graph, iri),
        prefixes_of(graph),
        annotations.label_fields(label_properties),
    )


def _usual(graph: Graph, signature: Signature, end: str) -> dict[Term, tuple[str, ...]]:
    """For each property, the classes that its domain or its range is said to include."""
    predicates = signature.includes(end)
    return {
        property_: tuple(
            sorted(
                value
                for value in set(graph.objects(property_, *predicates)) - signature.schema_datatypes
                if isinstance(value, str) and not signature.is_data_range(value)
            )
        )
        for property_ in graph.subjects(*predicates)
    }


def ontology_iri(graph: Graph) -> str:
    """Empty if it has none. A file may also declare the ontologies that it refers to."""
    links = ("imports", "priorVersion", "backwardCompatibleWith", "incompatibleWith")
    others = {value for _, value in graph.pairs(*(OWL + link for link in links))}
    declared = [node for node in graph.instances(OWL + "Ontology") if isinstance(node, str)]
    schemes = [node for node in graph.instances(SKOS + "ConceptScheme") if isinstance(node, str)]
    if not declared and len(schemes) == 1:
        return schemes[0]
    return min(declared, key=lambda iri: (iri in others, iri), default="")
