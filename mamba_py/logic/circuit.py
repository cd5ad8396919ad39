"""Ground formulas as Boolean gates over the hidden atoms.

Variable 0 is always true, the hidden atoms follow, and then the gates. A literal is twice its
variable, plus one if it is negated.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mamba_py.arrays import Ints, Mask, chain, group_rows, mark, positions_after_filter

TRUE = 0
FALSE = 1


def literal_of(variables: Ints) -> Ints:
    return 2 * variables


def variable_of(literals: Ints) -> Ints:
    return literals >> 1


def negation(literals: Ints) -> Ints:
    return literals ^ 1


def is_negated(literals: Ints) -> Mask:
    return (literals & 1).astype(np.bool_)


def truth(state: Mask, literals: Ints) -> Mask:
    values: Mask = state[variable_of(literals)] != (is_negated(literals))
    return values


def side_by_side(columns: Sequence[Ints], size: int) -> tuple[Ints, Ints]:
    """Columns of literals as one list of (row, literal)."""
    return np.tile(np.arange(size), len(columns)), chain(columns)


class Layer(NamedTuple):
    """The literal `outputs[g]` is true exactly when all `inputs` with `gates == g` are."""

    outputs: Ints
    gates: Ints
    inputs: Ints


class Circuit:
    def __init__(self, variables: int) -> None:
        self.variables = variables
        self.layers: list[Layer] = []

    def conjunction(self, rows: Ints, literals: Ints, size: int) -> Ints:
        """For each of `size` rows, a literal that is true when all of the row's are."""
        return self._gates(rows, literals, size, negated=False)

    def disjunction(self, rows: Ints, literals: Ints, size: int) -> Ints:
        return negation(self._gates(rows, negation(literals), size, negated=True))

    def _gates(self, rows: Ints, literals: Ints, size: int, *, negated: bool) -> Ints:
        is_false = mark(rows[literals == FALSE], size)
        matters = (literals > FALSE) & ~is_false[rows]
        rows, literals = rows[matters], literals[matters]
        result = np.where(is_false, FALSE, TRUE)
        # A row with only one distinct literal is that literal, and needs no gate.
        result[rows] = literals
        is_gate = mark(rows[result[rows] != literals], size)
        if count := int(is_gate.sum()):
            outputs = literal_of(np.arange(self.variables, self.variables + count))
            # A disjunction's own variable is the negated one, so that gates over false atoms are
            # false, which is what `solve` settles ties towards.
            result[is_gate] = outputs = negation(outputs) if negated else outputs
            self.variables += count
            is_input = is_gate[rows]
            gates, inputs = positions_after_filter(is_gate)[rows[is_input]], literals[is_input]
            distinct, _ = group_rows((gates, inputs), len(gates))
            self.layers.append(Layer(outputs, gates[distinct], inputs[distinct]))
        return result

    def evaluate(self, atoms: Mask) -> Mask:
        """The state of every variable, given that of the hidden atoms."""
        state = np.zeros(self.variables, np.bool_)
        state[: len(atoms)] = atoms
        state[0] = True
        for outputs, gates, inputs in self.layers:
            fails = mark(gates[~truth(state, inputs)], len(outputs))
            state[variable_of(outputs)] = fails == (is_negated(outputs))
        return state
