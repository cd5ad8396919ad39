"""Evidence from names and values together: among rivals, and for the two schemas as wholes."""

from functools import cached_property

import numpy as np

from mamba_py.arrays import Floats
from mamba_py.matching.candidates.node_descriptions import NodeDescriptions
from mamba_py.matching.evidence.node_names import NameScores
from mamba_py.matching.evidence.nodes import NodePairs
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.evidence.unreadable_names import Placeholders
from mamba_py.matching.evidence.values import CandidateValues
from mamba_py.matching.symbols.nodes import Nodes

PROVIDERS = Providers()

_PLACEHOLDER = 0.1
"""What a name such as `c1` counts for, which is just enough to break a tie."""


class _Closeness:
    def __init__(
        self,
        pairs: NodePairs,
        names: NameScores,
        placeholders: Placeholders,
        values: CandidateValues,
        descriptions: NodeDescriptions,
    ) -> None:
        self._names, self._values = names, values
        self._descriptions = descriptions.cosines(pairs.both)
        self._trust = np.where(np.isin(pairs.both, placeholders.nodes).any(axis=0), _PLACEHOLDER, 1)

    @cached_property
    def scores(self) -> Floats:
        values = self._values.overall + self._values.counts / 3
        return np.maximum(self._names.overall * self._trust, self._descriptions) + values


@PROVIDERS.across("nodeBehind(entity, entity, number)")
def node_behind(pairs: NodePairs, closeness: _Closeness) -> Columns:
    return pairs.scored(lambda: pairs.behind(closeness.scores))


@PROVIDERS.within("likeness(number)")
def likeness(nodes: Nodes, pairs: NodePairs, closeness: _Closeness) -> Columns:
    """Over the nodes of both schemas, how close the nearest partner is."""
    if not len(pairs.firsts):
        return [np.zeros(0)]
    best = pairs.best_of_each(closeness.scores.clip(max=1))
    return [np.array([best.sum() / (len(nodes.by_constant) + 2)]).round(3)]
