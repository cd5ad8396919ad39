"""The cells of another alignment, as evidence."""

import numpy as np

from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.inputs import Suggestions
from mamba_py.matching.symbols.decided import Resolver
from mamba_py.matching.symbols.table import Symbols

PROVIDERS = Providers()


@PROVIDERS.within("suggested(entity, entity, number)")
def suggested(symbols: Symbols, resolver: Resolver, suggestions: Suggestions) -> Columns:
    cells = [resolver.placement.renewed(cell) for cell in suggestions if cell.relation == "="]
    # Some matchers' confidences have no upper bound.
    scale = max([1.0, *(cell.confidence for cell in cells)])
    best: dict[tuple[int, int], float] = {}
    for cell in cells:
        source = symbols.source.entity_constants.get(cell.entity1)
        target = symbols.target.entity_constants.get(cell.entity2)
        if source is not None and target is not None:
            best[source, target] = max(cell.confidence / scale, best.get((source, target), 0.0))
    sources, targets = np.array(list(best), np.int64).reshape(-1, 2).T
    return sources, targets, np.array(list(best.values()), np.float64)
