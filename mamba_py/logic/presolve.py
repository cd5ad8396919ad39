"""Fixing the variables that need no search."""

import numpy as np

from mamba_py.arrays import Ints, chain, mark
from mamba_py.logic.linear import LinearProgram

_MAX_ROUNDS = 100
"""A longer chain of consequences is left to the solver, which follows it in linear time."""


def presolve(linear: LinearProgram) -> tuple[LinearProgram, Ints] | None:
    """A smaller program with the same optimum, and the variables fixed to true on the way.

    None if the rows cannot all hold.
    """
    ones = []
    for _ in range(_MAX_ROUNDS):
        rows, columns, coefficients = linear.rows, linear.columns, linear.coefficients
        is_positive = coefficients > 0
        slack = linear.limits - linear.row_sums(np.minimum(coefficients, 0))
        can_break = linear.row_sums(np.maximum(coefficients, 0)) > linear.limits
        is_tight = np.abs(coefficients) > slack[rows]
        must_be_0 = mark(columns[is_tight & is_positive], linear.width)
        must_be_1 = mark(columns[is_tight & ~is_positive], linear.width)
        if (slack < 0).any() or (must_be_0 & must_be_1).any():
            return None

        # A variable takes the value that its weight prefers if that can break no row.
        risks_1 = mark(columns[can_break[rows] & is_positive], linear.width)
        risks_0 = mark(columns[can_break[rows] & ~is_positive], linear.width)
        is_0 = must_be_0 | (~risks_0 & (linear.weights <= 0))
        is_1 = must_be_1 | (~risks_1 & (linear.weights >= 0) & ~is_0)
        is_free = ~(is_0 | is_1)
        if is_free.all() and can_break.all():
            break
        ones.append(linear.variables[is_1])
        linear = linear.part(is_free, can_break, is_1)
    return linear, chain(ones)
