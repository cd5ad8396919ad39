"""The stage after MAP inference: rank its alignment, CESM's and any others."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from heapq import nsmallest
from typing import NamedTuple

from mamba_py.comparison.grid import Grid
from mamba_py.comparison.model import Comparison, Origin, Ranked, VotedPair
from mamba_py.comparison.weighted_vote import IriPair, IriPairs, count_shared, weighted_vote
from mamba_py.matrix.methods import Method
from mamba_py.matrix.select import select
from mamba_py.printable import stopped_early
from mamba_py.result import Result
from mamba_py.settings import Matcher

LEAST_CERTAIN = 10
"""How many of each alignment's cells are named."""
SECOND_CHANCE = 0.25
"""A cell that MAP inference left out, but that tops its row and column in the matrix, gets this
share of its similarity as its probability."""


class _NamedPairs(NamedTuple):
    name: str
    origin: Origin
    links: IriPairs


def rank(
    result: Result,
    given: Sequence[tuple[str, IriPairs]],
    matcher: Matcher | str,
    beta: float,
    seed: int,
) -> Comparison:
    """`given` are named sets of cells from source to target. Among equals they keep their order."""
    symbols = result.symbols
    grid = Grid(symbols.source.ontology, symbols.target.ontology, matcher, result.only)
    selection = select(grid.matrix, Method.CESM, beta=beta, seed=seed)
    sampled = frozenset(x for x in grid.links(selection.match) if result.task.scope.covers(*x))

    own = frozenset((cell.entity1, cell.entity2) for cell in result.correspondences.values())
    # CESM has no vote, since it knows only the matrix, which the beliefs already draw on.
    outcome = weighted_vote(beliefs(result, grid), own, (links for _, links in given), [sampled])

    ranking = [
        *(_NamedPairs(name, Origin.GIVEN, links) for name, links in given),
        _NamedPairs("MAP", Origin.MAP, own),
        _NamedPairs("CESM", Origin.CESM, sampled),
    ]
    ranking.sort(key=lambda each: (-outcome.estimates[each.links].f1, not each.links))
    alignments = [each.links for each in ranking]
    cells = _cells(alignments, outcome.probabilities, grid)
    ranked = tuple(
        Ranked(
            name,
            origin,
            links,
            outcome.estimates[links],
            grid.predict(links, beta),
            tuple(shared),
            sum(len(cells[link].found_by) == 1 for link in links),
            tuple(nsmallest(LEAST_CERTAIN, map(cells.__getitem__, links), key=_certainty)),
        )
        for (name, origin, links), shared in zip(
            ranking, count_shared(alignments).tolist(), strict=True
        )
    )
    everyone = sum(map(bool, alignments))
    disputed = [cell for cell in cells.values() if len(cell.found_by) < everyone]
    return Comparison(
        ranked,
        tuple(cell for cell in cells.values() if len(cell.found_by) == everyone),
        tuple(sorted(disputed, key=lambda cell: abs(cell.probability - 0.5))),
        grid.matrix,
        str(matcher),
        beta,
        tuple(filter(None, (_unfinished(result), selection.note))),
    )


def beliefs(result: Result, grid: Grid) -> dict[IriPair, float]:
    """The model's probability of each cell to which it gives any."""
    dominants, covers = grid.dominants().items(), result.task.scope.covers
    rejected = {link: SECOND_CHANCE * value for link, value in dominants if covers(*link)}
    return rejected | {cell[:2]: cell.confidence for cell in result.correspondences.values()}


def _cells(
    alignments: Sequence[IriPairs], probabilities: Mapping[IriPair, float], grid: Grid
) -> dict[IriPair, VotedPair]:
    finders = defaultdict(list)
    for position, links in enumerate(alignments):
        for link in links:
            finders[link].append(position)
    values = grid.similarities(finders)
    return {
        link: VotedPair(
            *link, *grid.labels(link), probabilities[link], values.get(link, 0.0), tuple(by)
        )
        for link, by in sorted(finders.items())
    }


def _certainty(cell: VotedPair) -> tuple[float, float, str, str]:
    return cell.probability, cell.similarity, cell.entity1, cell.entity2


def _unfinished(result: Result) -> str:
    return "" if result.optimal else f"MAP inference {stopped_early(result.gap)}."
