"""Grouping and joining rows that are held as columns, by sorting and never by trying all pairs."""

import itertools
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]
Hashes: TypeAlias = NDArray[np.uint64]
Pairs: TypeAlias = tuple[Ints, Ints]
Column: TypeAlias = NDArray[Any]
"""Constants as integers from 0, or scores as floats."""

_Key = TypeVar("_Key")
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
"""2**64 over the golden ratio, whose multiples spread evenly."""
_FEW = 500
"""So few keys are searched for one by one sooner than anything cleverer is set up."""

# glibc returns freed memory to the system, and pays for each page again at the next array, unless
# it has seen a larger block freed. It heeds blocks of up to 32 MB. This one is never touched.
np.empty(31 << 20, np.uint8)


def sort(keys: Column) -> tuple[Ints, Column]:
    """The stable order of the keys, and the keys in that order."""
    if (keys[1:] >= keys[:-1]).all():
        return np.arange(len(keys)), keys
    bits = len(keys).bit_length()
    if keys.dtype == np.int64 and keys.min(initial=0) >= 0 and not keys.max(initial=0) >> 63 - bits:
        # NumPy sorts values several times faster than it sorts positions.
        packed = keys << bits
        packed |= np.arange(len(keys))
        packed.sort()
        return packed & (1 << bits) - 1, packed >> bits
    # Its stable sort is slower than its quick one and then the above, on the keys' ranks.
    order = np.argsort(keys, kind="stable") if len(keys) < _FEW else sort(_ranks(keys))[0]
    return order, keys[order]


def order_within(groups: Ints, values: Column) -> Ints:
    """The stable order by group and then by value, as `np.lexsort` gives it more slowly."""
    return sort(groups * len(values) + _ranks(values))[0]


def _ranks(values: Column) -> Ints:
    """From 0 for the least, and without gaps."""
    return np.unique(values, return_inverse=True)[1].astype(np.int64, copy=False)


def unique(keys: Column) -> Column:
    """Sorted. `np.unique` hashes first, which is slower for large arrays of integers."""
    keys = np.sort(keys)
    return keys[np.concatenate((np.ones(len(keys[:1]), np.bool_), keys[1:] != keys[:-1]))]


def group_rows(columns: Iterable[Column], size: int) -> tuple[Ints, Ints]:
    """One row of each group of equal rows, in sorted order, and the group of every row."""
    if size < 2:
        return np.arange(size), np.arange(size)
    keys, span = np.zeros(size, np.int64), 1
    for column in columns:
        if column.dtype.kind == "f":
            column = _ranks(column)
        width = int(column.max(initial=0)) + 1
        if span * width >= 2**63:
            keys, span = _ranks(keys), size
        keys, span = keys * width + column, span * width
    if (keys[1:] > keys[:-1]).all():
        return np.arange(size), np.arange(size)
    order, keys = sort(keys)
    is_first = np.ones(size, np.bool_)
    is_first[1:] = keys[1:] != keys[:-1]
    groups = np.empty(size, np.int64)
    groups[order] = np.cumsum(is_first) - 1
    return order[is_first], groups


def distinct(*columns: Column) -> Ints:
    """The position of one copy of each row, in the order that sorts the rows."""
    return group_rows(columns, len(columns[0]))[0]


