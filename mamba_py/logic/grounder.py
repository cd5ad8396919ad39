"""From a program and evidence to a ground problem, bottom-up."""

import numpy as np

from mamba_py.logic.arrays import Floats, Ints, chain, group_rows, mark
from mamba_py.logic.branches import branches, enumerable_form
from mamba_py.logic.circuit import FALSE, TRUE, Circuit
from mamba_py.logic.evidence import Evidence, Table
from mamba_py.logic.formulas import Atom, Exists, Formula, Not, conjuncts, negate
from mamba_py.logic.instances import Instantiator
from mamba_py.logic.joins import Bindings, Database
from mamba_py.logic.problem import Candidates, Constraints, Groundings, Problem
from mamba_py.logic.program import Mode, Predicate, Program, Rule


def ground(program: Program, evidence: Evidence) -> Problem:
    database = Database(evidence.names, evidence.relations)
    candidates: dict[str, Candidates] = {}
    offsets: dict[str, int] = {}
    variables = 1
    for predicate in program.defined:
        # Gates made on the way only tell what is possible, and are thrown away.
        scratch = Instantiator(program, database, Circuit(variables), offsets)
        table = database.relations[predicate.name] = _define(scratch, predicate)
        if predicate.mode is Mode.HIDDEN:
            candidates[predicate.name] = Candidates(table, variables)
            offsets[predicate.name] = variables
            variables += table.size

    instantiator = Instantiator(program, database, Circuit(variables), offsets)
    constraints, groundings = [], []
    for number, rule in enumerate(program.rules):
        if rule.weight:
            groundings.append(Groundings(number, *_weigh(instantiator, rule)))
        elif rule.counted:
            constraints.append(Constraints(number, *_at_most_one(instantiator, rule)))
        else:
            constraints.append(Constraints(number, *_forbid(instantiator, negate(rule.formula))))
    return Problem(
        program,
        database.names,
        candidates,
        instantiator.circuit,
        tuple(constraints),
        tuple(groundings),
    )


def _define(instantiator: Instantiator, predicate: Predicate) -> Table:
    program, database = instantiator.program, instantiator.database
    parts, size = [], 0
    for head, body in program.definitions:
        if head.predicate == predicate.name:
            for branch in branches(program, body):
                bindings, undecided = instantiator.join(branch, Bindings.unit())
                for part in undecided:
                    if not isinstance(part, Atom):
                        bindings = bindings.take(instantiator.literals(part, bindings) != FALSE)
                parts.append([database.values(term, bindings) for term in head.arguments])
                size += len(bindings)
    return Table(*map(np.concatenate, zip(*parts, strict=True)), size=size)


def _forbid(instantiator: Instantiator, violation: Formula) -> tuple[Ints, Ints, Ints]:
    """A row for each way to make the violation true: not all of its literals may hold."""
    all_rows, all_literals, size = [], [], 0
    for branch in branches(instantiator.program, violation, flat=True):
        bindings, undecided = instantiator.join(branch, Bindings.unit())
        for part in undecided:
            if isinstance(part, Not) and isinstance(part.operand, Exists):
                rows, witnesses = instantiator.witnesses(part.operand, bindings)
                literals = witnesses ^ 1
            else:
                rows, literals = np.arange(len(bindings)), instantiator.literals(part, bindings)
            all_rows.append(size + rows)
            all_literals.append(literals)
        size += len(bindings)
    rows, literals = chain(all_rows), chain(all_literals)
    can_break = ~mark(rows[literals == FALSE], size)
    matters = can_break[rows] & (literals != TRUE)
    rows, literals = (np.cumsum(can_break) - 1)[rows[matters]], literals[matters]
    distinct, _ = group_rows((rows, literals), len(rows))
    rows, literals = rows[distinct], literals[distinct]
    return rows, literals, np.bincount(rows, minlength=int(can_break.sum())) - 1


def _at_most_one(instantiator: Instantiator, rule: Rule) -> tuple[Ints, Ints, Ints]:
    bindings, literals = instantiator.instances(rule.formula)
    fixed = [column for name, column in bindings.columns.items() if name not in rule.counted]
    _, groups = group_rows(fixed, len(bindings))
    has_rival = np.bincount(groups)[groups] > 1
    kept, rows = np.unique(groups[has_rival], return_inverse=True)
    return rows, literals[has_rival], np.ones(len(kept), np.int64)


def _weigh(instantiator: Instantiator, rule: Rule) -> tuple[Ints, Ints, Floats]:
    program = instantiator.program
    formula, sign = enumerable_form(program, rule)
    bindings, literals = instantiator.instances(formula)
    needed = [p for p in conjuncts(formula) if isinstance(p, Atom) and program.is_open(p)]
    owners = instantiator.literals(needed[0], bindings) >> 1 if needed else np.zeros_like(literals)
    factors = [bindings.columns[s] if s else np.ones(len(bindings)) for _, s in rule.weight]
    return literals, owners, sign * np.column_stack(factors)
