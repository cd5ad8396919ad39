"""Why the atoms of a state are true: what each rests on, and which rules weigh it."""

from collections import defaultdict
from functools import cached_property

import numpy as np

from mamba_py.logic.arrays import Floats, Ints, Mask, chain, total
from mamba_py.logic.circuit import truth
from mamba_py.logic.problem import Problem


class Support:
    def __init__(self, problem: Problem, state: Mask) -> None:
        self.problem = problem
        self.state = state

    @cached_property
    def weights(self) -> Floats:
        """What each variable adds to the objective. Variable 0 has what no atom accounts for."""
        gains = self.problem.contributions(self.state)
        return total(self.problem.terms.owners, gains, self.problem.first_gate).round(9) + 0.0

    def rules(self, variable: int) -> dict[str, float]:
        """The weighted rules behind a variable's weight."""
        return self._rules.get(variable, {})

    def grounds(self, variable: int) -> list[int]:
        """The true atoms of earlier predicates that hard rules ask for because this one is true."""
        seen, pending = {variable}, [variable]
        while pending:
            for needed in self._needs.get(pending.pop(), ()):
                if needed not in seen:
                    seen.add(needed)
                    pending.append(needed)
        first = self._first_of_predicate[variable]
        return sorted(atom for atom in seen if atom < first)

    @cached_property
    def _rules(self) -> dict[int, dict[str, float]]:
        problem, terms = self.problem, self.problem.terms
        gains = problem.contributions(self.state)
        counts = truth(self.state, terms.literals) != truth(problem.all_false, terms.literals)
        found: dict[int, dict[str, float]] = defaultdict(dict)
        columns = (
            terms.owners[counts].tolist(),
            terms.rules[counts].tolist(),
            gains[counts].tolist(),
        )
        for owner, rule, gain in zip(*columns, strict=True):
            name = problem.program.rules[rule].name
            found[owner][name] = round(found[owner].get(name, 0.0) + gain, 9) + 0.0
        return found

    @cached_property
    def _first_of_predicate(self) -> Ints:
        """For an atom, its predicate's first variable. For a gate, 0."""
        first = np.zeros(self.problem.circuit.variables, np.int64)
        for candidates in self.problem.candidates.values():
            first[candidates.variables] = candidates.offset
        return first

    @cached_property
    def _needs(self) -> dict[int, list[int]]:
        """Edges from each true variable to the true variables that it rests on directly."""
        state, problem = self.state, self.problem
        heads, tails = [], []
        # What a gate reads belongs to a predicate no later than this one's.
        latest = self._first_of_predicate.copy()
        for outputs, gates, inputs in problem.circuit.layers:
            sources, targets = outputs[gates] >> 1, inputs >> 1
            np.maximum.at(latest, sources, latest[targets])
            rests = state[sources] & state[targets] & ((outputs[gates] ^ inputs) & 1 == 0)
            heads.append(sources[rests])
            tails.append(targets[rests])
        for _, rows, literals, limits in problem.constraints:
            # A clause whose conditions all hold: its latest atom needs the true conclusions.
            variables, is_condition = literals >> 1, literals & 1 == 0
            is_idle = total(rows, is_condition & ~state[variables], len(limits)) > 0
            head = np.zeros(len(limits), np.int64)
            is_atom = is_condition & (variables < problem.first_gate)
            np.maximum.at(head, rows[is_atom], variables[is_atom])
            rests = ~is_condition & state[variables] & ~is_idle[rows]
            rests &= latest[variables] < latest[head[rows]]
            heads.append(head[rows[rests]])
            tails.append(variables[rests])
        needs: dict[int, list[int]] = defaultdict(list)
        for source, target in zip(chain(heads).tolist(), chain(tails).tolist(), strict=True):
            needs[source].append(target)
        return needs
