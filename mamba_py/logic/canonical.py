"""An order for a linear program that depends on what it says, not on how it was written.

Solvers break ties by position. Here an atom's position comes from its predicate and its constants,
whatever places they have among the arguments, and a gate's or row's from its surroundings. So
reordering the rules, or mirroring the evidence of symmetric rules, gives the same optimum.
"""

import zlib
from dataclasses import replace

import numpy as np

from mamba_py.arrays import Hashes, Ints, mix
from mamba_py.logic.linear import LinearProgram
from mamba_py.logic.problem import Problem

_ROUNDS = 4
"""How far a gate's surroundings are looked at."""


def variable_hashes(problem: Problem) -> Hashes:
    hashes = np.zeros(problem.circuit.variables, np.uint64)
    for name, (table, offset) in problem.candidates.items():
        atoms = hashes[offset : offset + table.size]
        atoms += np.uint64(zlib.crc32(name.encode()))
        for column in table.columns:
            atoms += mix(column)
    return hashes


def canonical(linear: LinearProgram, hashes: Hashes) -> LinearProgram:
    """The same program with its columns, rows and entries sorted."""
    columns = mix(hashes[linear.variables]) + mix((linear.weights + 0.0).view(np.uint64))
    coefficients = mix(linear.coefficients)
    for _ in range(_ROUNDS):
        rows = mix(linear.limits)
        np.add.at(rows, linear.rows, mix(columns[linear.columns] + coefficients))
        columns = mix(columns)
        np.add.at(columns, linear.columns, mix(rows[linear.rows] + coefficients))
    column_order, row_order = np.argsort(columns, kind="stable"), np.argsort(rows, kind="stable")
    new_columns, new_rows = _ranks(column_order)[linear.columns], _ranks(row_order)[linear.rows]
    entries = np.argsort(new_rows * linear.width + new_columns)
    return replace(
        linear,
        variables=linear.variables[column_order],
        weights=linear.weights[column_order],
        rows=new_rows[entries],
        columns=new_columns[entries],
        coefficients=linear.coefficients[entries],
        limits=linear.limits[row_order],
        rules=linear.rules[row_order],
    )


def fingerprints(linear: LinearProgram, parts: Ints) -> Hashes:
    """For each column, a hash of all the variables, weights and rows of the part that it is in."""
    columns = mix(mix(linear.variables) + linear.weights.view(np.uint64))
    rows = mix(linear.limits)
    np.add.at(rows, linear.rows, mix(columns[linear.columns] + mix(linear.coefficients)))
    np.add.at(columns, linear.columns, mix(rows[linear.rows]))
    hashes = np.zeros(linear.width, np.uint64)
    np.add.at(hashes, parts, mix(columns))
    return hashes[parts]


def _ranks(order: Ints) -> Ints:
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(order))
    return ranks
