"""The ground instances of a formula that can be true, each as a literal."""

import operator
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from mamba_py.arrays import Ints, Mask, chain, group_rows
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
from mamba_py.logic.joins import Bindings, Database
from mamba_py.logic.program import NUMBER, Program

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
        found = [self.conjoin(part, Bindings.unit()) for part in branches(self.program, formula)]
        literals = chain(literals for _, literals in found)
        columns = {
            variable: chain(bindings.columns[variable] for bindings, _ in found)
            for variable in sorted(free_variables(formula))
        }
        first, groups = group_rows(columns.values(), len(literals))
        literals = self.circuit.disjunction(groups, literals, len(first))
        possible = literals != FALSE
        return Bindings(columns, groups).take(first[possible]), literals[possible]

    def conjoin(self, branch: Branch, bindings: Bindings) -> tuple[Bindings, Ints]:
        bindings, undecided = self.join(branch, bindings)
        return bindings, self.literals(And(undecided), bindings)

    def join(self, branch: Branch, bindings: Bindings) -> tuple[Bindings, Branch]:
        """The bindings that evidence and candidates allow, and the parts that are still open."""
        pending = sorted(branch, key=self._cost)
        undecided = tuple(part for part in pending if self.program.is_open(part))
        pending = [p for p in pending if p not in undecided or has_table(self.program, p)]
        while pending and len(bindings):
            for part in [p for p in pending if free_variables(p) <= bindings.columns.keys()]:
                bindings = bindings.take(self.literals(part, bindings) != FALSE)
                pending.remove(part)
            atoms = [part for part in pending if isinstance(part, Atom)]
            tables = [atom for atom in atoms if has_table(self.program, atom)]
            tests = [atom for atom in atoms if atom not in tables]
            if pending:
                for test in tests:
                    bindings = self.database.narrow(bindings, test)
                bindings, used = self.database.extend(bindings, tables, tests)
                pending.remove(used)
        return (bindings if len(bindings) else self._no_rows(branch, bindings)), undecided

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
        found = [self.conjoin(part, start) for part in branches(self.program, formula.body, outer)]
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
        return Bindings({**columns, **bindings.columns}, bindings.origins)
