import itertools
import time

import numpy as np
import pytest
from pytest import approx

from mamba_py.matrix.select import select

KINDS = {
    "uniform": lambda values, random: values,
    "ties": lambda values, random: (values * 4).round() / 4,
    "binary": lambda values, random: values.round(),
    "sparse": lambda values, random: values * (random.random(values.shape) < 0.4),
    "high": lambda values, random: 1 - values**4,
    "flat": lambda values, random: np.where(values < 0.2, values, 0.8),
    "twins": lambda values, random: values[
        np.ix_(*(random.integers(0, n, n) for n in values.shape))
    ],
}


def brute_force(values, beta):
    height, width = values.shape
    means = (values.sum(axis=0) + values.sum(axis=1)[:, None] - values) / (height + width - 1)
    deltas = (values - means).round(13) ** 2
    sums, used = np.zeros((1, 3)), np.zeros(1, int)
    for i in range(height):
        parts = [(sums, used)]
        for j in values[i].nonzero()[0]:
            fits = used & 1 << j == 0
            parts.append((sums[fits] + [1, values[i, j], deltas[i, j]], used[fits] | 1 << j))
        sums, used = map(np.concatenate, zip(*parts, strict=True))
    size, weight, delta = sums.T
    return ((delta / size.clip(1)) ** (beta / 2) * weight ** (1 - beta)).max()


@pytest.mark.parametrize("kind", KINDS)
def test_exact_equals_brute_force(kind):
    random = np.random.default_rng(1)
    for beta in [0, 0.001, 0.1, 0.3, 0.5, 0.6, 0.6, 0.7, 0.9, 0.999, 1] * 15:
        values = KINDS[kind](random.random(random.integers(1, 7, 2)), random)
        found = select(values, "exact", beta=beta)
        assert found.optimal
        assert found.q == found.bound == approx(brute_force(values, beta), rel=1e-9)
        assert all(len(set(lines)) == len(lines) for lines in found.match)


def test_an_optimum_off_the_hull_is_found(off_hull):
    assert select(off_hull, "exact").q == approx(0.7069, abs=1e-4)


def test_wherever_time_runs_out_the_bound_holds(off_hull, monkeypatch):
    # A clock that ticks once per reading lets the deadline fall on every step in turn.
    monkeypatch.setattr(time, "monotonic", itertools.count().__next__)
    random = np.random.default_rng(2)
    stopped = 0
    for values in [off_hull, *random.random((25, 5, 5))]:
        optimum = brute_force(values, 0.6)
        for steps in itertools.count(0.5):
            found = select(values, "exact", time_limit=steps)
            assert 0 < found.q <= optimum + 1e-9
            assert found.bound >= optimum - 1e-9
            if found.optimal:
                break
            assert found.bound > found.q
            stopped += 1
        assert found.q == approx(optimum, rel=1e-9)
    assert stopped > 100


def test_repeated_rows_and_columns_are_proved(off_hull):
    values = np.kron(off_hull, np.ones((6, 6)))
    found = select(values, "exact", time_limit=60)
    assert found.optimal
    assert found.q >= select(values, "cesm", samples=2000).q - 1e-12
