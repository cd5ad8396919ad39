"""Variables that cost more than all that rests on them can gain, even under two-way rules.

A clause reads "if all its conditions, then some conclusion". Take any valid state and make one
variable false. Each clause that breaks and has one condition is mended by making that false too.
If no other row can break, and what falls is worth no more than the variable costs, it may be false.
"""

from collections import Counter, defaultdict

import numpy as np

from mamba_py.arrays import Mask
from mamba_py.logic.linear import LinearProgram

_MOST_FALLING = 200


def never_pays(linear: LinearProgram) -> Mask:
    clauses = _Clauses(linear)
    found = np.zeros(linear.width, np.bool_)
    for column in np.flatnonzero(linear.weights < 0).tolist():
        if (falling := clauses.falling_with(column)) is not None:
            found[column] = linear.weights[column] + clauses.greatest_worth(falling) <= 0
    return found


class _Clauses:
    def __init__(self, linear: LinearProgram) -> None:
        self._weights: list[float] = linear.weights.tolist()
        conditions: dict[int, set[int]] = defaultdict(set)
        conclusions: dict[int, set[int]] = defaultdict(set)
        entries = linear.rows.tolist(), linear.columns.tolist(), linear.coefficients.tolist()
        for row, column, coefficient in zip(*entries, strict=True):
            (conditions if coefficient > 0 else conclusions)[row].add(column)

        self._conditions_of: dict[int, list[set[int]]] = defaultdict(list)
        """Of each row that concludes a variable. One that is no clause has none to mend it by."""
        self._grounds_of: dict[int, list[set[int]]] = defaultdict(list)
        """The conclusions of each clause that has this variable as its only condition."""
        for row, concluded in conclusions.items():
            given = conditions[row] if linear.is_clause[row] else set()
            for column in concluded:
                self._conditions_of[column].append(given)
            if len(given) == 1:
                self._grounds_of[min(given)].append(concluded)
        self._exclusions_of: dict[int, list[int]] = defaultdict(list)
        for row in np.flatnonzero(linear.is_exclusive).tolist():
            for column in conditions[row]:
                self._exclusions_of[column].append(row)

    def falling_with(self, root: int) -> list[int] | None:
        """All that may have to become false with it. None if a row could break beyond mending."""
        falling, seen = [root], {root}
        for column in falling:
            for given in self._conditions_of[column]:
                if root in given or (column != root and self._is_out_of_force(given, column)):
                    continue
                if len(given) != 1 or len(falling) > _MOST_FALLING:
                    return None
                falling += given - seen
                seen |= given
        return falling[1:]

    def _is_out_of_force(self, conditions: set[int], fallen: int) -> bool:
        """Whether one of the conditions is false, for whichever reason this variable fell."""
        return not any(map(conditions.isdisjoint, self._grounds_of[fallen]))

    def greatest_worth(self, columns: list[int]) -> float:
        """Of those in one at-most-one row, only the best counts."""
        rewarded = [column for column in columns if self._weights[column] > 0]
        sizes = Counter(row for column in rewarded for row in self._exclusions_of[column])
        best: dict[int, float] = defaultdict(float)
        for column in rewarded:
            group = max(self._exclusions_of[column], key=sizes.__getitem__, default=~column)
            best[group] = max(best[group], self._weights[column])
        return sum(best.values())
