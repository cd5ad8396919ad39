"""A local worker process: pickled tasks on standard input, their results on standard output."""

import os
import pickle
import sys
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread

from mamba_py.children import become_worker


def main() -> None:
    become_worker()
    tasks: SimpleQueue[Callable[[], object]] = SimpleQueue()
    # What a library prints must not end up among the results.
    with os.fdopen(os.dup(1), "wb") as results:
        os.dup2(2, 1)
        Thread(target=_listen, args=(tasks,), daemon=True).start()
        while True:
            results.write(_answer(tasks.get()))
            results.flush()


def _answer(task: Callable[[], object]) -> bytes:
    try:
        return pickle.dumps((task(), None))
    except Exception as error:
        return pickle.dumps((None, error))


def _listen(tasks: SimpleQueue[Callable[[], object]]) -> None:
    """The input ends when the parent does, however it does. Then no work is worth finishing."""
    try:
        while True:
            tasks.put(pickle.load(sys.stdin.buffer))
    except EOFError:
        pass
    except Exception as error:
        print(f"the worker cannot load its task: {error!r}", file=sys.stderr, flush=True)
    finally:
        os._exit(1)


if __name__ == "__main__":
    main()
