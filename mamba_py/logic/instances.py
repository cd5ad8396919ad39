"""The ground instances of a formula that can be true, each as a literal."""

import operator
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from mamba_py.arrays import Ints, Mask, chain, group_rows
from mamba_py.deadline import check_deadline
from mamba_py.logic.branches import Branch, branches, has_table
from mamba_py.logic.circuit import (
    FALSE,
    TRUE,
    Circuit,
    literal_of,
    negation,
    side_by_side,
)
from mamba_py.logic.evidence import Test
from mamba_py.logic.formulas import (
    And,
    Atom,
    Exists,
    Formula,
    Iff,
    Not,
    Or,
    TermComparison,
    conjuncts,
    free_variables,
)
from mamba_py.logic.joins import Bindings, Database, Join
from mamba_py.logic.program import NUMBER, Program

_SMALL_JOIN = 20_000
_SMALL_GROWTH = 4

_OPERATORS: Mapping[str, Callable[[Any, Any], Mask]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def owning_atom(program: Program, formula: Formula) -> Atom | None:
    """The first hidden atom that the formula needs, to which its weight is accounted."""
    return next((p for p in conjuncts(formula) if isinstance(p, Atom) and program.is_open(p)), None)


class Instantiator:
    """`variables` has, for each hidden predicate, the variable of each row of its table."""

    def __init__(
        self, program: Program, database: Database, circuit: Circuit, variables: Mapping[str, Ints]
    ) -> None:
        self.program = program
        self.database = database
        self.circuit = circuit
        self.variables = variables

    def instances(self, formula: Formula) -> tuple[Bindings, Ints]:
        """Each distinct binding of the free variables, and the formula's literal under it."""
        free = free_variables(formula)
        found = [self.conjoin(x, Bindings.unit(), free) for x in branches(self.program, formula)]
        literals = chain(literals for _, literals in found)
        bindings = Bindings.end_to_end([bindings for bindings, _ in found], sorted(free))
        first, groups = group_rows(bindings.columns.values(), len(literals))
        if len(first) < len(literals):
            literals = self.circuit.disjunction(groups, literals, len(first))
        else:
            literals = literals[first]
        possible = literals != FALSE
        return bindings.take(first[possible]), literals[possible]

    def conjoin(
        self, branch: Branch, bindings: Bindings, wanted: frozenset[str]
    ) -> tuple[Bindings, Ints]:
        bindings, undecided = self.join(branch, bindings, wanted)
        return bindings, self.literals(And(undecided), bindings)

    def join(
        self, branch: Branch, bindings: Bindings, wanted: frozenset[str] = frozenset()
    ) -> tuple[Bindings, Branch]:
        """The bindings that evidence and candidates allow, and the parts that are still open.

        A variable that is neither `wanted` nor in an open part may get only some of its values.
        """
        undecided = tuple(sorted(filter(self.program.is_open, branch), key=self._cost))
        return self._join(
            branch, bindings, wanted.union(*map(free_variables, undecided))
        ), undecided

    def _join(self, branch: Branch, bindings: Bindings, wanted: frozenset[str]) -> Bindings:
        program, database = self.program, self.database
        if not all(map(database.can_hold, branch)):
            return self._no_rows(branch, bindings)
        pending = [p for p in branch if has_table(program, p) or not program.is_open(p)]
        pending.sort(key=self._cost)
        choices = [p for p in branch if isinstance(p, Or) and program.is_open(p)]
        while pending and len(bindings):
            check_deadline()
            bound = frozenset(bindings.columns)
            for part in pending:
                if free_variables(part) <= bound and len(bindings):
                    bindings = self._filtered(part, bindings)
            pending = [part for part in pending if not free_variables(part) <= bound]
            if not pending or not len(bindings):
                break
            atoms = [part for part in pending if isinstance(part, Atom)]
            tables = [atom for atom in atoms if has_table(program, atom)]
            tests = [atom for atom in atoms if not has_table(program, atom)]
            for test in tests:
                bindings = database.narrow(bindings, test)
            join = database.smallest_join(bindings, tables, tests)
            if _multiplies(join, bindings):
                join = _cut_to_witnesses(join, pending, wanted | bound)
            if _multiplies(join, bindings):
                if choice := _linking_choice([*pending, *choices], bound):
                    others = tuple(part for part in (*pending, *choices) if part is not choice)
                    return self._join_cases(choice, others, bindings, wanted)
                through_tests = database.joins_through_tests(bindings, tests, tables)
                join = min((join, *through_tests), key=lambda each: each.size)
            bindings, rows = join.extend(bindings)
            if join.atom.predicate in self.variables:
                bindings = bindings.matching(join.atom, rows)
            pending = [part for part in pending if part is not join.atom]
        return bindings if len(bindings) else self._no_rows(branch, bindings)

    def _join_cases(
        self, choice: Or, others: Branch, bindings: Bindings, wanted: frozenset[str]
    ) -> Bindings:
        cases = ((*others, *conjuncts(case)) for case in choice.operands)
        found = [self._join(case, bindings, wanted) for case in cases]
        return Bindings.end_to_end(found, found[0].columns)

    def _filtered(self, part: Formula, bindings: Bindings) -> Bindings:
        """The bindings under which the part can be true."""
        if not (isinstance(part, Atom) and has_table(self.program, part)):
            return bindings.where(self.literals(part, bindings) != FALSE)
        probes, rows = self.database.find(part, bindings)
        bindings = bindings if len(probes) == len(bindings) else bindings.take(probes)
        return bindings.matching(part, rows) if part.predicate in self.variables else bindings

    def literals(self, formula: Formula, bindings: Bindings) -> Ints:
        """The formula's literal under each binding."""
        size = len(bindings)
        if not size:
            return np.zeros(0, np.int64)
        match formula:
            case Atom():
                return self._atom(formula, bindings)
            case TermComparison(left, sign, right):
                other = right if isinstance(right, float) else self.database.values(right, bindings)
                return np.where(_OPERATORS[sign](bindings.columns[left], other), TRUE, FALSE)
            case Not(operand):
                return negation(self.literals(operand, bindings))
            case Exists():
                return self.circuit.disjunction(*self.witnesses(formula, bindings), size)
            case Iff():
                return self.literals(formula.cases(), bindings)
        columns = [self.literals(operand, bindings) for operand in formula.operands]
        if len(columns) == 1:
            return columns[0]
        gate = self.circuit.disjunction if isinstance(formula, Or) else self.circuit.conjunction
        return gate(*side_by_side(columns, size), size)

    def witnesses(self, formula: Exists, bindings: Bindings) -> tuple[Ints, Ints]:
        """Every way to make the formula true, as (row of the bindings, literal)."""
        outer = free_variables(formula)
        start = bindings.restart(outer)
        found = [self.conjoin(x, start, outer) for x in branches(self.program, formula.body, outer)]
        return chain(inner.origins for inner, _ in found), chain(ways for _, ways in found)

    def _atom(self, atom: Atom, bindings: Bindings) -> Ints:
        relation = self.database.relations[atom.predicate]
        if isinstance(relation, Test):
            holds = relation.holds(*self.database.known(atom, bindings).values())
            return np.where(holds, TRUE, FALSE)
        literals = np.full(len(bindings), FALSE)
        probes, rows = self.database.find(atom, bindings)
        variables = self.variables.get(atom.predicate)
        literals[probes] = TRUE if variables is None else literal_of(variables[rows])
        return literals

    def _cost(self, part: Formula) -> int:
        """Of the conditions that can be checked, the cheap ones go first."""
        core = part.operand if isinstance(part, Not) else part
        if isinstance(core, TermComparison):
            return 0
        return 1 if has_table(self.program, core) else 2

    def _no_rows(self, branch: Branch, bindings: Bindings) -> Bindings:
        columns = {
            term: np.zeros(0, np.float64 if kind == NUMBER else np.int64)
            for atom in branch
            if isinstance(atom, Atom)
            for term, kind in zip(
                atom.arguments, self.program.predicates[atom.predicate].types, strict=True
            )
            if isinstance(term, str)
        }
        bindings = bindings.take(chain([]))
        return Bindings({**columns, **bindings.columns}, bindings.origins)


def _multiplies(join: Join, bindings: Bindings) -> bool:
    """Whether the join is so like a product that it pays to look for a way round it."""
    return bool(join.known) and join.size > _SMALL_JOIN + _SMALL_GROWTH * len(bindings)


def _cut_to_witnesses(join: Join, pending: Iterable[Formula], wanted: frozenset[str]) -> Join:
    """If a variable only has to exist, and to differ from n others, any n + 1 values will do."""
    new = join.atom.variables - {join.atom.arguments[at] for at in join.known}
    users = [part for part in pending if part is not join.atom and new & free_variables(part)]
    only_differ = len(new) == 1 and all(map(_is_inequality, users))
    is_enough = wanted.isdisjoint(new) and (only_differ or not users)
    return join.capped(len(users) + 1) if is_enough else join


def _is_inequality(part: Formula) -> bool:
    comparison, sign = (part.operand, "=") if isinstance(part, Not) else (part, "!=")
    return isinstance(comparison, TermComparison) and comparison.operator == sign


def _linking_choice(parts: Iterable[Formula], bound: frozenset[str]) -> Or | None:
    """A disjunction each of whose cases ties a further variable to those that are bound."""

    def links(case: Formula) -> bool:
        atoms = (part for part in conjuncts(case) if isinstance(part, Atom))
        return any(atom.variables - bound and atom.variables & bound for atom in atoms)

    return next((x for x in parts if isinstance(x, Or) and all(map(links, x.operands))), None)
