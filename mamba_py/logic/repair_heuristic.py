"""Making a state valid by dropping atoms, for when there is no time left to search."""

from mamba_py.arrays import Floats, Ints, Mask, chain, mark, ranks_within, total
from mamba_py.logic.circuit import truth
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
        # Atoms that lack support go first, so that they win no at-most-one rule before they do.
        plain = [b for b in blocks if b.rule == FORCED or not problem.program.rules[b.rule].counted]
        blocks = plain or blocks
        dropped = chain(_cheapest(problem, block, state, worth) for block in blocks)
        if not len(dropped):
            return None
        state = problem.circuit.evaluate((state & ~mark(dropped, len(state)))[: problem.first_gate])


def _cheapest(problem: Problem, block: Constraints, state: Mask, worth: Floats) -> Ints:
    """From each broken row, as many of its least valuable true atoms as it is over its limit."""
    _, rows, literals, limits = block
    counts = truth(state, literals)
    excess = total(rows, counts, len(limits)) - limits
    can_go = counts & (excess[rows] > 0) & (literals & 1 == 0) & (literals < 2 * problem.first_gate)
    rows, atoms = rows[can_go], literals[can_go] >> 1
    cheapest: Ints = atoms[ranks_within(rows, -worth[atoms]) < excess[rows]]
    return cheapest
