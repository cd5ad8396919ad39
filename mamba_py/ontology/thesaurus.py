"""The SKOS concepts of a graph, and which of them stands above which."""

from collections import defaultdict
from collections.abc import Container, Iterator

from mamba_py.ontology.graph import Graph, Term
from mamba_py.ontology.vocabulary import RDFS, SKOS

_ISO_25964 = "http://purl.org/iso25964/skos-thes#"


def find_concepts(graph: Graph) -> set[Term]:
    """What is typed as a concept, or is described and has a place in a thesaurus's hierarchy."""
    types = graph.descendants(RDFS + "subClassOf", SKOS + "Concept")
    found = graph.instances(*(type_ for type_ in types if isinstance(type_, str)))
    placed = graph.subjects(SKOS + "topConceptOf").union(*_direct_links(graph))
    placed.update(top for _, top in graph.pairs(SKOS + "hasTopConcept"))
    # An extract links to the rest of its thesaurus, whose concepts are not this file's.
    if untyped := placed - found:
        found |= untyped & graph.subjects(*graph.predicates())
    return found - graph.instances(
        SKOS + "ConceptScheme", SKOS + "Collection", SKOS + "OrderedCollection"
    )


def find_broader(graph: Graph, entities: Container[Term]) -> dict[Term, set[str]]:
    """For each entity, the entities directly above it."""

    def among_entities(links: Iterator[tuple[Term, Term]]) -> dict[Term, set[str]]:
        above: dict[Term, set[str]] = defaultdict(set)
        for lower, upper in links:
            if lower != upper and isinstance(upper, str) and upper in entities:
                above[lower].add(upper)
        return above

    # The transitive links usually list every ancestor, so they count only for want of others.
    indirect = _links(
        graph,
        [SKOS + "broaderTransitive", SKOS + "broadMatch"],
        [SKOS + "narrowerTransitive", SKOS + "narrowMatch"],
    )
    return {**among_entities(indirect), **among_entities(_direct_links(graph))}


def _direct_links(graph: Graph) -> Iterator[tuple[Term, Term]]:
    return _links(graph, _variants(graph, "broader"), _variants(graph, "narrower"))


def _variants(graph: Graph, name: str) -> list[str]:
    standard = [_ISO_25964 + name + kind for kind in ("Generic", "Partitive", "Instantial")]
    found = graph.descendants(RDFS + "subPropertyOf", SKOS + name, *standard)
    # A match leads into another thesaurus, whose concepts are not this file's.
    found -= {SKOS + "broadMatch", SKOS + "narrowMatch"}
    return [predicate for predicate in found if isinstance(predicate, str)]


def _links(graph: Graph, up: list[str], down: list[str]) -> Iterator[tuple[Term, Term]]:
    yield from graph.pairs(*up)
    yield from ((lower, upper) for upper, lower in graph.pairs(*down))
