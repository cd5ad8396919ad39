import numpy as np

from mamba_py.lexicon import vector_search
from mamba_py.lexicon.vector_search import nearest_vectors, unit


def near_copies(count):
    draw = np.random.default_rng(0)
    asked = unit(draw.normal(size=(count, 16)).astype(np.float32))
    return unit(asked + draw.normal(scale=0.05, size=asked.shape).astype(np.float32)), asked


def test_the_nearest_come_in_order():
    asking, asked = near_copies(50)
    expected = np.argsort(-asking @ asked.T, axis=1)[:, :3]
    assert np.array_equal(nearest_vectors(asking, asked, 3).positions, expected)


def test_clusters_find_nearly_all_that_a_full_search_does(monkeypatch):
    asking, asked = near_copies(3000)
    full = nearest_vectors(asking, asked, 3)
    monkeypatch.setattr(vector_search, "MOST_COMPARED", 100)
    monkeypatch.setattr(vector_search, "_CLUSTER", 30)
    found = nearest_vectors(asking, asked, 3)
    assert np.array_equal(found.positions[:, 0], full.positions[:, 0])
    assert (found.positions == full.positions).mean() > 0.95


def test_clusters_cope_with_equal_vectors(monkeypatch):
    monkeypatch.setattr(vector_search, "MOST_COMPARED", 100)
    same = unit(np.ones((600, 4), np.float32))
    assert (nearest_vectors(same, same, 2).cosines == 1).all()
