"""Evidence from the places of two schemas' nodes, and from what the schemas declare of them."""

from collections.abc import Callable

import numpy as np

from mamba_py.arrays import Floats, Ints, greatest, mark, ranks_within
from mamba_py.matching.candidates.node_descriptions import NodeDescriptions
from mamba_py.matching.candidates.pairs import CandidatePairs
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.symbols.decided import EntityDecisions
from mamba_py.matching.symbols.nodes import Nodes
from mamba_py.ontology.schemas.columns import DataType

PROVIDERS = Providers()

_CONVERTIBLE = (
    {DataType.INTEGER, DataType.NUMBER},
    {DataType.INTEGER, DataType.BOOLEAN},
    {DataType.NUMBER, DataType.BOOLEAN},
)


class NodePairs:
    """The candidates, if both sides are schemas."""

    def __init__(self, nodes: Nodes, pairs: CandidatePairs, decisions: EntityDecisions) -> None:
        self.both = self.firsts, self.seconds = pairs.such(
            np.full(len(pairs.firsts), bool(nodes.by_constant))
        )
        self.have_equal_labels = pairs.similarities[: len(self.firsts)] == 1
        """Perhaps only when reworded, as `E-mail` and `email` are."""
        self._size, self._competes = len(nodes.parents), ~decisions.forbid(*self.both)

    def scored(self, scores: Callable[[], Floats]) -> Columns:
        """As evidence, those whose score is above 0. Between ontologies nothing is computed."""
        found = scores().round(3) if len(self.firsts) else np.zeros(0)
        return self.firsts[found > 0], self.seconds[found > 0], found[found > 0]

    def behind(self, scores: Floats) -> Floats:
        """How far each pair's score is below the best of either node, added up.

        A node whose own best choice is mutual is no temptation to any other node.
        """
        scores = scores * self._competes
        is_best = [scores == greatest(x, scores, self._size)[x] for x in self.both]
        is_mutual = is_best[0] & is_best[1]
        is_taken = mark(np.concatenate([x[is_mutual] for x in self.both]), self._size)
        lags = np.zeros(len(scores))
        for own, other in (self.both, self.both[::-1]):
            within_reach = scores * (is_mutual | ~is_taken[other])
            lags += (greatest(own, within_reach, self._size)[own] - scores).clip(0)
        return lags

    def leads(self, scores: Floats) -> Floats:
        """How far a node's best score is above its second best, for the node where it is less."""
        scores, leads = scores * self._competes, []
        for nodes in self.both:
            others = scores * (ranks_within(nodes, scores) > 0)
            best, second = (greatest(nodes, x, self._size) for x in (scores, others))
            leads.append((best - second)[nodes])
        return np.minimum(*leads)

    def best_of_each(self, scores: Floats) -> Floats:
        return greatest(np.concatenate(self.both), np.tile(scores, 2), self._size)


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
