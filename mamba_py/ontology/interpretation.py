"""Triples as an ontology: entities, what is said about them in words, and axioms."""

import warnings
from collections.abc import Iterable

from mamba_py.errors import MambaWarning
from mamba_py.ontology.annotations import Annotations
from mamba_py.ontology.graph import Graph
from mamba_py.ontology.model import Entity, Ontology
from mamba_py.ontology.signature import Signature
from mamba_py.ontology.statements import Statements
from mamba_py.ontology.thesaurus import find_broader
from mamba_py.ontology.vocabulary import OWL, SKOS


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
        warnings.warn(
            f"{file}: skipped the axioms that use a malformed, circular or too deeply nested "
            f"class expression ({len(statements.skipped)} found)",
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
    broader = find_broader(graph, kinds)
    entities = tuple(
        Entity(
            name,
            kinds[name],
            labels[name],
            definitions.get(name, ""),
            xrefs.get(name, ()),
            instances.get(name, ()),
            name in signature.concepts,
            tuple(sorted(broader[name])) if name in broader else (),
        )
        for name in sorted(kinds)
    )
    iri = ontology_iri(graph) if iri is None else iri
    return Ontology(iri, entities, statements.axioms, obsolete)


def ontology_iri(graph: Graph) -> str:
    """Empty if it has none. A file may also declare the ontologies that it refers to."""
    links = ("imports", "priorVersion", "backwardCompatibleWith", "incompatibleWith")
    others = {value for _, value in graph.pairs(*(OWL + link for link in links))}
    declared = [node for node in graph.instances(OWL + "Ontology") if isinstance(node, str)]
    schemes = [node for node in graph.instances(SKOS + "ConceptScheme") if isinstance(node, str)]
    if not declared and len(schemes) == 1:
        return schemes[0]
    return min(declared, key=lambda iri: (iri in others, iri), default="")
