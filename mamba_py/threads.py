"""Work in other threads, which run while NumPy sorts and gathers, or a solver searches."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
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
    with computing_aside(function, calls, threads) as results:
        return list(results)


@contextmanager
def computing_aside(
    function: Callable[..., _Result], calls: Sequence[Sequence[Any]], threads: int
) -> Iterator[Iterator[_Result]]:
    """The results in their order, from other threads. The block's end waits for those."""
    results: Iterator[_Result]
    with ExitStack() as stack:
        try:
            from concurrent.futures import ThreadPoolExecutor

            pool = stack.enter_context(ThreadPoolExecutor(threads))
            results = pool.map(function, *zip(*calls, strict=True))
        except RuntimeError:
            # No thread is to be had: the script's main thread has ended, or a limit is reached.
            results = starmap(function, calls)
        yield results
