"""The triples of the class expressions that OBO's flat files and OBO Graphs can state."""

from collections.abc import Sequence

from mamba_py.ontology.graph import BlankNode, Graph, Term
from mamba_py.ontology.vocabulary import OWL, RDFS

INTERSECTION = OWL + "intersectionOf"
UNION = OWL + "unionOf"
SOME = OWL + "someValuesFrom"
ONLY = OWL + "allValuesFrom"
_ON_PROPERTY = OWL + "onProperty"


def add_restriction(graph: Graph, relation: str, constructor: str, argument: Term) -> Term:
    node = BlankNode()
    graph.add(node, _ON_PROPERTY, relation)
    graph.add(node, constructor, argument)
    return node


def add_connective(graph: Graph, connective: str, members: Sequence[Term]) -> Term:
    node = BlankNode()
    graph.add(node, connective, graph.add_list(members))
    return node


def add_definition(
    graph: Graph, iri: str, connective: str, operands: Sequence[Term | None]
) -> None:
    """The class as an intersection or union. None stands for an operand that is unknown."""
    known = [operand for operand in operands if operand is not None]
    if len(known) == len(operands) > 1:
        graph.add(iri, OWL + "equivalentClass", add_connective(graph, connective, known))
        return
    # A part of a definition, as subsets leave behind, holds in one direction only.
    for operand in known:
        sub, sup = (operand, iri) if connective == UNION else (iri, operand)
        graph.add(sub, RDFS + "subClassOf", sup)
