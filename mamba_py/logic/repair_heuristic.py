"""The repair heuristic for the time limit: drop atoms from a state until all hard rules hold."""

import time
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import numpy as np

from mamba_py.arrays import Floats, Ints, Mask, chain, locate, mark, ranks_within, sort, total
from mamba_py.deadline import check_deadline
from mamba_py.logic.circuit import is_negated, truth, variable_of
from mamba_py.logic.problem import FORCED, Constraints, Problem, stacked
from mamba_py.logic.tabu_search import heavy_independent_set

_SECONDS_OF_TABU_SEARCH = 1.0


class RepairHeuristic:
    """Keeps the `best` valid state so far, and adds to `conflicts` those that it meets."""

    def __init__(self, problem: Problem, conflicts: list[Constraints]) -> None:
        self._problem, self._conflicts = problem, conflicts
        self.best: Mask | None = None
        self.has_chosen_greedily = False

    def choose_greedily(self) -> None:
        """Of the atoms that cost nothing, take each that fits, by falling worth."""
        if not self.has_chosen_greedily:
            self._take_in_turn(self._free, _by_worth)
            self.has_chosen_greedily = True

    def run(self, last: Mask) -> None:
        """Start from the search's last state, and from all atoms that cost nothing."""
        problem = self._problem
        self._drop_from(last)
        self.choose_greedily()
        self._drop_from(problem.all_false)
        either = problem.circuit.evaluate((self._free | last)[: problem.first_gate])
        # Each try meets conflicts that the next one avoids.
        known, deadline = 0, time.monotonic() + _SECONDS_OF_TABU_SEARCH
        while known < len(self._conflicts) and time.monotonic() < deadline:
            known = len(self._conflicts)
            self._take_in_turn(either, self._by_tabu_search)

    @cached_property
    def _free(self) -> Mask:
        problem = self._problem
        worth = np.zeros(problem.circuit.variables)
        for terms in problem.terms():
            np.add.at(worth, terms.owners, terms.weights)
        return problem.circuit.evaluate(worth[: problem.first_gate] >= 0)

    def _drop_from(self, start: Mask) -> None:
        """Drop atoms until the state is valid. What is dropped stays out, so this is quick."""
        problem = self._problem
        state, worth = _pool_and_worth(problem, start)
        order = np.argsort(-worth, kind="stable")
        while state is not None:
            known = stacked((*problem.constraints, *self._conflicts))
            state = _fitting(problem, known, state, order, worth)
            if state is None or not self._offer(state):
                return

    def _take_in_turn(self, start: Mask, priority: Callable[[Floats], Floats]) -> None:
        """Take each atom if it fits beside those before it.

        Atoms are tried in batches, which shrink where conflicts are dense. A large batch would
        show mostly the conflicts among atoms that are never taken.
        """
        problem = self._problem
        pool, worth = _pool_and_worth(problem, start)
        if pool is None:
            return
        order = np.argsort(-priority(worth), kind="stable")
        waiting = order[(pool & problem.is_exposed & np.isfinite(worth))[order]]
        known = stacked((*problem.constraints, *self._conflicts))
        if (known.violated(_without(problem, pool, waiting)) & ~known.violated(pool)).any():
            # Other atoms need these, and would be lost for good while they wait for their turn.
            waiting = waiting[:0]
        size, taken = len(waiting), None
        while taken is None or len(waiting):
            tried = _without(problem, pool, waiting[size:])
            if (state := _fitting(problem, known, tried, order, worth)) is None:
                return
            is_new = taken is None or (state != taken).any()
            if is_new and (broken := self._offer(state)):
                known, size = stacked((known, *broken)), max(size // 2, 1)
                continue
            batch, waiting = waiting[:size], waiting[size:]
            pool, taken = _without(problem, pool, batch[~state[batch]]), state
            if state[batch].any():
                size *= 2

    def _offer(self, state: Mask) -> list[Constraints]:
        """The conflicts of a state that breaks no known row. With none, it may be the best."""
        problem = self._problem
        broken = problem.conflicts(state)
        self._conflicts += broken
        if not broken and (
            self.best is None or problem.objective(state) > problem.objective(self.best)
        ):
            self.best = state
        return broken

    def _by_tabu_search(self, worth: Floats) -> Floats:
        """First come atoms that are worth much together, and in no conflict of two."""
        _, rows, literals, _ = stacked(self._conflicts)
        is_paired = np.bincount(rows)[rows] == 2
        ends = variable_of(literals[is_paired][np.argsort(rows[is_paired], kind="stable")])
        atoms, places = np.unique(ends, return_inverse=True)
        # An atom that is demanded outweighs all others together.
        most = float(np.abs(worth[np.isfinite(worth)]).sum()) + 1
        is_chosen = heavy_independent_set(worth[atoms].clip(max=most), places[::2], places[1::2])
        return np.where(mark(atoms[~is_chosen], len(worth)), worth - 2 * most, worth)


def _by_worth(worth: Floats) -> Floats:
    return worth


def _pool_and_worth(problem: Problem, start: Mask) -> tuple[Mask | None, Floats]:
    """The atoms of a state that are worth trying, and what each adds to the objective."""
    gains = problem.gains(start)
    worth = total(gains.owners, gains.values, problem.circuit.variables)
    worth[_demanded(problem.constraints)] = np.inf
    # At-most-one rules come last, or an atom that must go anyway could push out its rival.
    rules = problem.program.rules
    plain = [b for b in problem.constraints if b.rule == FORCED or not rules[b.rule].counted]
    return _dropping(problem, plain, start, worth), worth


def _fitting(
    problem: Problem, known: Constraints, state: Mask, order: Ints, worth: Floats
) -> Mask | None:
    """A part of the state that breaks no known row, if dropping atoms can give one."""
    check_deadline()
    return _dropping(problem, [known], _greedy(problem, known, state, order), worth)


def _without(problem: Problem, state: Mask, atoms: Ints) -> Mask:
    return problem.circuit.evaluate((state & ~mark(atoms, len(state)))[: problem.first_gate])


def _demanded(blocks: Iterable[Constraints]) -> Ints:
    """The variables whose negation a row forbids outright."""
    return chain(
        variable_of(literals[is_negated(literals) & (limits[rows] == 0)])
        for _, rows, literals, limits in blocks
    )


def _greedy(problem: Problem, block: Constraints, state: Mask, order: Ints) -> Mask:
    """Take the state's atoms in this order, but for each that would overfill a row of atoms."""
    _, rows, literals, limits = block
    is_open = block.violated(state) & ~mark(rows[~problem.is_atom(literals)], len(limits))
    competes = is_open[rows] & truth(state, literals)
    by_atom, rivals = sort(variable_of(literals[competes]))
    rows, order = rows[competes][by_atom], order[mark(rivals, len(state))[order]]
    room, atoms = limits.copy(), state[: problem.first_gate].copy()
    for atom, start, count in zip(order, *locate(rivals, order), strict=True):
        own = rows[start : start + count]
        atoms[atom] = room[own].all()
        room[own] -= atoms[atom]
    return problem.circuit.evaluate(atoms)


def _dropping(
    problem: Problem, blocks: Sequence[Constraints], state: Mask, worth: Floats
) -> Mask | None:
    while broken := [block for block in blocks if block.violated(state).any()]:
        dropped = chain(_cheapest(problem, block, state, worth) for block in broken)
        if not len(dropped):
            return None
        state = _without(problem, state, dropped)
    return state


def _cheapest(problem: Problem, block: Constraints, state: Mask, worth: Floats) -> Ints:
    """From each broken row, as many of its least valuable true atoms as it is over its limit."""
    _, rows, literals, limits = block
    holds = truth(state, literals)
    excess = total(rows, holds, len(limits)) - limits
    can_go = holds & (excess[rows] > 0) & problem.is_atom(literals)
    rows, atoms = rows[can_go], variable_of(literals[can_go])
    cheapest: Ints = atoms[ranks_within(rows, -worth[atoms]) < excess[rows]]
    return cheapest
