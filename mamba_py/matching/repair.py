"""The coherent subset of an alignment with the greatest total confidence."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from mamba_py.alignment.model import Alignment, Correspondence
from mamba_py.arrays import Ints
from mamba_py.logic.evidence import Evidence, Judge, Table
from mamba_py.logic.grounder import ground
from mamba_py.logic.parser import read_program
from mamba_py.logic.solve import solve
from mamba_py.matching.coherence import AlignmentInput, read_aligned
from mamba_py.matching.description import described
from mamba_py.matching.rules import RULES_FOLDER
from mamba_py.ontology.reader import OntologyInput
from mamba_py.ontology.reasoning.reasoner import Cell, Reasoner
from mamba_py.settings import DEFAULT_TIME_LIMIT, ReadOptions, SolverName


@dataclass(frozen=True)
class Repair:
    """Cells are as they were given, in their order. `objective` is the confidence kept."""

    alignment: Alignment
    removed: tuple[Correspondence, ...]
    objective: float
    optimal: bool
    """True if proved; False if the time limit ended the search."""
    gap: float
    """The most by which another coherent subset's total confidence could be higher."""


def repair(
    source: OntologyInput,
    target: OntologyInput,
    alignment: AlignmentInput,
    *,
    solver: SolverName | str = SolverName.CBC,
    time_limit: float = DEFAULT_TIME_LIMIT,
    reading: ReadOptions = ReadOptions(),
) -> Repair:
    """Remove the least confidence that leaves no class unsatisfiable. Nothing is added."""
    first, second, given, oriented = read_aligned(source, target, alignment, reading)
    # Solvers cope badly with huge weights, and some matchers' confidences have no upper bound.
    scale = max([1.0, *(cell.confidence for cell in given)])
    # Copies of a cell stay or go together.
    worth: dict[Cell, float] = defaultdict(float)
    for cell in oriented:
        worth[cell[:3]] += max(cell.confidence, 0.0) / scale
    cells = sorted(worth, key=lambda cell: (sorted(cell[:2]), cell))
    reasoner = Reasoner(first, second)

    def conflicts(numbers: Ints) -> list[tuple[int, ...]]:
        return [each.cells for each in reasoner.conflicts([cells[i] for i in numbers.tolist()])]

    confidences = Table(np.arange(len(cells)), np.array([worth[cell] for cell in cells], float))
    evidence = Evidence(
        [f"{one} {relation} {other}" for one, other, relation in cells],
        {"confidence": confidences, "coherent": Judge(conflicts)},
        lambda _: {},
    )
    problem = ground(read_program(RULES_FOLDER / "repair.mln"), evidence)
    solution = solve(problem, SolverName(solver), time_limit)
    chosen = set(compress(cells, solution.state[problem.candidates["keep"].variables]))
    stays = [cell[:3] in chosen for cell in oriented]
    kept = tuple(compress(given, stays))
    return Repair(
        described(replace(given, correspondences=kept), first, second),
        tuple(cell for cell, does_stay in zip(given, stays, strict=True) if not does_stay),
        round(sum((cell.confidence for cell in kept), 0.0), 9),
        solution.optimal,
        round((solution.bound - solution.objective) * scale, 9),
    )
