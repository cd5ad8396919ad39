"""Why the atoms of a state are true: what each rests on, and which rules weigh it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mamba_py.arrays import (
    Floats,
    Ints,
    Mask,
    Pairs,
    chain,
    distinct,
    find_all,
    join,
    mark,
    ranks_within,
    total,
)
from mamba_py.logic.canonical import variable_hashes
from mamba_py.logic.circuit import truth
from mamba_py.logic.problem import Problem


class Shares(NamedTuple):
    """`fractions` of the weight of `atoms` fall to the atoms at `positions` in the question."""

    positions: Ints
    atoms: Ints
    fractions: Floats


class Support:
    def __init__(self, problem: Problem, state: Mask) -> None:
        self.problem = problem
        self.state = state

    @cached_property
    def weights(self) -> Floats:
        """What each variable adds to the objective. Variable 0 has what no atom accounts for."""
        return total(self.owners, self._gains, self.problem.first_gate).round(9) + 0.0

    @cached_property
    def owners(self) -> Ints:
        """The atom that each term of the objective is accounted to."""
        problem, owners = self.problem, self.problem.terms.owners
        is_gate = owners >= problem.first_gate
        gates, members = self._reasons
        is_choice = mark(owners[is_gate], len(self.state))[gates >> 1] & (members & 1 == 0)
        is_choice &= members < 2 * problem.first_gate
        gates, members = gates[is_choice] >> 1, members[is_choice] >> 1
        # Hashes settle ties, as they do not depend on which argument comes first.
        order = np.argsort(variable_hashes(problem)[members], kind="stable")
        gates, members = gates[order], members[order]
        counts = ~is_gate & ~np.isin(problem.terms.rules, problem.terms.rules[is_gate])
        weights = total(owners[counts], self._gains[counts], problem.first_gate)
        standing = weights[members]
        is_contested = np.bincount(gates)[gates] > 1
        positions, atoms = self.grounds(members[is_contested])
        standing[is_contested] += total(positions, weights[atoms], int(is_contested.sum()))
        is_best = ranks_within(gates, standing.round(9)) == 0
        resolved = np.arange(len(self.state)) * (np.arange(len(self.state)) < problem.first_gate)
        resolved[gates[is_best]] = members[is_best]
        return resolved[owners]

    def rules(self, variable: int) -> dict[str, float]:
        """The weighted rules behind a variable's weight."""
        return self._rules.get(variable, {})

    def grounds(self, variables: Ints) -> Pairs:
        """The true atoms that rules ask for because these are true, as (position, atom).

        A chain of reasons never returns to a predicate that it has passed. Otherwise a rule with
        `<->` would make each of its sides rest on the other.
        """
        heads, tails = self._reasons
        positions, literals = np.arange(len(variables)), 2 * variables
        passed = self._predicates[variables]
        found = [(positions[:0], variables[:0])]
        while len(positions):
            rows, edges = find_all(heads, literals)
            positions, literals, passed = positions[rows], tails[edges], passed[rows]
            predicates = self._predicates[literals >> 1]
            kept = np.flatnonzero(
                (predicates & passed == 0) & ((predicates == 0) | (literals & 1 == 0))
            )
            kept = kept[distinct(positions[kept], literals[kept])]
            positions, literals, predicates = positions[kept], literals[kept], predicates[kept]
            passed = passed[kept] | predicates
            found.append((positions[predicates != 0], literals[predicates != 0] >> 1))
        positions, atoms = map(np.concatenate, zip(*found, strict=True))
        rows = distinct(positions, atoms)
        return positions[rows], atoms[rows]

    def shares(self, variables: Ints) -> Shares:
        """Each of these atoms bears its own weight, and those of its grounds in equal parts."""
        positions, atoms = self.grounds(variables)
        positions, atoms = chain((np.arange(len(variables)), positions)), chain((variables, atoms))
        return Shares(positions, atoms, 1 / np.bincount(atoms)[atoms])

    @cached_property
    def _gains(self) -> Floats:
        return self.problem.contributions(self.state)

    @cached_property
    def _rules(self) -> dict[int, dict[str, float]]:
        problem, terms = self.problem, self.problem.terms
        counts = problem.changes(self.state) != 0
        found: dict[int, dict[str, float]] = defaultdict(dict)
        columns = (column[counts].tolist() for column in (self.owners, terms.rules, self._gains))
        for owner, number, gain in zip(*columns, strict=True):
            rule = problem.program.rules[number]
            weight = found[owner][rule.name] = round(found[owner].get(rule.name, 0) + gain, 9) + 0.0
            if rule.counted and not weight:
                del found[owner][rule.name]
        return found

    @cached_property
    def _predicates(self) -> Ints:
        """For an atom, a bit that stands for its predicate. For a gate, 0."""
        bits = np.zeros(len(self.state), np.int64)
        for number, candidates in enumerate(self.problem.candidates.values()):
            bits[candidates.variables] = 1 << number % 63
        return bits

    @cached_property
    def _reasons(self) -> Pairs:
        """Edges from true literals to the true literals that they rest on, sorted."""
        state = self.state
        heads, tails = [], []
        for outputs, gates, inputs in self.problem.circuit.layers:
            fails = ~truth(state, outputs)[gates]
            decides = truth(state, inputs) != fails
            heads.append((outputs[gates] ^ fails)[decides])
            tails.append((inputs ^ fails)[decides])
        for rows, literals in self._unwanted_together():
            holds, is_atom = truth(state, literals), literals < 2 * self.problem.first_gate
            is_condition = is_atom & (literals & 1 == 0)
            is_active = ~mark(rows[is_condition & ~holds], int(rows.max(initial=0)) + 1)[rows]
            conditions, escapes = is_active & is_condition, is_active & ~holds
            i, j = join(rows[conditions], rows[escapes])
            heads.append(literals[conditions][i])
            tails.append(literals[escapes][j] ^ 1)
        order = np.argsort(chain(heads), kind="stable")
        return chain(heads)[order], chain(tails)[order]

    def _unwanted_together(self) -> Iterator[Pairs]:
        """Rows of literals that a hard rule forbids, or a weighted one prices, to be all true."""
        problem = self.problem
        for _, rows, literals, limits in problem.constraints:
            is_clause = (np.bincount(rows, minlength=len(limits)) == limits + 1)[rows]
            yield rows[is_clause], literals[is_clause]
        literals, weights = problem.terms.literals, problem.terms.weights
        is_unwanted = mark((literals ^ (weights > 0))[weights != 0], 2 * len(self.state))
        for outputs, gates, inputs in reversed(problem.circuit.layers):
            is_unwanted[inputs[is_unwanted[outputs ^ 1][gates]] ^ 1] = True
            yield gates[is_unwanted[outputs][gates]], inputs[is_unwanted[outputs][gates]]
