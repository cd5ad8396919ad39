"""The instances of a formula that are true in one state."""

from collections.abc import Iterator

import numpy as np

from mamba_py.arrays import Mask
from mamba_py.logic.branches import branches, enumerable_form
from mamba_py.logic.circuit import TRUE, Circuit
from mamba_py.logic.formulas import Atom, Constant, Formula, free_variables, leaves
from mamba_py.logic.instances import Instantiator, owning_atom
from mamba_py.logic.joins import Bindings, Database
from mamba_py.logic.problem import Problem
from mamba_py.logic.program import Rule
from mamba_py.logic.wording import Values


class World:
    """The evidence, and the true hidden atoms as if they were evidence too."""

    def __init__(self, problem: Problem, state: Mask) -> None:
        self.problem = problem
        self.state = state
        true = {
            name: candidates.table.subset(state[candidates.variables])
            for name, candidates in problem.candidates.items()
        }
        database = Database(problem.database.relations | true, problem.database.constants)
        self._instantiator = Instantiator(problem.program, database, Circuit(1), {})

    def flipping(self, variable: int) -> "World":
        """The world in which only this atom is otherwise."""
        state = self.state.copy()
        state[variable] ^= True
        return World(self.problem, state)

    def instances(self, formula: Formula, given: Values) -> list[Values]:
        """The given values, completed in each way that makes the formula true."""
        start = Bindings(
            {x: np.array([value]) for x, value in given.items()}, np.zeros(1, np.int64)
        )
        wanted = sorted(free_variables(formula).union(given))
        found: dict[tuple[tuple[str, int | float], ...], None] = {}
        for branch in branches(self.problem.program, formula, frozenset(given)):
            bindings, literals = self._instantiator.conjoin(branch, start, frozenset(wanted))
            columns = {x: bindings.columns[x] for x in wanted if x in bindings.columns}
            for row in np.flatnonzero(literals == TRUE):
                found[tuple((x, column[row].item()) for x, column in columns.items())] = None
        return list(map(dict, found))

    def bearing_on(self, rule: Rule, variable: int) -> list[Values]:
        """The instances that are accounted to an atom, or of a hard rule those broken with it."""
        program = self.problem.program
        formula, _ = enumerable_form(program, rule)
        is_accounted = rule.weight and not rule.counted
        atoms = [owning_atom(program, formula)] if is_accounted else list(leaves(formula))
        return [
            instance
            for atom in atoms
            if isinstance(atom, Atom) and atom.variables <= free_variables(formula)
            for given in self._matching(atom, variable)
            for instance in self.instances(formula, given)
        ]

    def _matching(self, atom: Atom, variable: int) -> Iterator[Values]:
        """The values, if there are any, under which the atom is this ground one."""
        predicate, constants = self.problem.atom(variable)
        if atom.predicate != predicate:
            return
        values: dict[str, int] = {}
        for term, constant in zip(atom.arguments, constants, strict=True):
            if isinstance(term, Constant):
                if self.problem.database.constants[term] != constant:
                    return
            elif values.setdefault(term, constant) != constant:
                return
        yield values
