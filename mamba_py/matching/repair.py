"""The coherent subset of an alignment with the greatest total confidence."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path

import numpy as np

from mamba_py.alignment.model import Alignment, Correspondence, Described
from mamba_py.arrays import Ints
from mamba_py.logic.evidence import Evidence, Judge, Table
from mamba_py.logic.grounder import ground
from mamba_py.logic.parser import read_program
from mamba_py.logic.solve import solve
from mamba_py.matching.coherence import AlignmentInput, read_aligned
from mamba_py.ontology.model import Ontology
from mamba_py.ontology.reader import OntologyInput
from mamba_py.ontology.reasoning.reasoner import Cell, Reasoner
from mamba_py.settings import DEFAULT_TIME_LIMIT, ReadOptions, SolverName

_DEFAULTS = ReadOptions()
_PACKAGE = Path(__file__).parent.parent
# A wheel has the rule files inside the package, and a checkout has them beside it.
_RULES = (_PACKAGE if (_PACKAGE / "rules").is_dir() else _PACKAGE.parent) / "rules" / "repair.mln"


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
    reading: ReadOptions = _DEFAULTS,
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
    problem = ground(read_program(_RULES), evidence)
    solution = solve(problem, SolverName(solver), time_limit)
    chosen = set(compress(cells, solution.state[problem.candidates["keep"].variables]))
    stays = [cell[:3] in chosen for cell in oriented]
    kept = tuple(compress(given, stays))
    return Repair(
        replace(given, correspondences=kept, entities=_described(given, first, second)),
        tuple(cell for cell, does_stay in zip(given, stays, strict=True) if not does_stay),
        round(sum((cell.confidence for cell in kept), 0.0), 9),
        solution.optimal,
        round((solution.bound - solution.objective) * scale, 9),
    )


def _described(alignment: Alignment, *ontologies: Ontology) -> dict[str, Described]:
    """The OWL formats need each entity's kind, which most alignment files do not give."""
    described = dict(alignment.entities)
    used = {iri for cell in alignment for iri in cell[:2]}
    for ontology in ontologies:
        for entity in ontology.entities:
            if entity.iri in used:
                label = described[entity.iri].label if entity.iri in described else ""
                kind = "concept" if entity.is_concept else entity.kind.value
                described[entity.iri] = Described(label, kind)
    return described
