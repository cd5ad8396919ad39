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
from mamba_py.logic.circuit import is_negated, literal_of, negation, truth, variable_of
from mamba_py.logic.problem import Gains, Problem


class Shares(NamedTuple):
    """Row `i`: the atom at `positions[i]` gets `fractions[i]` of `atoms[i]`'s weight."""

    positions: Ints
    atoms: Ints
    fractions: Floats


class Support:
    def __init__(self, problem: Problem, state: Mask) -> None:
        self.problem = problem
        self.state = state

    @cached_property
    def gains(self) -> Gains:
        return self.problem.gains(self.state)

    @cached_property
    def weights(self) -> Floats:
        """What each variable adds to the objective. Variable 0 has what no atom accounts for."""
        return total(self.owners, self.gains.values, self.problem.first_gate).round(9) + 0.0

    @cached_property
    def owners(self) -> Ints:
        """The atom that each of the `gains` is accounted to."""
        problem = self.problem
        gates, members = self._best_members()
        owner = np.zeros(len(self.state), np.int64)
        owner[: problem.first_gate] = np.arange(problem.first_gate)
        owner[gates] = members
        return owner[self.gains.owners]

    def rules(self, variable: int) -> dict[str, float]:
        """The weighted rules behind a variable's weight."""
        return self._rules.get(variable, {})

    def grounds(self, variables: Ints) -> Pairs:
        """The true atoms that rules ask for because these are true, as (position, atom).

        A chain of reasons never returns to a predicate that it has passed. Otherwise a rule with
        `<->` would make each of its sides rest on the other.
        """
        heads, tails = self._reasons
        positions, literals = np.arange(len(variables)), literal_of(variables)
        passed = self._predicates[variables]
        found = [(positions[:0], variables[:0])]
        while len(positions):
            rows, edges = find_all(heads, literals)
            positions, literals, passed = positions[rows], tails[edges], passed[rows]
            predicates = self._predicates[variable_of(literals)]
            is_new, is_gate = predicates & passed == 0, predicates == 0
            kept = np.flatnonzero(is_new & (is_gate | ~is_negated(literals)))
            kept = kept[distinct(positions[kept], literals[kept])]
            positions, literals, predicates = positions[kept], literals[kept], predicates[kept]
            passed = passed[kept] | predicates
            found.append((positions[predicates != 0], variable_of(literals[predicates != 0])))
        positions, atoms = map(np.concatenate, zip(*found, strict=True))
        rows = distinct(positions, atoms)
        return positions[rows], atoms[rows]

    def shares(self, variables: Ints) -> Shares:
        """Each atom gets its own weight. That of a ground is split among all that rest on it."""
        positions, atoms = self.grounds(variables)
        positions, atoms = chain((np.arange(len(variables)), positions)), chain((variables, atoms))
        return Shares(positions, atoms, 1 / np.bincount(atoms)[atoms])

    def _best_members(self) -> Pairs:
        """Each true gate that owns a term, beside the one of its true atoms that weighs most."""
        problem, terms = self.problem, self.gains
        is_gate = terms.owners >= problem.first_gate
        is_owning_gate = mark(terms.owners[is_gate], len(self.state))
        heads, tails = self._reasons
        is_member = is_owning_gate[variable_of(heads)] & problem.is_atom(tails)
        gates, members = variable_of(heads[is_member]), variable_of(tails[is_member])
        # Hashes settle ties, as they do not depend on which argument comes first.
        order = np.argsort(variable_hashes(problem)[members], kind="stable")
        gates, members = gates[order], members[order]

        # Members are compared by their own weight and their grounds', without the gates' rules.
        is_counted = ~np.isin(terms.rules, terms.rules[is_gate])
        weights = total(terms.owners[is_counted], terms.values[is_counted], problem.first_gate)
        worth = weights[members]
        has_rival = np.bincount(gates)[gates] > 1
        positions, atoms = self.grounds(members[has_rival])
        worth[has_rival] += total(positions, weights[atoms], int(has_rival.sum()))
        is_best = ranks_within(gates, worth.round(9)) == 0
        return gates[is_best], members[is_best]

    @cached_property
    def _rules(self) -> dict[int, dict[str, float]]:
        problem, terms = self.problem, self.gains
        found: dict[int, dict[str, float]] = defaultdict(dict)
        columns = (column.tolist() for column in (self.owners, terms.rules, terms.values))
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
        edges = [*self._reasons_of_gates(), *self._reasons_of_atoms()]
        heads, tails = chain(heads for heads, _ in edges), chain(tails for _, tails in edges)
        order = np.argsort(heads, kind="stable")
        return heads[order], tails[order]

    def _reasons_of_gates(self) -> Iterator[Pairs]:
        """A true gate rests on all its inputs, and a false one on those that are false."""
        for outputs, gates, inputs in self.problem.circuit.layers:
            fails = ~truth(self.state, outputs)[gates]
            decides = truth(self.state, inputs) != fails
            heads, tails = (np.where(fails, negation(x), x) for x in (outputs[gates], inputs))
            yield heads[decides], tails[decides]

    def _reasons_of_atoms(self) -> Iterator[Pairs]:
        """Where all conditions of a clause are true, each rests on the conclusions that hold."""
        for rows, literals in self._unwanted_together():
            holds, is_condition = truth(self.state, literals), self.problem.is_atom(literals)
            is_active = ~mark(rows[is_condition & ~holds], int(rows.max(initial=0)) + 1)[rows]
            conditions, conclusions = is_active & is_condition, is_active & ~holds
            i, j = join(rows[conditions], rows[conclusions])
            yield literals[conditions][i], negation(literals[conclusions][j])

    def _unwanted_together(self) -> Iterator[Pairs]:
        """Rows of literals that a hard rule forbids, or a weighted one prices, to be all true."""
        problem = self.problem
        for _, rows, literals, limits in problem.constraints:
            is_clause = (np.bincount(rows, minlength=len(limits)) == limits + 1)[rows]
            yield rows[is_clause], literals[is_clause]
        is_unwanted = np.zeros(2 * len(self.state), np.bool_)
        for _, literals, _, weights, _ in problem.terms():
            is_unwanted[(literals ^ (weights > 0))[weights != 0]] = True
        for outputs, gates, inputs in reversed(problem.circuit.layers):
            is_unwanted[negation(inputs[is_unwanted[negation(outputs)][gates]])] = True
            yield gates[is_unwanted[outputs][gates]], inputs[is_unwanted[outputs][gates]]
