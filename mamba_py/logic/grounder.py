"""From a program and evidence to a ground problem, bottom-up."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial

import numpy as np

from mamba_py.arrays import (
    Floats,
    Ints,
    Mask,
    chain,
    flatten,
    group_rows,
    mark,
    positions_after_filter,
)
from mamba_py.errors import MambaWarning
from mamba_py.logic.branches import branches, enumerable_form
from mamba_py.logic.checks import suggestion, typed_constants
from mamba_py.logic.circuit import (
    FALSE,
    TRUE,
    Circuit,
    negation,
    variable_of,
)
from mamba_py.logic.evidence import Evidence, Judge, Table
from mamba_py.logic.formulas import (
    Atom,
    Constant,
    Exists,
    Formula,
    Not,
    negate,
    predicates_in,
)
from mamba_py.logic.instances import Instantiator, owning_atom
from mamba_py.logic.joins import Bindings, Database
from mamba_py.logic.problem import Candidates, Constraints, Groundings, Problem
from mamba_py.logic.program import NUMBER, Mode, Predicate, Program, Rule


def ground(program: Program, evidence: Evidence, *, lazy: bool = True) -> Problem:
    """Unless `lazy` is off, the rules that `_can_wait` are left for `solve` to ground as needed."""
    names, constants = _resolve_constants(program, evidence)
    database = Database(evidence.relations, constants)
    candidates: dict[str, Candidates] = {}
    variables: dict[str, Ints] = {}
    count = 1
    for predicate in program.defined:
        # Gates made on the way only tell what is possible, and are thrown away.
        scratch = Instantiator(program, database, Circuit(count), variables)
        with _blaming(program, predicate):
            table = database.relations[predicate.name] = _define(scratch, predicate)
        if predicate.mode is Mode.HIDDEN:
            candidates[predicate.name] = Candidates(table, count)
            variables[predicate.name] = candidates[predicate.name].variables
            count += table.size

    instantiator = Instantiator(program, database, Circuit(count), variables)
    constraints, groundings, waiting = [], [], []
    for number, rule in enumerate(program.rules):
        with _blaming(program, rule):
            if rule.counted and rule.weight:
                groundings.append(Groundings(number, *_price_of_more(instantiator, rule)))
            elif rule.counted:
                rows, literals, size = _rivals(instantiator, rule)
                constraints.append(Constraints(number, rows, literals, np.ones(size, np.int64)))
            elif rule.weight:
                groundings.append(Groundings(number, *_weigh(instantiator, rule)))
            elif rule.judge or (lazy and _can_wait(program, rule)):
                waiting.append(number)
            else:
                constraints.append(
                    Constraints(number, *_forbid(instantiator, negate(rule.formula)))
                )
    used = set().union(*(predicates_in(program.rules[number].formula) for number in waiting))
    lazy_predicates = frozenset(used & variables.keys())
    return Problem(
        program,
        names,
        candidates,
        instantiator.circuit,
        tuple(constraints),
        tuple(groundings),
        partial(_ground_among, instantiator, waiting, lazy_predicates),
        database,
        lazy_predicates,
    )


def _resolve_constants(
    program: Program, evidence: Evidence
) -> tuple[Sequence[str], dict[Constant, int]]:
    """A name that the evidence lacks becomes a new constant, of which nothing is observed."""
    of_type = cache(evidence.constants)
    numbers: dict[Constant, int] = {}
    added: dict[str, int] = {}
    for constant, kind in typed_constants(program):
        number = of_type(kind).get(constant.name)
        if number is None:
            number = added.setdefault(constant.name, len(evidence.names) + len(added))
            cause = f'this input has no {kind} "{constant.name}"'
            notice = program.error(constant.place, cause + suggestion(constant.name, of_type(kind)))
            warnings.warn(str(notice), MambaWarning, stacklevel=3)
        numbers[constant] = number
    return [*evidence.names, *added] if added else evidence.names, numbers


@contextmanager
def _blaming(program: Program, part: Predicate | Rule) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        cause = f"{part.name} has too many instances; do its atoms share their variables?"
        raise program.error(part.place, cause) from None


def _can_wait(program: Program, rule: Rule) -> bool:
    """Whether the rule only forbids hidden atoms to be true together, depending on a test.

    Such a rule may have an instance for every two candidates, and few of them are ever broken.
    """
    violation = negate(rule.formula)
    has_test = any(program.predicates[p].mode is Mode.TEST for p in predicates_in(violation))
    parts = (part for branch in branches(program, violation, flat=True) for part in branch)
    return has_test and all(isinstance(part, Atom) or not program.is_open(part) for part in parts)


def _ground_among(
    whole: Instantiator, rules: list[int], predicates: frozenset[str], atoms: Mask
) -> list[Constraints]:
    program, database = whole.program, whole.database
    relations, variables = dict(database.relations), {}
    for name in predicates:
        table, chosen = relations[name], atoms[whole.variables[name]]
        assert isinstance(table, Table)
        relations[name] = table.subset(chosen)
        variables[name] = whole.variables[name][chosen]
    among = Instantiator(program, Database(relations, database.constants), whole.circuit, variables)
    blocks = (Constraints(number, *_instances(among, program.rules[number])) for number in rules)
    return [block for block in blocks if len(block.limits)]


def _instances(instantiator: Instantiator, rule: Rule) -> tuple[Ints, Ints, Ints]:
    if not rule.judge:
        return _forbid(instantiator, negate(rule.formula))
    database = instantiator.database
    judge = database.relations[rule.judge.predicate]
    assert isinstance(judge, Judge)
    bindings, literals = instantiator.instances(rule.formula)
    conflicts = list(judge.conflicts(*database.known(rule.judge, bindings).values()))
    rows, members = flatten(conflicts)
    return rows, literals[members], np.bincount(rows, minlength=len(conflicts)) - 1


def _define(instantiator: Instantiator, predicate: Predicate) -> Table:
    program, database = instantiator.program, instantiator.database
    parts = [[np.zeros(0, np.float64 if kind == NUMBER else np.int64) for kind in predicate.types]]
    size = 0
    for head, body in program.definitions:
        if head.predicate == predicate.name and database.can_hold(body):
            for branch in branches(program, body):
                bindings, undecided = instantiator.join(branch, Bindings.unit(), head.variables)
                for part in undecided:
                    if not isinstance(part, Atom):
                        bindings = bindings.where(instantiator.literals(part, bindings) != FALSE)
                parts.append([database.values(term, bindings) for term in head.arguments])
                size += len(bindings)
    return Table(*map(np.concatenate, zip(*parts, strict=True)), size=size)


def _forbid(instantiator: Instantiator, violation: Formula) -> tuple[Ints, Ints, Ints]:
    """A row for each way to make the violation true: not all of its literals may hold."""
    if not instantiator.database.can_hold(violation):
        return chain([]), chain([]), chain([])
    all_rows, all_literals, size = [], [], 0
    for branch in branches(instantiator.program, violation, flat=True):
        bindings, undecided = instantiator.join(branch, Bindings.unit())
        for part in undecided:
            if isinstance(part, Not) and isinstance(part.operand, Exists):
                rows, witnesses = instantiator.witnesses(part.operand, bindings)
                literals = negation(witnesses)
            else:
                rows, literals = np.arange(len(bindings)), instantiator.literals(part, bindings)
            all_rows.append(size + rows)
            all_literals.append(literals)
        size += len(bindings)
    rows, literals = chain(all_rows), chain(all_literals)
    # A row with a false literal can never be broken, and a true literal does not help to keep one.
    can_break = ~mark(rows[literals == FALSE], size)
    matters = can_break[rows] & (literals != TRUE)
    rows, literals = positions_after_filter(can_break)[rows[matters]], literals[matters]
    distinct, _ = group_rows((rows, literals), len(rows))
    rows, literals = rows[distinct], literals[distinct]
    return rows, literals, np.bincount(rows, minlength=int(can_break.sum())) - 1


def _rivals(instantiator: Instantiator, rule: Rule) -> tuple[Ints, Ints, int]:
    """The groups of an at-most-one rule with several members, and how many they are."""
    bindings, literals = instantiator.instances(rule.formula)
    fixed = [column for name, column in bindings.columns.items() if name not in rule.counted]
    _, groups = group_rows(fixed, len(bindings))
    has_rival = np.bincount(groups)[groups] > 1
    kept, rows = np.unique(groups[has_rival], return_inverse=True)
    return rows, literals[has_rival], len(kept)


def _price_of_more(instantiator: Instantiator, rule: Rule) -> tuple[Ints, Ints, Floats]:
    """Every true member of a group pays the price, and one of them gets it back."""
    rows, members, size = _rivals(instantiator, rule)
    literals = chain((members, instantiator.circuit.disjunction(rows, members, size)))
    signs = np.repeat([1.0, -1.0], [len(members), size])
    return literals, variable_of(literals), np.outer(signs, np.ones(len(rule.weight)))


def _weigh(instantiator: Instantiator, rule: Rule) -> tuple[Ints, Ints, Floats]:
    program = instantiator.program
    formula, sign = enumerable_form(program, rule)
    if not instantiator.database.can_hold(formula):
        return chain([]), chain([]), np.zeros((0, len(rule.weight)))
    bindings, literals = instantiator.instances(formula)
    needed = owning_atom(program, formula)
    owners = (
        variable_of(instantiator.literals(needed, bindings)) if needed else np.zeros_like(literals)
    )
    if not any(score for _, score, _ in rule.weight):
        return literals, owners, np.broadcast_to(float(sign), (len(literals), len(rule.weight)))
    factors = [bindings.columns[s] if s else np.ones(len(bindings)) for _, s, _ in rule.weight]
    return literals, owners, sign * np.column_stack(factors)
