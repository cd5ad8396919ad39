import random

import numpy as np
import pytest

from mamba_py.lexicon import nearest
from mamba_py.lexicon.ngrams import TermVectors


@pytest.mark.parametrize("few_products", [0, 10**6], ids=["sparse products", "joins"])
@pytest.mark.parametrize("seed", range(5))
def test_the_nearest_are_those_of_all_pairs(monkeypatch, seed, few_products):
    monkeypatch.setattr(nearest, "_FEW_PRODUCTS", few_products)
    monkeypatch.setattr(nearest, "_CHUNK_PRODUCTS", 300)
    chance, split, size = random.Random(seed), 25, 60
    vectors = TermVectors.of([chance.sample(range(40), chance.randrange(9)) for _ in range(size)])
    ones, others = (x.ravel() for x in np.meshgrid(range(split), range(split, size), indexing="ij"))
    cosines = vectors.cosines(ones, others).reshape(split, -1)
    third = np.minimum(np.sort(cosines, axis=1)[:, [-3]], np.sort(cosines, axis=0)[[-3]])

    found = np.zeros(cosines.shape, bool)
    rows, columns = nearest.nearest(vectors, split, 3, 0.2)
    found[rows, columns - split] = True
    limit = np.maximum(third, 0.2)
    assert found[cosines > limit + 1e-6].all()
    assert not found[cosines < limit - 1e-6].any()
