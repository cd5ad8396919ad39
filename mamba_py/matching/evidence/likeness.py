"""Evidence from names and values together: among rivals, and for the two schemas as wholes."""

from collections import Counter
from functools import cached_property

import numpy as np

from mamba_py.arrays import Floats, Mask, distinct
from mamba_py.matching.candidates.node_descriptions import NodeDescriptions
from mamba_py.matching.evidence.node_candidates import NodePairs
from mamba_py.matching.evidence.node_names import NameScores
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.evidence.unreadable_names import Placeholders
from mamba_py.matching.evidence.values import CandidateValues
from mamba_py.matching.symbols.nodes import Nodes

PROVIDERS = Providers()

_LIKE_VALUES = 0.15
"""About what one pattern or one distribution scores, with no value in common."""
_PLACEHOLDER = 0.1
"""What a name such as `c1` counts for, which is just enough to break a tie."""
_CLEAR_LEAD = 0.1
_ALIKE_NAMES = 0.5
_ALIKE_VALUES = 0.25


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
        names = np.maximum(self._names.overall * self._trust, self._descriptions)
        scores: Floats = names + self._names.context * self._trust + values
        return scores

    @cached_property
    def are_alike(self) -> Mask:
        names = np.maximum(self._names.closest * self._trust, self._descriptions)
        return (names >= _ALIKE_NAMES) | (self._values.overall >= _ALIKE_VALUES)


@PROVIDERS.across("nodeBehind(entity, entity, number)")
def node_behind(pairs: NodePairs, closeness: _Closeness) -> Columns:
    return pairs.scored(lambda: pairs.behind(closeness.scores))


@PROVIDERS.across("valuesFitAnother(entity, entity, number)")
def values_fit_another(pairs: NodePairs, values: CandidateValues, closeness: _Closeness) -> Columns:
    def scores() -> Floats:
        doubt: Floats = (1 - pairs.leads(closeness.scores) / _CLEAR_LEAD).clip(0)
        return doubt * values.overlap.of_smaller

    return pairs.scored(scores)


@PROVIDERS.across("columnsInCommon(entity, entity, number)")
def columns_in_common(nodes: Nodes, pairs: NodePairs, closeness: _Closeness) -> Columns:
    """How many columns of each table are like one of the other's. Any table has a primary key."""

    def counts() -> Floats:
        kept = closeness.are_alike & ~nodes.is_key[pairs.firsts] & ~nodes.is_key[pairs.seconds]
        ones, others = pairs.firsts[kept], pairs.seconds[kept]
        tables = nodes.parents[ones], nodes.parents[others]
        found = []
        for columns in (ones, others):
            rows = distinct(*tables, columns)
            tally = Counter(zip(*(x[rows].tolist() for x in tables), strict=True))
            found.append([tally[x] for x in zip(*(x.tolist() for x in pairs.both), strict=True)])
        fewer: Floats = np.min(found, axis=0) * nodes.is_table[pairs.firsts].astype(float)
        return fewer

    return pairs.scored(lambda: counts() if nodes.is_table.any() else np.zeros(len(pairs.firsts)))


@PROVIDERS.within("likeness(number)")
def likeness(nodes: Nodes, pairs: NodePairs, closeness: _Closeness) -> Columns:
    """Over the nodes of both schemas, how close the nearest partner is."""
    if not len(pairs.firsts):
        return [np.zeros(0)]
    best = pairs.best_of_each(closeness.scores.clip(max=1))
    return [np.array([best.sum() / (len(nodes.by_constant) + 2)]).round(3)]


@PROVIDERS.within("shareOfLikeColumns(number)")
def share_of_like_columns(nodes: Nodes, pairs: NodePairs, values: CandidateValues) -> Columns:
    """In the schema where it is greater. One column more is counted, so that a few prove little."""
    if not len(pairs.firsts):
        return [np.zeros(0)]
    is_alike = pairs.best_of_each(values.overall) >= _LIKE_VALUES
    return [
        np.array([max(is_alike[side].sum() / (len(side) + 1) for side in nodes.sides)]).round(3)
    ]
