"""The nodes of two schemas that are nearest to each other, and the keys of such tables."""

import numpy as np

from mamba_py.arrays import Ints, Pairs, among, chain, join
from mamba_py.lexicon.nearest import nearest_in_any
from mamba_py.matching.candidates.node_descriptions import NodeDescriptions
from mamba_py.matching.candidates.node_names import NodeNames
from mamba_py.matching.columns.values import ColumnValues
from mamba_py.matching.criteria import Criteria
from mamba_py.matching.symbols.nodes import Nodes
from mamba_py.matching.symbols.table import Symbols


class NearestNodes:
    def __init__(
        self,
        symbols: Symbols,
        nodes: Nodes,
        names: NodeNames,
        descriptions: NodeDescriptions,
        values: ColumnValues,
        criteria: Criteria,
    ) -> None:
        self.pairs: Pairs = chain([]), chain([])
        if not nodes.by_constant or not criteria.partners_per_node:
            return
        views = [names.trigrams, names.vectors(names.own), *values.vectors]
        if nodes.has_children.any():
            views += [names.vectors(names.own, names.above), names.vectors(names.below)]
        if descriptions.is_described.any():
            views.append(descriptions.vectors)
        limits = criteria.partners_per_node, criteria.least_cosine_of_nodes
        near = nearest_in_any(views, symbols.second.start, *limits)
        keys = _in_near_tables(nodes, np.flatnonzero(nodes.is_key), near)
        firsts, seconds = map(chain, zip(near, keys, _foreign_keys(nodes, near), strict=True))
        self.pairs = firsts, seconds


def _in_near_tables(nodes: Nodes, columns: Ints, near: Pairs) -> Pairs:
    rows, ones = join(near[0], nodes.parents[columns])
    again, others = join(near[1][rows], nodes.parents[columns])
    return columns[ones[again]], columns[others]


def _foreign_keys(nodes: Nodes, near: Pairs) -> Pairs:
    """Those of two near tables that lead to two near tables."""
    ones, others = _in_near_tables(nodes, np.flatnonzero(nodes.references >= 0), near)
    one_end, other_end = (nodes.parents[nodes.references[x]] for x in (ones, others))
    size = len(nodes.parents)
    kept = among(near[0] * size + near[1], one_end * size + other_end)
    return ones[kept], others[kept]
