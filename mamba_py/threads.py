"""Work on arrays side by side. NumPy lets other threads run while it sorts and gathers."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from itertools import starmap
from typing import Any, TypeVar

from mamba_py.children import cores

_Result = TypeVar("_Result")
_MOST_THREADS = 4
"""Each holds the arrays of one call, and more of them would only wait for the interpreter."""


def in_threads(function: Callable[..., _Result], calls: Sequence[Sequence[Any]]) -> list[_Result]:
    """What the function gives for each set of arguments, in their order."""
    threads = min(cores(), _MOST_THREADS, len(calls) // 2)
    if threads < 2:
        return list(starmap(function, calls))
    results: Iterator[_Result]
    with ExitStack() as stack:
        try:
            from concurrent.futures import ThreadPoolExecutor

            pool = stack.enter_context(ThreadPoolExecutor(threads))
            results = pool.map(function, *zip(*calls, strict=True))
        except RuntimeError:
            # No thread is to be had: the script's main thread has ended, or a limit is reached.
            results = starmap(function, calls)
        return list(results)
