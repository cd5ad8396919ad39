"""The coherent subset of an alignment with the greatest total confidence."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Unpack

import numpy as np

from mamba_py.alignment.model import Alignment, Correspondence
from mamba_py.arrays import Ints, flatten
from mamba_py.errors import RuleError
from mamba_py.logic.evidence import Evidence, Judge, Relation, Table
from mamba_py.logic.grounder import ground
from mamba_py.logic.parser import read_program
from mamba_py.logic.problem import Problem
from mamba_py.logic.program import Program
from mamba_py.matching.coherence import AlignmentInput, read_aligned
from mamba_py.matching.decisions import Decision, Subject
from mamba_py.matching.description import described
from mamba_py.matching.inference import under_decisions
from mamba_py.matching.options import Options, Settings
from mamba_py.matching.rules import RULES_FOLDER, Rules
from mamba_py.ontology.model import Kind
from mamba_py.ontology.reader import OntologyInput
from mamba_py.ontology.reasoning.reasoner import Cell, Reasoner
from mamba_py.settings import Only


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
    **options: Unpack[Options],
) -> Repair:
    """Remove the least confidence that leaves no class unsatisfiable. Nothing is added.

    `rules` may be an edited copy of repair.mln. Words play no part, so decisions on them and
    embeddings have no effect.
    """
    settings, program = Settings.from_options(options), _program(options.get("rules", "default"))
    first, second, given, oriented = read_aligned(source, target, alignment, settings.reading)
    # Solvers cope badly with huge weights, and some matchers' confidences have no upper bound.
    scale = max([1.0, *(cell.confidence for cell in given)])
    # Copies of a cell stay or go together.
    worth: dict[Cell, float] = defaultdict(float)
    for cell in oriented:
        worth[cell[:3]] += max(cell.confidence, 0.0) / scale
    cells = sorted(worth, key=lambda cell: (sorted(cell[:2]), cell))
    reasoner = Reasoner(first, second)

    def grounded(decisions: Sequence[Decision]) -> Problem:
        return ground(program, _evidence(cells, worth, reasoner, decisions, settings.one_to_one))

    problem, solution = under_decisions(grounded, settings)
    keep = problem.candidates["keep"]
    chosen = {cells[at] for at in keep.table.columns[0][solution.state[keep.variables]].tolist()}
    if settings.only:
        classes = {e.iri for e in first.terms if e.kind is Kind.CLASS}
        chosen = {c for c in chosen if (c[0] in classes) == (settings.only is Only.CLASSES)}
    stays = [cell[:3] in chosen for cell in oriented]
    kept = tuple(compress(given, stays))
    return Repair(
        described(replace(given, correspondences=kept), first, second),
        tuple(cell for cell, does_stay in zip(given, stays, strict=True) if not does_stay),
        round(sum((cell.confidence for cell in kept), 0.0), 9),
        solution.optimal,
        round((solution.bound - solution.objective) * scale, 9),
    )


def _program(rules: Rules) -> Program:
    own = read_program(RULES_FOLDER / "repair.mln")
    if rules in ("default", "paper"):
        return own
    program = rules if isinstance(rules, Program) else read_program(rules)
    needed = [predicate[:3] for predicate in (*own.observed, own.predicates["keep"])]
    declared = [predicate[:3] for predicate in program.predicates.values()]
    if any(p not in declared for p in needed) or len(program.observed) > len(own.observed):
        raise RuleError(program.file, f"rules for repair need the declarations of {own.file}")
    return program


def _evidence(
    cells: Sequence[Cell],
    worth: Mapping[Cell, float],
    reasoner: Reasoner,
    decisions: Sequence[Decision],
    one_to_one: bool,
) -> Evidence:
    def conflicts(numbers: Ints) -> list[tuple[int, ...]]:
        return [each.cells for each in reasoner.conflicts([cells[i] for i in numbers.tolist()])]

    def decided(accepted: bool) -> Table:
        pairs = {
            d[1:3] for d in decisions if (d.subject, d.accepted) == (Subject.ENTITIES, accepted)
        }
        pairs |= {pair[::-1] for pair in pairs}
        return Table(np.flatnonzero([c[2] == "=" and c[:2] in pairs for c in cells]))

    names = [f"{one} {relation} {other}" for one, other, relation in cells]
    ends: dict[str, int] = {}
    equated = flatten(
        [ends.setdefault(end, len(cells) + len(ends)) for end in (f"1#{e}", f"2#{f}") if r == "="]
        for e, f, r in cells
    )
    relations: dict[str, Relation] = {
        "confidence": Table(np.arange(len(cells)), np.array([worth[c] for c in cells], float)),
        "equates": Table(*equated),
        "accepted": decided(True),
        "rejected": decided(False),
        "oneToOne": Table(size=int(one_to_one)),
        "coherent": Judge(conflicts),
    }
    return Evidence([*names, *ends], relations, lambda _: {})