def expand_ranges(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """For every member of every range: which range it is in, and its value."""
    if counts.max(initial=0) <= 1:
        ranges = np.flatnonzero(counts > 0)
        return ranges, starts[ranges]
    ranges = np.repeat(np.arange(len(counts)), counts)
    return ranges, np.arange(len(ranges)) + (starts - np.cumsum(counts) + counts)[ranges]


def join(left: Column, right: Column) -> Pairs:
    """Every `(i, j)` with `left[i] == right[j]`, in order."""
    order, ordered = sort(right)
    i, j = find_all(ordered, left)
    return i, order[j]


def join_rare(left: Column, right: Column, limit: float) -> Pairs:
    """The join on those keys that give no more pairs than the limit."""
    order, ordered = sort(right)
    starts, counts = locate(ordered, left)
    # Equal keys have one start.
    copies = np.bincount(starts[counts > 0], minlength=len(right) + 1)[starts]
    i, j = expand_ranges(starts, counts * (copies * counts <= limit))
    return i, order[j]


def locate(ordered: Column, keys: Column) -> Pairs:
    """Where each key's run starts in the sorted array, if it has one, and how long it is."""
    if len(keys) < _FEW:
        first = ordered.searchsorted(keys)
        return first, ordered.searchsorted(keys, "right") - first
    are_integers = len(ordered) > 0 and ordered.dtype == keys.dtype == np.int64
    if are_integers and ordered[0] >= 0 and ordered[-1] < 4 * (len(ordered) + len(keys)):
        counts = np.bincount(ordered + 1, minlength=ordered[-1] + 3)
        at = keys.clip(-1, ordered[-1] + 1) + 1
        return (np.cumsum(counts) - counts)[at], counts[at]
    starts, counts = np.zeros((2, len(keys)), np.int64)
    likely = _sift(ordered, keys)
    # In their own order the keys would jump about in memory.
    order, keys = sort(keys[likely])
    starts[likely[order]] = first = np.searchsorted(ordered, keys)
    counts[likely[order]] = np.searchsorted(ordered, keys, "right") - first
    return starts, counts


def _sift(members: Column, keys: Column) -> Ints:
    """The positions of the keys that may be members. A hash rules out most of the others, at a
    fraction of the cost of searching for them.
    """
    are_integers = members.dtype == keys.dtype and keys.dtype in (np.int64, np.uint64)
    if not are_integers or len(keys) < 1000 + len(members) // 8:
        return np.arange(len(keys))
    bits = len(members).bit_length() + 3
    taken, asked = (
        (column.view(np.uint64) * _GOLDEN >> np.uint64(64 - bits)).view(np.int64)
        for column in (members, keys)
    )
    return np.flatnonzero(mark(taken, 1 << bits)[asked])


def find_all(ordered: Column, keys: Column) -> Pairs:
    """Every `(i, j)` with `keys[i] == ordered[j]`, in order."""
    return expand_ranges(*locate(ordered, keys))


def find_both(ordered: Column, ones: Column, others: Column) -> tuple[Ints, Ints, Ints]:
    """Every `(i, j, k)` with `ones[i] == ordered[j]` and `others[i] == ordered[k]`, in order."""
    rows, firsts = find_all(ordered, ones)
    again, seconds = find_all(ordered, others[rows])
    return rows[again], firsts[again], seconds


def occurrences(ordered: Column, keys: Column) -> Ints:
    """How often each key is in the sorted array."""
    return locate(ordered, keys)[1]


def among(ordered: Column, keys: Column) -> Mask:
    """Whether each key is in the sorted array."""
    return mark(find(ordered, keys)[0], len(keys))


def find(ordered: Column, keys: Column) -> Pairs:
    """For each key that is in the sorted array: its position, and its first position there."""
    likely = _sift(ordered, keys) if len(ordered) else chain([])
    at = np.searchsorted(ordered, keys[likely])
    is_found = ordered.take(at, mode="clip") == keys[likely]
    return likely[is_found], at[is_found]


def ranks_within(groups: Ints, values: Column) -> Ints:
    """Each row's place in its group, from 0 for the greatest value. Earlier rows win ties."""
    if values.dtype.kind == "f":
        values = _ranks(values)
    behind = values.max(initial=0) - values
    order, _ = sort(groups * (behind.max(initial=0) + 1) + behind)
    ranks = np.empty(len(order), np.int64)
    ranks[order] = places(groups[order])
    return ranks


def places(groups: Ints) -> Ints:
    """Each row's place in its run of equal groups."""
    rows = np.arange(len(groups))
    return rows - np.maximum.accumulate(rows * (np.diff(groups, prepend=groups[:1]) != 0))


def greatest(groups: Ints, values: Column, size: int, least: float = 0.0) -> Floats:
    """The greatest value in each of `size` groups, and never below `least`."""
    found = np.full(size, least, np.float64)
    np.maximum.at(found, groups, values)
    return found


def lags(pairs: Pairs, scores: Floats, rivals: Sequence[Floats] = ()) -> Floats:
    """How far each pair's score is below the best of its first and of its second member, added up.

    `rivals` has the scores with which the pairs compete, for either member, if those differ.

    >>> lags((np.array([0, 0, 1]), np.array([2, 3, 3])), np.array([1, 0.5, 0.75])).tolist()
    [0.0, 0.75, 0.0]
    """
    found = np.zeros(len(scores))
    for members, competing in zip(pairs, rivals or (scores, scores), strict=True):
        best = greatest(members, competing, members.max(initial=0) + 1, -np.inf)
        found += (best[members] - scores).clip(0)
    return found


def set_cosines(owners: Ints, members: Ints, weights: Floats, pairs: Pairs) -> Floats:
    """For each two owners, the cosine between their sets of members, each with its weight."""
    width = len(weights)
    keys = unique(owners * width + members)
    owners, members = np.divmod(keys, max(width, 1))
    squares = weights[members] ** 2
    lengths = np.sqrt(total(owners, squares, int(chain(pairs).max(initial=0)) + 1)).clip(1e-9)
    rows, own = find_all(owners, pairs[0])
    is_shared = among(keys, pairs[1][rows] * width + members[own])
    products = total(rows, squares[own] * is_shared, len(pairs[0]))
    cosines: Floats = products / (lengths[pairs[0]] * lengths[pairs[1]])
    return cosines


def mix(values: Column) -> Hashes:
    """A hash of each integer, by SplitMix64. Sums of them are hashes of multisets."""
    mixed: Hashes = values.astype(np.uint64) + _GOLDEN
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        mixed = (mixed ^ mixed >> np.uint64(shift)) * np.uint64(factor)
    return mixed


def tags(values: Column) -> Hashes:
    """Hashes that can be added to sums of `mix`, and are never taken for one of their members."""
    return mix(mix(values))


def flatten(groups: Iterable[Iterable[int]], start: int = 0) -> Pairs:
    """Each member beside the number of its group, counted from `start`."""
    members: list[int] = []
    ends = []
    for group in groups:
        members += group
        ends.append(len(members))
    sizes = np.diff(np.array([0, *ends]))
    return np.repeat(np.arange(start, start + len(ends)), sizes), np.array(members, np.int64)


def numbered(groups: Sequence[Collection[_Key]], numbers: Mapping[_Key, int], start: int) -> Pairs:
    """Like `flatten`, with each member's number in its place. It is faster for small groups."""
    sizes = np.fromiter(map(len, groups), np.int64, len(groups))
    members = map(numbers.__getitem__, itertools.chain.from_iterable(groups))
    return np.repeat(np.arange(len(groups)) + start, sizes), np.fromiter(members, np.int64)


def total(groups: Ints, values: Column, size: int) -> Floats:
    """The sum of the values in each of `size` groups."""
    return np.bincount(groups, values, size).astype(np.float64, copy=False)


def mark(indexes: Ints, size: int) -> Mask:
    mask = np.zeros(size, np.bool_)
    mask[indexes] = True
    return mask


def positions_after_filter(kept: Mask) -> Ints:
    """Where each row that is `kept` stands once the others are gone."""
    return np.cumsum(kept) - 1


def chain(parts: Iterable[Column]) -> Column:
    """The parts end to end; no parts give no integers."""
    return np.concatenate([np.zeros(0, np.int64), *parts])
