"""The ground problem as a 0-1 linear program."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mamba_py.arrays import (
    Column,
    Floats,
    Ints,
    Mask,
    chain,
    group_rows,
    mark,
    positions_after_filter,
    total,
)
from mamba_py.logic.circuit import Layer, is_negated, negation, variable_of
from mamba_py.logic.problem import SEVERAL, Constraints, Problem, stacked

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
        """Whether each row is a clause: exactly one assignment to its variables breaks it."""
        is_slight = np.abs(self.coefficients) < self.excess[self.rows]
        return (self.excess > 0) & ~mark(self.rows[is_slight], self.height)

    @cached_property
    def implications(self) -> tuple[Ints, Ints, Ints]:
        """The rows that say `x -> y`, with each one's `x` and `y`."""
        is_pair = self.is_clause & (np.bincount(self.rows, minlength=self.height) == 2)
        entries = np.flatnonzero(is_pair[self.rows])
        ends = np.full((2, self.height), -1)
        is_conclusion = (self.coefficients[entries] < 0).astype(np.int64)
        ends[is_conclusion, self.rows[entries]] = self.columns[entries]
        rows = np.flatnonzero((ends[0] >= 0) & (ends[1] >= 0))
        return rows, ends[0, rows], ends[1, rows]

    @cached_property
    def is_exclusive(self) -> Mask:
        """Whether each row says that at most one of its variables is true."""
        return ~mark(self.rows[self.coefficients != 1], self.height) & np.equal(self.limits, 1)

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

    def with_rows(
        self, rows: Ints, columns: Ints, coefficients: Ints, limits: Ints
    ) -> LinearProgram:
        """With further rows, numbered from 0. Entries in one place add up."""
        rows, columns, coefficients = _summed(rows, columns, coefficients)
        return replace(
            self,
            rows=chain((self.rows, self.height + rows)),
            columns=chain((self.columns, columns)),
            coefficients=chain((self.coefficients, coefficients)),
            limits=chain((self.limits, limits)),
            rules=chain((self.rules, np.full(len(limits), SEVERAL))),
        )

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
            positions_after_filter(rows)[self.rows[kept]],
            positions_after_filter(columns)[self.columns[kept]],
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
    """A gate is tied to its inputs only in the direction in which a wrong value could pay."""
    weights, constant = _objective(problem)
    blocks, is_wanted = _rows(problem, weights)

    heights = [len(block.limits) for block in blocks]
    _, rows, literals, limits = stacked(blocks)
    # A negated literal is 1 - x, whose 1 moves over to the limit.
    coefficients = np.where(is_negated(literals), -1, 1)
    limits -= np.bincount(rows[is_negated(literals)], minlength=len(limits))
    whole = LinearProgram(
        np.arange(len(weights)),
        weights,
        constant,
        *_summed(rows, variable_of(literals), coefficients),
        limits,
        np.repeat(np.array([block.rule for block in blocks], np.int64), heights),
    )
    is_always_true = whole.variables == 0
    is_used = is_wanted.reshape(-1, 2).any(axis=1) | (whole.variables < problem.first_gate)
    return whole.part(is_used & ~is_always_true, np.ones(whole.height, np.bool_), is_always_true)


def _objective(problem: Problem) -> tuple[Floats, float]:
    """Each variable's weight, and the constant that gives the all-false state an objective of 0."""
    by_literal = np.zeros(2 * problem.circuit.variables)
    for terms in problem.terms():
        np.add.at(by_literal, terms.literals, terms.weights)
    weights = by_literal[::2] - by_literal[1::2]
    # Sums of weights are rounded so that they do not depend on the order of the rules.
    return weights.round(9), -float(weights[problem.all_false].sum())


def _rows(problem: Problem, weights: Floats) -> tuple[list[Constraints], Mask]:
    """The rows of the hard rules and of the gates, and which literals are *wanted*.

    A literal is wanted if making it true can help: with the objective, or to keep a row's limit.
    """
    is_wanted = np.column_stack((weights > 0, weights < 0)).ravel()
    blocks = list(problem.constraints)
    for block in blocks:
        is_wanted[negation(block.literals)] = True
    for layer in reversed(problem.circuit.layers):
        for block in (
            _output_needs_inputs(layer, is_wanted),
            _inputs_force_output(layer, is_wanted),
        ):
            is_wanted[negation(block.literals)] = True
            blocks.append(block)
    return blocks, is_wanted


def _summed(rows: Ints, columns: Ints, coefficients: Ints) -> tuple[Ints, Ints, Ints]:
    """One entry for each row and column, and none of 0."""
    first, entries = group_rows((rows, columns), len(rows))
    sums = total(entries, coefficients, len(first)).astype(np.int64)
    first = first[sums != 0]
    return rows[first], columns[first], sums[sums != 0]


def _output_needs_inputs(layer: Layer, is_wanted: Mask) -> Constraints:
    """For each input of a gate that is wanted true: never the output without that input."""
    outputs, gates, inputs = layer
    is_needed = is_wanted[outputs[gates]]
    count = int(is_needed.sum())
    literals = chain((outputs[gates[is_needed]], negation(inputs[is_needed])))
    return Constraints(GATE, np.tile(np.arange(count), 2), literals, np.ones(count, np.int64))


def _inputs_force_output(layer: Layer, is_wanted: Mask) -> Constraints:
    """For each gate that is wanted false: never all inputs without the output."""
    outputs, gates, inputs = layer
    is_forced = is_wanted[negation(outputs)]
    input_rows = positions_after_filter(is_forced)[gates[is_forced[gates]]]
    output_rows = np.arange(int(is_forced.sum()))
    literals = chain((inputs[is_forced[gates]], negation(outputs[is_forced])))
    return Constraints(GATE, chain((input_rows, output_rows)), literals, np.bincount(input_rows))
