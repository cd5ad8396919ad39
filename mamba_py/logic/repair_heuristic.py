"""The repair heuristic for the time limit: drop atoms from a state until all hard rules hold."""

from mamba_py.arrays import Floats, Ints, Mask, chain, mark, ranks_within, total
from mamba_py.logic.circuit import truth, variable_of
from mamba_py.logic.problem import FORCED, Constraints, Problem


def repair_by_dropping(problem: Problem, state: Mask) -> Mask | None:
    """A valid state with no atom that this one lacks, or None if dropping atoms finds none."""
    terms = problem.terms
    worth = total(terms.owners, problem.contributions(state), problem.circuit.variables)
    conflicts: list[Constraints] = []
    while True:
        blocks = [b for b in (*problem.constraints, *conflicts) if b.violated(state).any()]
        if not blocks:
            if not (conflicts := problem.conflicts(state)):
                return state
            continue
        # At-most-one rules come last, or an atom that must go anyway could push out its rival.
        plain = [b for b in blocks if b.rule == FORCED or not problem.program.rules[b.rule].counted]
        blocks = plain or blocks
        dropped = chain(_cheapest(problem, block, state, worth) for block in blocks)
        if not len(dropped):
            return None
        state = problem.circuit.evaluate((state & ~mark(dropped, len(state)))[: problem.first_gate])


def _cheapest(problem: Problem, block: Constraints, state: Mask, worth: Floats) -> Ints:
    """From each broken row, as many of its least valuable true atoms as it is over its limit."""
    _, rows, literals, limits = block
    holds = truth(state, literals)
    excess = total(rows, holds, len(limits)) - limits
    can_go = holds & (excess[rows] > 0) & problem.is_atom(literals)
    rows, atoms = rows[can_go], variable_of(literals[can_go])
    cheapest: Ints = atoms[ranks_within(rows, -worth[atoms]) < excess[rows]]
    return cheapest
