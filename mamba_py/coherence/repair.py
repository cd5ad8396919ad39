"""The coherent subset of an alignment with the greatest total confidence."""

import time
import warnings
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Unpack

import numpy as np

from mamba_py.alignment.content import Correspondence, Justification
from mamba_py.alignment.model import Alignment
from mamba_py.alignment.orientation import turned
from mamba_py.alignment.relations import settles_equivalence
from mamba_py.alignment.sssom_slots import UNSPECIFIED
from mamba_py.arrays import Ints, flatten
from mamba_py.curation.curated import curated
from mamba_py.curation.obsolete import ObsoleteUse, on_obsolete_terms
from mamba_py.curation.provenance import with_own_prefixes, with_provenance
from mamba_py.curation.scope import within_pair
from mamba_py.curation.selection import reported_decisions, scope_of
from mamba_py.errors import MambaWarning, RuleError
from mamba_py.logic.compiled import read_cached_program
from mamba_py.logic.evidence import Evidence, Judge, PredicateEvidence, Table
from mamba_py.logic.grounder import ground
from mamba_py.logic.parser import read_program
from mamba_py.logic.problem import Problem
from mamba_py.logic.program import Program
from mamba_py.matching.decisions import Decision, Decisions, Subject
from mamba_py.matching.description import Names, described
from mamba_py.matching.given_alignment import AlignmentInput, read_aligned
from mamba_py.matching.inference import under_decisions
from mamba_py.matching.phrasing import clash, demands
from mamba_py.matching.placement import Placement
from mamba_py.matching.rules import RULES_FOLDER, Rules, with_wording
from mamba_py.ontology.model import Kind
from mamba_py.ontology.reader import OntologyInput
from mamba_py.ontology.reasoning.reasoner import Cell, Reasoner
from mamba_py.options import Options, check_options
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
    obsolete: tuple[ObsoleteUse, ...] = ()
    """The cells and decisions on terms that are obsolete by now. No cell is removed for that."""


def repair(
    source: OntologyInput,
    target: OntologyInput,
    alignment: AlignmentInput,
    **options: Unpack[Options],
) -> Repair:
    """Remove the least confidence that leaves no class unsatisfiable. Nothing is added.

    `rules` may be an edited copy of repair.mln. Words play no part, so decisions on them and
    embeddings have no effect, and nor have backgrounds and suggestions.
    """
    settings, program = check_options(options), _program(options.get("rules", "default"))
    if settings.background or settings.suggestions:
        notice = "--background and --suggestions have no effect on repair; align weighs them"
        warnings.warn(notice, MambaWarning, stacklevel=2)
    first, second, given, oriented = read_aligned(source, target, alignment, settings.reading)
    started = time.monotonic()
    settings = replace(settings, decisions=within_pair(settings.decisions, first, second))
    scope = scope_of(first, second, settings)
    # Solvers cope badly with huge weights, and some matchers' confidences have no upper bound.
    scale = max([1.0, *(cell.confidence for cell in given)])
    # Copies of a cell stay or go together.
    worth: dict[Cell, float] = defaultdict(float)
    for cell in oriented:
        worth[cell[:3]] += max(cell.confidence, 0.0) / scale
    placement = Placement(first, second)
    decided = _decided_cells(settings.decisions, placement, worth)
    # What the curator accepted holds even if the alignment lacks it, though it is not added.
    for decision, stated in decided.items():
        if decision.accepted and decision.subject is Subject.ENTITIES:
            worth.setdefault(stated, 0.0)
    cells = sorted(worth, key=lambda cell: (sorted(cell[:2]), cell))
    reasoner = Reasoner(first, second)

    def grounded(decisions: Sequence[Decision]) -> Problem:
        verdicts = _verdicts(cells, {each: decided[each] for each in decisions if each in decided})
        return ground(program, _evidence(cells, worth, reasoner, verdicts, settings.one_to_one))

    def message(decisions: Sequence[Decision], rules: Sequence[str]) -> str:
        return clash(decisions, Names(first, second), demands(with_wording(program), rules))

    problem, solution = under_decisions(grounded, settings, message, started, at_least_greedy=True)
    keep = problem.candidates["keep"]
    chosen = {cells[at] for at in keep.table.columns[0][solution.state[keep.variables]].tolist()}
    if settings.only:
        classes = {e.iri for e in first.terms if e.kind is Kind.CLASS}
        chosen = {c for c in chosen if (c[0] in classes) == (settings.only is Only.CLASSES)}
    reported = [scope.covers(cell.entity1, cell.entity2) for cell in oriented]
    stays = [cell[:3] in chosen for cell in compress(oriented, reported)]
    kept = tuple(compress(compress(given, reported), stays))
    decisions = reported_decisions(settings.decisions, scope, first, second)
    obsolete = on_obsolete_terms([*scope.limit(oriented), *decisions], first, second)
    repaired = described(replace(given, correspondences=kept), first, second)
    ontologies = (second, first) if _is_backwards(given, oriented) else (first, second)
    repaired = with_provenance(repaired, ontologies, settings, _unspecified, obsolete)
    if settings.decisions or settings.decisions.rows:
        as_given = {forward[:3]: cell for forward, cell in zip(oriented, given, strict=True)}
        # A row is written only beside its cell, so a dummy cell keeps out the pairs not given.
        tied = {
            each: (each in decided and as_given.get(decided[each])) or Correspondence("", "")
            for each in settings.decisions.binding()
            if each.accepted and each.subject is Subject.ENTITIES
        }
        repaired = curated(repaired, decisions, placement, tied)
        if not given.mapping_set:
            repaired = with_own_prefixes(repaired, settings)
    return Repair(
        repaired,
        tuple(compress(compress(given, reported), (not does_stay for does_stay in stays))),
        round(sum((cell.confidence for cell in kept), 0.0), 9),
        solution.optimal,
        round((solution.bound - solution.objective) * scale, 9),
        tuple(obsolete),
    )


