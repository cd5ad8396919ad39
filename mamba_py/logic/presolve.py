"""Settling the variables that need no search. No step changes the optimum."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from mamba_py.arrays import (
    Floats,
    Ints,
    Mask,
    among,
    chain,
    distinct,
    group_rows,
    join,
    join_rare,
    mark,
    total,
    unique,
)
from mamba_py.logic.circuit import variable_of
from mamba_py.logic.linear import LinearProgram
from mamba_py.logic.lowering import never_pays
from mamba_py.logic.problem import Constraints

_MAX_ROUNDS = 100
"""A longer chain of consequences is left to the solver, which follows it in linear time."""
_DEPTH = 4
"""How long a chain of implications the dominance bounds follow."""
_TOLERANCE = 1e-9
_MAX_PAIRS_PER_VARIABLE = 1000
"""Chains of implications are not followed through a variable that joins more pairs than this."""
_MANY_ROWS = 20_000
"""Below this, the solver is quicker than looking at one variable after another."""
_ONE, _ZERO = -2, -1


@dataclass
class Presolved:
    """What is left to solve, the variables fixed to true, and those that copy another."""

    rest: LinearProgram
    is_exposed: Mask
    """By the problem's variables."""
    ones: list[Ints] = field(default_factory=list)
    copies: list[tuple[Ints, Ints]] = field(default_factory=list)

    def complete(self, values: Mask) -> Mask:
        """The values of all variables, given those of the rest."""
        return np.append(values[self.rest.variables], (True, False))[self._columns]

    def including(self, conflicts: Constraints) -> LinearProgram:
        """The rest, with these rows of exposed variables."""
        _, rows, literals, limits = conflicts
        columns = self._columns[variable_of(literals)]
        limits = limits - np.bincount(rows[columns == _ONE], minlength=len(limits))
        rows, columns = rows[columns >= 0], columns[columns >= 0]
        return self.rest.with_rows(rows, columns, np.ones_like(rows), limits)

    @cached_property
    def _columns(self) -> Ints:
        """For each variable, the column of the rest that has its value, or `_ONE` or `_ZERO`."""
        columns = np.full(len(self.is_exposed), _ZERO)
        columns[self.rest.variables] = np.arange(self.rest.width)
        columns[chain(self.ones)] = _ONE
        for copies, originals in reversed(self.copies):
            columns[copies] = columns[originals]
        return columns


def presolve(linear: LinearProgram, is_exposed: Mask) -> Presolved | None:
    """Fix and merge variables until nothing changes. None if the rows cannot all hold.

    The result stays right if rows are added that forbid *exposed* variables to be true together.
    """
    done = Presolved(linear, is_exposed.copy())
    for _ in range(_MAX_ROUNDS):
        size = done.rest.width, done.rest.height
        if not _fix(done):
            return None
        _merge(done, sign=1)
        _merge(done, sign=-1)
        if size == (done.rest.width, done.rest.height):
            _merge_equivalents(done)
            _fix_self_defeating(done)
        # While variables are exposed, most of what is left is easy and only waits.
        is_large = done.rest.height >= _MANY_ROWS and not is_exposed.any()
        if is_large and size == (done.rest.width, done.rest.height):
            _make_false(done, never_pays(done.rest))
        if size == (done.rest.width, done.rest.height) or not done.rest.width + done.rest.height:
            break
    return done if _fix(done) else None


def _fix(done: Presolved) -> bool:
    """Fix the variables that a row forces or that are dominated. False if a row cannot hold."""
    linear = done.rest
    rows, columns, coefficients = linear.rows, linear.columns, linear.coefficients
    is_positive = coefficients > 0
    slack = linear.limits - linear.row_sums(np.minimum(coefficients, 0))
    can_break = linear.excess > 0
    is_tight = np.abs(coefficients) > slack[rows]
    must_be_0 = mark(columns[is_tight & is_positive], linear.width)
    must_be_1 = mark(columns[is_tight & ~is_positive], linear.width)
    if (slack < 0).any() or (must_be_0 & must_be_1).any():
        return False

    # A variable takes the value that its weight prefers if that can break no row.
    is_exposed = done.is_exposed[linear.variables]
    breaks_if_1 = is_exposed | mark(columns[can_break[rows] & is_positive], linear.width)
    breaks_if_0 = mark(columns[can_break[rows] & ~is_positive], linear.width)
    is_0 = must_be_0 | (~breaks_if_0 & (linear.weights <= 0))
    most_lost, least_gained = _dominance_bounds(linear, ~breaks_if_1)
    is_0 |= (most_lost < -_TOLERANCE) & ~must_be_1
    is_worth_1 = (~breaks_if_1 & (linear.weights >= 0)) | (
        ~is_exposed & (least_gained > _TOLERANCE)
    )
    is_1 = must_be_1 | (is_worth_1 & ~is_0)
    is_free = ~(is_0 | is_1)
    if not (is_free.all() and can_break.all()):
        done.ones.append(linear.variables[is_1])
        done.rest = linear.part(is_free, can_break, is_1)
    return True


