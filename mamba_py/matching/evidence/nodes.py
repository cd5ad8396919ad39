"""Evidence from the places of two schemas' nodes, and from what the schemas declare of them."""

import numpy as np

from mamba_py.arrays import Ints
from mamba_py.matching.candidates.node_descriptions import NodeDescriptions
from mamba_py.matching.evidence.node_candidates import NodePairs
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.symbols.nodes import Nodes
from mamba_py.ontology.schemas.columns import DataType

PROVIDERS = Providers()

_CONVERTIBLE = (
    {DataType.INTEGER, DataType.NUMBER},
    {DataType.INTEGER, DataType.BOOLEAN},
    {DataType.NUMBER, DataType.BOOLEAN},
)


@PROVIDERS.across("nodePair(entity, entity)")
def node_pair(pairs: NodePairs) -> Columns:
    return pairs.both


@PROVIDERS.within("isTable(entity)")
def is_table(nodes: Nodes) -> Columns:
    return [np.flatnonzero(nodes.is_table)]


@PROVIDERS.within("isColumn(entity)")
def is_column(nodes: Nodes) -> Columns:
    return [np.array(sorted(nodes.columns), np.int64)]


@PROVIDERS.within("hasChildren(entity)")
def has_children(nodes: Nodes) -> Columns:
    return [np.flatnonzero(nodes.has_children)]


@PROVIDERS.within("follows(entity, entity)")
def follows(nodes: Nodes) -> Columns:
    return _links(nodes.previous)


@PROVIDERS.within("isKey(entity)")
def is_key(nodes: Nodes) -> Columns:
    return [np.flatnonzero(nodes.is_key)]


@PROVIDERS.within("foreignKey(entity, entity)")
def foreign_key(nodes: Nodes) -> Columns:
    return _links(nodes.references)


@PROVIDERS.across("descriptionsAgree(entity, entity, number)")
def descriptions_agree(pairs: NodePairs, descriptions: NodeDescriptions) -> Columns:
    return pairs.scored(lambda: descriptions.cosines(pairs.both))


@PROVIDERS.across("typesDiffer(entity, entity, number)")
def types_differ(nodes: Nodes, pairs: NodePairs) -> Columns:
    """Anything can be kept as text, so text against another type is only half a clash."""
    types = {at: x.declared_type for at, x in nodes.columns.items() if x.declared_type}

    def clash(one: int, other: int) -> float:
        both = {types.get(one), types.get(other)}
        if None in both or len(both) == 1 or both in _CONVERTIBLE:
            return 0
        return 0.5 if DataType.TEXT in both else 1

    return pairs.scored(lambda: np.array([*map(clash, *(x.tolist() for x in pairs.both))], float))


def _links(targets: Ints) -> Columns:
    return np.flatnonzero(targets >= 0), targets[targets >= 0]
