import pytest

from mamba_py import threads


@pytest.mark.parametrize("cores", [1, 3])
def test_results_keep_their_order_on_any_number_of_cores(cores, monkeypatch):
    monkeypatch.setattr(threads, "cores", lambda: cores)
    assert threads.in_threads(pow, [(n, 2) for n in range(9)]) == [n * n for n in range(9)]
    assert threads.in_threads(pow, []) == []