def _dominance_bounds(linear: LinearProgram, is_harmless: Mask) -> tuple[Floats, Floats]:
    """For each variable, the most lost by making it false, and the least gained by making it true.

    Both start from any valid state. A clause reads "if all its conditions, then some conclusion".
    Each that the change breaks is mended by making a condition false in turn, or by making true a
    *harmless* conclusion, which is a condition of no row. Other rows cannot be mended.
    """
    can_break = (linear.excess > 0)[linear.rows]
    is_condition, is_conclusion = (can_break & (s * linear.coefficients > 0) for s in (1, -1))
    condition_rows, conditions = linear.rows[is_condition], linear.columns[is_condition]
    conclusion_rows, conclusions = linear.rows[is_conclusion], linear.columns[is_conclusion]
    unmendable = np.where(linear.is_clause, 0, np.inf)

    prices = np.where(is_harmless, -linear.weights, np.inf).clip(0)[conclusions]
    cheapest_conclusion, other_conclusion = _least(conclusion_rows, prices, linear.height)

    # Making a variable false may break the clauses that conclude it.
    most_lost = np.full(linear.width, np.inf)
    for _ in range(_DEPTH):
        cheapest_condition = np.full(linear.height, np.inf)
        np.minimum.at(cheapest_condition, condition_rows, most_lost[conditions].clip(0))
        mending = np.minimum(cheapest_condition[conclusion_rows], other_conclusion)
        mending += unmendable[conclusion_rows]
        most_lost = linear.weights + total(conclusions, mending, linear.width)

    # Making it true may break those that have it as a condition.
    _, other_condition = _least(condition_rows, most_lost[conditions].clip(0), linear.height)
    mending = np.minimum(cheapest_conclusion[condition_rows], other_condition)
    mending += unmendable[condition_rows]
    return most_lost, linear.weights - total(conditions, mending, linear.width)


def _least(rows: Ints, values: Floats, height: int) -> tuple[Floats, Floats]:
    """The least value of each row, and for each entry the least of the others in its row."""
    best, second = np.full((2, height), np.inf)
    np.minimum.at(best, rows, values)
    is_best = values == best[rows]
    is_best &= np.bincount(rows[is_best], minlength=height)[rows] == 1
    np.minimum.at(second, rows[~is_best], values[~is_best])
    return best, np.where(is_best, second[rows], best[rows])


def _merge(done: Presolved, sign: int) -> None:
    """Given `x -> y`, a costly `y` that nothing else needs can be `x`.

    With the opposite sign, a rewarded `x` that nothing else limits can be `y`.
    """
    linear = done.rest
    is_pushed = sign * linear.coefficients < 0  # by its row, away from the value that it prefers
    pushing_rows = np.bincount(linear.columns[is_pushed], minlength=linear.width)
    follows_one_row = (pushing_rows == 1) & (sign * linear.weights <= 0)
    if sign < 0:
        follows_one_row &= ~done.is_exposed[linear.variables]
    originals, copies = linear.implications[1:][::sign]
    _copy(done, copies[follows_one_row[copies]], originals[follows_one_row[copies]])


def _merge_equivalents(done: Presolved) -> None:
    """Given `x -> y` and `y -> x`, the later is a copy of the earlier."""
    linear = done.rest
    _, conditions, conclusions = linear.implications
    keys = unique(conditions * linear.width + conclusions)
    is_mutual = among(keys, conclusions * linear.width + conditions) & (conditions > conclusions)
    copies, originals = conditions[is_mutual], conclusions[is_mutual]
    once = distinct(copies)
    _copy(done, copies[once], originals[once])


def _fix_self_defeating(done: Presolved) -> None:
    """A variable is false if it implies two of which at most one may be true."""
    linear = done.rest
    _, conditions, conclusions = linear.implications
    roots = implied = unique(conditions)
    for _ in range(_DEPTH):
        i, j = join_rare(implied, conditions, _MAX_PAIRS_PER_VARIABLE)
        roots, implied = chain((roots, roots[i])), chain((implied, conclusions[j]))
        once = distinct(roots, implied)
        roots, implied = roots[once], implied[once]
    entries = np.flatnonzero(linear.is_exclusive[linear.rows])
    i, j = join(implied, linear.columns[entries])
    first, groups = group_rows((roots[i], linear.rows[entries[j]]), len(i))
    _make_false(done, mark(roots[i[first[np.bincount(groups) > 1]]], linear.width))


def _make_false(done: Presolved, columns: Mask) -> None:
    if columns.any():
        done.rest = done.rest.part(~columns, np.ones(done.rest.height, np.bool_))


def _copy(done: Presolved, copies: Ints, originals: Ints) -> None:
    linear = done.rest
    # The copy of a copy waits for the next round.
    stays = ~mark(copies, linear.width)[originals]
    if stays.any():
        copies, originals = copies[stays], originals[stays]
        copying, copied = linear.variables[copies], linear.variables[originals]
        done.copies.append((copying, copied))
        done.is_exposed[copied[done.is_exposed[copying]]] = True
        done.rest = linear.merged(copies, originals)
