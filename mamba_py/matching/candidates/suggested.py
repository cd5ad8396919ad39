"""The pairs that files of suggestions speak for and against."""

from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple, TypeAlias

from mamba_py.alignment.relations import settles_equivalence
from mamba_py.matching.candidates.comparability import Kinds
from mamba_py.matching.inputs import Declared, SecondOpinions
from mamba_py.matching.outside import Suggestions
from mamba_py.matching.symbols.decided import as_pairs
from mamba_py.matching.symbols.table import Symbols

Confidences: TypeAlias = dict[tuple[int, int], float]
"""From 0 to 1, by an entity of the first side and one of the second."""


class Opinion(NamedTuple):
    """What one file says."""

    name: str
    affirmed: Confidences
    denied: Confidences
    certain: list[tuple[int, int]]


class Opinions:
    def __init__(
        self, symbols: Symbols, kinds: Kinds, given: SecondOpinions, declared: Declared
    ) -> None:
        used = given.all if "suggested" in declared else ()
        self.all = [_opinion(symbols, kinds, each) for each in used]
        self.pairs = as_pairs({pair for each in self.all for pair in each.affirmed})

    def names(self, one: int, other: int, *, denying: bool) -> list[str]:
        """Of the files that have the pair, or that deny it."""
        pair = min(one, other), max(one, other)
        return [x.name for x in self.all if pair in (x.denied if denying else x.affirmed)]


def _opinion(symbols: Symbols, kinds: Kinds, suggestions: Suggestions) -> Opinion:
    """A row with `Not` overrules the file's own `=`, which overrules a broad or close match."""
    affirmed: Confidences = {}
    denied: Confidences = {}
    negated = set()
    for pair, relation, confidence in _cells(symbols, suggestions):
        found = affirmed if relation == "=" else denied
        found[pair] = max(confidence, found.get(pair, 0.0))
        if relation == "%":
            negated.add(pair)
    for pair in affirmed.keys() & denied.keys():
        del (affirmed if pair in negated else denied)[pair]
    certain = [pair for pair in affirmed if suggestions.may_be_certain and affirmed[pair] == 1]
    comparable = compress(sorted(affirmed), kinds.are_comparable(*as_pairs(affirmed)))
    affirmed = {pair: affirmed[pair] for pair in (*comparable, *certain)}
    return Opinion(suggestions.name, affirmed, denied, certain)


def _cells(
    symbols: Symbols, suggestions: Suggestions
) -> Iterator[tuple[tuple[int, int], str, float]]:
    cells = [cell for cell in suggestions.cells if settles_equivalence(cell.relation)]
    # Some matchers' confidences have no upper bound.
    scale = max([1.0, *(cell.confidence for cell in cells)])
    for cell in cells:
        source = symbols.source.entity_constants.get(cell.entity1)
        target = symbols.target.entity_constants.get(cell.entity2)
        if source is not None and target is not None:
            pair = min(source, target), max(source, target)
            yield pair, cell.relation, max(cell.confidence, 0.0) / scale
