"""A heavy set of atoms of which no two are rivals, by tabu search. Nothing is proved of it."""

import numpy as np

from mamba_py.arrays import Floats, Ints, Mask, chain, distinct

_STEPS_PER_ATOM = 5
_MOST_WORK = 20_000_000
"""Steps times atoms."""
_TENURE = 7
"""For at least so many steps, an atom that was pushed out stays out."""


def heavy_independent_set(weights: Floats, ones: Ints, others: Ints) -> Mask:
    """`ones[i]` and `others[i]` are rivals.

    Each step takes the atom that gains most, or loses least, when its rivals make way.
    """
    size = len(weights)
    atoms, rivals = chain((ones, others)), chain((others, ones))
    once = distinct(atoms, rivals)
    rivals_of = np.split(rivals[once], np.searchsorted(atoms[once], np.arange(1, size)))
    chosen, best = np.zeros((2, size), np.bool_)
    gains, barred_until = weights.copy(), np.zeros(size, np.int64)
    weight = best_weight = 0.0
    for step in range(min(_STEPS_PER_ATOM * size, _MOST_WORK // max(size, 1))):
        is_open = ~chosen & (barred_until <= step)
        if not is_open.any():
            continue
        atom = np.where(is_open, gains, -np.inf).argmax()
        weight += gains[atom]
        for rival in rivals_of[atom][chosen[rivals_of[atom]]]:
            chosen[rival] = False
            # A tenure that varies keeps the search from going in circles.
            barred_until[rival] = step + _TENURE + step % (2 * _TENURE - 1)
            gains[rivals_of[rival]] += weights[rival]
        chosen[atom] = True
        gains[rivals_of[atom]] -= weights[atom]
        if weight > best_weight:
            best, best_weight = chosen.copy(), weight
    return np.array(best)
