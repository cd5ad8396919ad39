"""The ground problem as a 0-1 linear program."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mamba_py.arrays import Column, Floats, Ints, Mask, chain, group_rows, mark, total
from mamba_py.logic.circuit import Layer, truth
from mamba_py.logic.problem import Constraints, Problem

GATE = -1
"""In place of a rule's number: the row defines a gate."""


@dataclass(frozen=True)
class LinearProgram:
    """Maximise `weights · x + constant` while each row's `coefficients · x` is within its limit.

    The matrix is a list of entries. Column `j` stands for the problem's variable `variables[j]`.
    """

    variables: Ints
    weights: Floats
    constant: float
    rows: Ints
    columns: Ints
    coefficients: Ints
    limits: Ints
    rules: Ints

    @property
    def width(self) -> int:
        return len(self.variables)

    @property
    def height(self) -> int:
        return len(self.limits)

    @cached_property
    def excess(self) -> Ints:
        """By how much each row can go over its limit."""
        return self.row_sums(np.maximum(self.coefficients, 0)) - self.limits

    @cached_property
    def is_clause(self) -> Mask:
        """Whether a row can break, but only with every one of its variables against it."""
        is_slight = np.abs(self.coefficients) < self.excess[self.rows]
        return (self.excess > 0) & ~mark(self.rows[is_slight], self.height)

    def merged(self, copies: Ints, originals: Ints) -> LinearProgram:
        """Without the columns `copies`, which take the values of the `originals`."""
        targets = np.arange(self.width)
        targets[copies] = originals
        rows, columns, coefficients = _summed(self.rows, targets[self.columns], self.coefficients)
        weights = total(targets, self.weights, self.width).round(9)
        whole = replace(
            self, weights=weights, rows=rows, columns=columns, coefficients=coefficients
        )
        return whole.part(~mark(copies, self.width), whole.excess > 0)

    def row_sums(self, entries: Column) -> Ints:
        return total(self.rows, entries, self.height).astype(np.int64)

    def violated(self, values: Mask) -> Mask:
        return self.row_sums(self.coefficients * values[self.columns]) > self.limits

    def part(self, columns: Mask, rows: Mask, values: Mask | None = None) -> LinearProgram:
        """These columns and rows alone, with the other columns at `values`, or else at 0."""
        limits, constant = self.limits, self.constant
        if values is not None:
            ones = values & ~columns
            limits = limits - self.row_sums(self.coefficients * ones[self.columns])
            constant += float(self.weights[ones].sum())
        kept = columns[self.columns] & rows[self.rows]
        return LinearProgram(
            self.variables[columns],
            self.weights[columns],
            constant,
            (np.cumsum(rows) - 1)[self.rows[kept]],
            (np.cumsum(columns) - 1)[self.columns[kept]],
            self.coefficients[kept],
            limits[rows],
            self.rules[rows],
        )


class Answer(NamedTuple):
    """If the search `finished`, the best values, or None if none are valid. Else a guess."""

    values: Mask | None
    finished: bool
    bound: float = math.inf


def linearise(problem: Problem) -> LinearProgram:
    """Gates are tied to their inputs only in the direction that an optimum could cheat in."""
    size = problem.circuit.variables
    literals, weights = problem.terms.literals, problem.terms.weights
    # Sums of weights are rounded so that they do not depend on the order of the rules.
    objective = total(literals >> 1, np.where(literals & 1, -weights, weights), size).round(9)
    constant = float(weights @ (literals & 1) - weights @ truth(problem.all_false, literals))

    # A literal is wanted if making it true can help: with the objective, or with a limit.
    is_wanted = np.column_stack((objective > 0, objective < 0)).ravel()
    blocks = list(problem.constraints)
    for block in blocks:
        is_wanted[block.literals ^ 1] = True
    for layer in reversed(problem.circuit.layers):
        for block in _gate_rows(layer, is_wanted):
            is_wanted[block.literals ^ 1] = True
            blocks.append(block)

    heights = [len(block.limits) for block in blocks]
    starts = np.cumsum([0, *heights])
    rows = chain(start + block.rows for start, block in zip(starts, blocks, strict=False))
    literals = chain(block.literals for block in blocks)
    limits = chain(block.limits for block in blocks)
    limits -= np.bincount(rows[literals & 1 == 1], minlength=len(limits))
    whole = LinearProgram(
        np.arange(size),
        objective,
        constant,
        *_summed(rows, literals >> 1, 1 - 2 * (literals & 1)),
        limits,
        np.repeat(np.array([block.rule for block in blocks], np.int64), heights),
    )
    is_used = is_wanted.reshape(-1, 2).any(axis=1) | (whole.variables < problem.first_gate)
    is_used[0] = False
    return whole.part(is_used, np.ones(whole.height, np.bool_), whole.variables == 0)


def _summed(rows: Ints, columns: Ints, coefficients: Ints) -> tuple[Ints, Ints, Ints]:
    """One entry for each row and column, and none of 0."""
    first, entries = group_rows((rows, columns), len(rows))
    sums = total(entries, coefficients, len(first)).astype(np.int64)
    first = first[sums != 0]
    return rows[first], columns[first], sums[sums != 0]


def _gate_rows(layer: Layer, is_wanted: Mask) -> tuple[Constraints, Constraints]:
    outputs, gates, inputs = layer
    needs = is_wanted[outputs[gates]]
    count = int(needs.sum())
    output_needs_inputs = Constraints(
        GATE,
        np.tile(np.arange(count), 2),
        chain((outputs[gates[needs]], inputs[needs] ^ 1)),
        np.ones(count, np.int64),
    )
    is_forced = is_wanted[outputs ^ 1]
    rows = (np.cumsum(is_forced) - 1)[gates[is_forced[gates]]]
    inputs_force_output = Constraints(
        GATE,
        chain((rows, np.arange(int(is_forced.sum())))),
        chain((inputs[is_forced[gates]], outputs[is_forced] ^ 1)),
        np.bincount(rows),
    )
    return output_needs_inputs, inputs_force_output
