import numpy as np
import pytest

from mamba_py.matrix.model import SimilarityMatrix


@pytest.fixture
def table1():
    """Table 1 of Gal, Roitman and Sagi."""
    return SimilarityMatrix(
        np.array([[0.84, 0.32, 0.32, 0.30], [0.29, 1.00, 0.33, 0.30], [0.34, 0.33, 0.35, 0.64]]),
        ("clientNum", "city", "checkInDate"),
        ("cardNum", "city", "arrivalDay", "checkInTime"),
    )


@pytest.fixture
def off_hull():
    """No weighted sum of values and Δ has this matrix's best match as its optimum."""
    return np.array(
        [
            [0.47, 0.23, 0.53, 0.76],
            [0.10, 0.80, 0.57, 0.84],
            [0.46, 0.52, 0.60, 0.73],
            [0.90, 0.90, 0.79, 0.08],
        ]
    )
