import subprocess
import sys

import pytest

from mamba_py import threads
from tests.cli.test_default_solver import ANY_WITH_ANY


@pytest.mark.parametrize("cores", [1, 3])
def test_results_keep_their_order_on_any_number_of_cores(cores, monkeypatch):
    monkeypatch.setattr(threads, "cores", lambda: cores)
    assert threads.in_threads(pow, [(n, 2) for n in range(9)]) == [n * n for n in range(9)]
    assert threads.in_threads(pow, []) == []


def after_the_main_thread(start, expression):
    """What the expression gives in a thread that a script leaves running."""
    script = f"""{start}
import threading
def work():
    threading.main_thread().join()
    print({expression})
threading.Thread(target=work).start()"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    return (done.stdout + done.stderr).strip()


@pytest.mark.parametrize("imported", ["sys", "concurrent.futures.thread"])
def test_the_work_is_done_after_the_main_thread_has_ended(imported):
    start = f"import {imported}; from mamba_py import threads; threads.cores = lambda: 2"
    assert after_the_main_thread(start, "threads.in_threads(abs, [(-1,)] * 4)") == "[1, 1, 1, 1]"


@pytest.mark.parametrize("solver", ["cbc", "highs"])
def test_a_solver_is_called_after_the_main_thread_has_ended(examples, tmp_path, solver):
    rules = tmp_path / "any.mln"
    rules.write_text(ANY_WITH_ANY)
    pair = str(examples / "library.ttl"), str(examples / "bookshop.owl")
    solving = f"mamba_py.align(*{pair}, rules={str(rules)!r}, solver={solver!r}).optimal"
    expression = f"{solving}, 'pulp' in sys.modules"
    assert after_the_main_thread("import sys, mamba_py", expression) == "True True"
