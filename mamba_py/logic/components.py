"""Splitting a linear program into parts that share no row."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from mamba_py.arrays import Ints, Mask
from mamba_py.logic.linear import LinearProgram

_BATCH_COLUMNS = 1500
"""Small batches start many solver processes, and large ones make branch and bound slow."""


def components(linear: LinearProgram) -> Ints:
    """For each column, the least column that rows connect it to."""
    # SciPy has this too, but importing it takes longer than aligning two small ontologies.
    roots = np.arange(linear.width)
    while True:
        entries = roots[linear.columns]
        least = np.full(linear.height, linear.width)
        np.minimum.at(least, linear.rows, entries)
        if (entries == least[linear.rows]).all():
            return roots
        np.minimum.at(roots, entries, least[linear.rows])
        while ((jumped := roots[roots]) != roots).any():
            roots = jumped


def batches(
    linear: LinearProgram, parts: Ints, wanted: Mask
) -> Iterator[tuple[LinearProgram, Ints]]:
    """The wanted components, smallest first, packed whole into few programs with their parts."""
    sizes = np.bincount(parts[wanted], minlength=linear.width)
    order = np.argsort(sizes, kind="stable")
    batch = np.empty_like(sizes)
    batch[order] = np.cumsum(sizes[order]) // _BATCH_COLUMNS
    column_batch = np.where(wanted, batch[parts], -1)
    row_batch = np.full(linear.height, -1)
    row_batch[linear.rows] = column_batch[linear.columns]
    for number in sorted(set(column_batch[wanted].tolist())):
        columns = column_batch == number
        yield replace(linear.part(columns, row_batch == number), constant=0.0), parts[columns]
