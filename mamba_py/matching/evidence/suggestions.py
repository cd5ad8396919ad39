"""The cells of another alignment, as evidence."""

import numpy as np

from mamba_py.logic.evidence import Table
from mamba_py.matching.evidence.provider import Provider
from mamba_py.matching.pair import Pair


def _suggested(pair: Pair) -> Table:
    cells = [cell for cell in pair.settings.suggestions if cell.relation == "="]
    # Some matchers' confidences have no upper bound.
    scale = max([1.0, *(cell.confidence for cell in cells)])
    best: dict[tuple[int, int], float] = {}
    for cell in cells:
        source, target = pair.find(pair.source, cell.entity1), pair.find(pair.target, cell.entity2)
        if source is not None and target is not None:
            best[source, target] = max(cell.confidence / scale, best.get((source, target), 0.0))
    sources, targets = np.array(list(best), np.int64).reshape(-1, 2).T
    return Table(sources, targets, np.array(list(best.values()), np.float64))


PROVIDERS = (Provider("suggested", ("entity", "entity", "number"), _suggested),)
