"""Solving many tiny components at once by trying all their states."""

import numpy as np

from mamba_py.arrays import Ints, Mask, ranks_within
from mamba_py.logic.linear import LinearProgram

MAX_COLUMNS = 10


def enumerate_optimum(linear: LinearProgram, parts: Ints) -> Mask | None:
    """The best values, or None if there are no valid ones. No part may exceed `MAX_COLUMNS`."""
    _, parts, sizes = np.unique(parts, return_inverse=True, return_counts=True)
    width = int(sizes.max())
    places = ranks_within(parts, np.zeros(linear.width))
    # Column `s` holds the bits of the number `s`: one value for each place in a part.
    states = (np.arange(2**width) >> np.arange(width)[:, None] & 1).astype(np.float64)
    weights, matrix = np.zeros((len(sizes), width)), np.zeros((linear.height, width))
    weights[parts, places] = linear.weights
    matrix[linear.rows, places[linear.columns]] = linear.coefficients
    row_parts = np.zeros(linear.height, np.int64)
    row_parts[linear.rows] = parts[linear.columns]

    objectives = (weights @ states).round(9)
    rows, broken = np.nonzero(matrix @ states > linear.limits[:, None])
    objectives[row_parts[rows], broken] = -np.inf
    if np.isinf(objectives.max(axis=1)).any():
        return None
    best_states = objectives.argmax(axis=1)
    values: Mask = states[places, best_states[parts]] == 1
    return values