def _is_backwards(given: Alignment, oriented: Alignment) -> bool:
    pairs = zip(given, oriented, strict=True)
    return 2 * sum(a.entity1 == b.entity2 != a.entity2 for a, b in pairs) > len(given)


def _unspecified(_: Correspondence) -> Justification:
    """Only SSSOM says how another matcher came by a cell, and then the cell keeps its row."""
    return Justification(UNSPECIFIED)


def _program(rules: Rules) -> Program:
    own = read_cached_program(RULES_FOLDER / "repair.mln")
    if rules in ("default", "paper"):
        return own
    program = rules if isinstance(rules, Program) else read_program(rules)
    needed = [predicate[:3] for predicate in (*own.observed, own.predicates["keep"])]
    declared = [predicate[:3] for predicate in program.predicates.values()]
    if any(p not in declared for p in needed) or len(program.observed) > len(own.observed):
        raise RuleError(program.file, f"rules for repair need the declarations of {own.file}")
    return program


def _decided_cells(
    decisions: Decisions, placement: Placement, given: Container[Cell]
) -> dict[Decision, Cell]:
    """From source to target. The cell of an entity without an equivalent has one end empty."""
    found = {}
    for decision in decisions:
        if not decision.is_on_entities:
            continue
        written = Correspondence(decision.source, decision.target, decision.relation)
        # An alignment may have cells on entities that the ontologies lack, and so may a curator.
        unknown = (cell for cell in (written, turned(written)) if cell[:3] in given)
        if cell := placement.cell(decision) or next(unknown, None):
            found[decision] = cell[:3]
    return found


def _verdicts(
    cells: Sequence[Cell], decided: Mapping[Decision, Cell]
) -> dict[str, PredicateEvidence]:
    """The evidence `accepted` and `rejected`."""
    accepted = {cell for decision, cell in decided.items() if decision.accepted}
    rejected = {cell for decision, cell in decided.items() if not decision.accepted}
    # To give a pair another relation is to deny that the two are equivalent.
    settled = {cell[:2] for cell in accepted if settles_equivalence(cell[2])}

    def is_rejected(cell: Cell) -> bool:
        one, other, relation = cell
        if cell in rejected or relation != "=":
            return cell in rejected
        is_alone = (one, "") in settled or ("", other) in settled
        return is_alone or ((one, other) in settled and cell not in accepted)

    return {
        "accepted": Table(np.flatnonzero([cell in accepted for cell in cells])),
        "rejected": Table(np.flatnonzero([is_rejected(cell) for cell in cells])),
    }


def _evidence(
    cells: Sequence[Cell],
    worth: Mapping[Cell, float],
    reasoner: Reasoner,
    verdicts: Mapping[str, PredicateEvidence],
    one_to_one: bool,
) -> Evidence:
    def conflicts(numbers: Ints) -> list[tuple[int, ...]]:
        found = reasoner.conflicts([cells[i] for i in numbers.tolist()], all_pairs=True)
        return [each.cells for each in found]

    names = [f"{one} {relation} {other}" for one, other, relation in cells]
    ends: dict[str, int] = {}
    equated = flatten(
        [ends.setdefault(end, len(cells) + len(ends)) for end in (f"1#{e}", f"2#{f}") if r == "="]
        for e, f, r in cells
    )
    relations: dict[str, PredicateEvidence] = {
        "confidence": Table(np.arange(len(cells)), np.array([worth[c] for c in cells], float)),
        "equates": Table(*equated),
        **verdicts,
        "oneToOne": Table(size=int(one_to_one)),
        "coherent": Judge(conflicts),
    }
    return Evidence([*names, *ends], relations, lambda _: {})
