"""From a program and evidence to a ground problem, bottom-up."""

from functools import partial

import numpy as np

from mamba_py.logic.arrays import Floats, Ints, Mask, chain, group_rows, mark
from mamba_py.logic.branches import branches, enumerable_form
from mamba_py.logic.circuit import FALSE, TRUE, Circuit
from mamba_py.logic.evidence import Evidence, Table
from mamba_py.logic.formulas import Atom, Exists, Formula, Not, conjuncts, negate, predicates_in
from mamba_py.logic.instances import Instantiator
from mamba_py.logic.joins import Bindings, Database
from mamba_py.logic.problem import Candidates, Constraints, Groundings, Problem
from mamba_py.logic.program import Mode, Predicate, Program, Rule


def ground(program: Program, evidence: Evidence, *, lazy: bool = True) -> Problem:
    """Unless `lazy` is off, the rules that `_can_wait` are left for `solve` to ground as needed."""
    database = Database(evidence.names, evidence.relations)
    candidates: dict[str, Candidates] = {}
    variables: dict[str, Ints] = {}
    count = 1
    for predicate in program.defined:
        # Gates made on the way only tell what is possible, and are thrown away.
        scratch = Instantiator(program, database, Circuit(count), variables)
        table = database.relations[predicate.name] = _define(scratch, predicate)
        if predicate.mode is Mode.HIDDEN:
            candidates[predicate.name] = Candidates(table, count)
            variables[predicate.name] = candidates[predicate.name].variables
            count += table.size

    instantiator = Instantiator(program, database, Circuit(count), variables)
    constraints, groundings, waiting = [], [], []
    for number, rule in enumerate(program.rules):
        if rule.weight:
            groundings.append(Groundings(number, *_weigh(instantiator, rule)))
        elif rule.counted:
            constraints.append(Constraints(number, *_at_most_one(instantiator, rule)))
        elif lazy and _can_wait(program, rule):
            waiting.append(number)
        else:
            constraints.append(Constraints(number, *_forbid(instantiator, negate(rule.formula))))
    return Problem(
        program,
        database.names,
        candidates,
        instantiator.circuit,
        tuple(constraints),
        tuple(groundings),
        partial(_ground_among, instantiator, waiting),
    )


def _can_wait(program: Program, rule: Rule) -> bool:
    """Whether the rule only forbids hidden atoms to be true together, depending on a test.

    Such a rule may have an instance for every two candidates, and few of them are ever broken.
    """
    violation = negate(rule.formula)
    has_test = any(program.predicates[p].mode is Mode.TEST for p in predicates_in(violation))
    parts = (part for branch in branches(program, violation, flat=True) for part in branch)
    return has_test and all(isinstance(part, Atom) or not program.is_open(part) for part in parts)


def _ground_among(whole: Instantiator, rules: list[int], atoms: Mask) -> list[Constraints]:
    program, database = whole.program, whole.database
    used = set().union(*(predicates_in(program.rules[number].formula) for number in rules))
    relations, variables = dict(database.relations), {}
    for name in used & whole.variables.keys():
        table, chosen = relations[name], atoms[whole.variables[name]]
        assert isinstance(table, Table)
        relations[name] = Table(*(c[chosen] for c in table.columns), size=int(chosen.sum()))
        variables[name] = whole.variables[name][chosen]
    among = Instantiator(program, Database(database.names, relations), whole.circuit, variables)
    blocks = (Constraints(n, *_forbid(among, negate(program.rules[n].formula))) for n in rules)
    return [block for block in blocks if len(block.limits)]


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
