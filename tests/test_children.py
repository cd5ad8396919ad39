"""However a run ends, it leaves no process and no temporary file."""

import os
import random
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from mamba_py.children import cores
from tests.waiting import until

# The largest common subgraph of two random graphs keeps CBC at work for minutes.
RULES = """
hidden map(entity, entity).
observed inSource(entity). observed inTarget(entity). observed parent(entity, entity).
candidate map(a, b) if inSource(a) & inTarget(b).
one_target: hard at most one b: map(a, b).
one_source: hard at most one a: map(a, b).
same_edge: 1.0 parent(a, c) & parent(b, d) & map(a, b) & map(c, d).
"""
PAIR, HARD = ("a.ttl", "b.ttl"), ("--rules", "hard.mln")
MAMBA = ("-m", "mamba_py")
IN_A_THREAD = """
import os, sys, threading, time, mamba_py
threading.Thread(
    target=mamba_py.align, args=("a.ttl", "b.ttl"), kwargs={"rules": "hard.mln"}, daemon=True
).start()
"""
SIGNALS = [signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGKILL]


def graph(name):
    rng = random.Random(name)
    edges = [sorted(rng.sample(range(25), 2)) for _ in range(60)]
    below = "<http://www.w3.org/2000/01/rdf-schema#subClassOf>"
    return "".join(f"<urn:{name}:c{a}> {below} <urn:{name}:c{b}> .\n" for a, b in edges)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Run:
    def __init__(self, *arguments):
        self.process = psutil.Popen(
            [sys.executable, *arguments],
            env=os.environ | {"TMPDIR": str(Path("scratch").absolute())},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            # The tests themselves may run in the background or under nohup.
            preexec_fn=lambda: [signal.signal(number, signal.SIG_DFL) for number in SIGNALS[:3]],
        )
        self.family = []

    def wait_for(self, program):
        """The descendant that runs this program, once it is at work."""

        def find():
            self.family = self.process.children(recursive=True)
            for child in self.family:
                with suppress(psutil.NoSuchProcess):
                    names = [Path(argument).name for argument in child.cmdline()]
                    if program in names and child.cpu_times().user > 0.05:
                        return child
            assert self.process.poll() is None, self.process.stderr.read()
            return None

        return until(find)

    def end(self, number):
        """What the run printed on standard error, once nothing of it is left."""
        self.process.send_signal(number)
        errors = self.process.communicate(timeout=50)[1]
        # The watchdog is among them, and ends once the files are gone.
        until(lambda: not any(map(is_alive, self.family)))
        assert list(Path("scratch").iterdir()) == []
        return errors


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("scratch").mkdir()
    Path("hard.mln").write_text(RULES)
    Path("pairs.tsv").write_text("\t".join(PAIR))
    for file in PAIR:
        Path(file).write_text(graph(file[0]))
    runs = []

    def start(*arguments):
        runs.append(Run(*arguments))
        return runs[-1]

    yield start
    for run in runs:
        for process in filter(is_alive, (run.process, *run.family)):
            process.kill()


@pytest.mark.parametrize("number", SIGNALS, ids=lambda number: number.name)
@pytest.mark.parametrize(
    "arguments",
    [(*MAMBA, "align", *PAIR, *HARD), (*MAMBA, "batch", "pairs.tsv", "-o", "out", *HARD)],
    ids=["align", "batch"],
)
def test_the_solver_ends_with_the_command(start, arguments, number):
    run = start(*arguments)
    run.wait_for("cbc")
    assert run.end(number).strip() == ""


@pytest.mark.parametrize("number", SIGNALS, ids=lambda number: number.name)
def test_the_solver_of_a_thread_ends_with_the_program(start, number):
    run = start("-c", IN_A_THREAD + "time.sleep(100)")
    run.wait_for("cbc")
    run.end(number)
    assert run.process.returncode == -number


def test_a_forked_copy_of_the_program_does_not_keep_the_solver_alive(start):
    fork = "input()\nif not os.fork(): print(flush=True)\ntime.sleep(100)"
    run = start("-c", IN_A_THREAD + fork)
    solver = run.wait_for("cbc")
    print(file=run.process.stdin, flush=True)
    run.process.stdout.readline()
    run.family = run.process.children()
    run.process.kill()
    assert until(lambda: not is_alive(solver))


@pytest.mark.parametrize("number", SIGNALS, ids=lambda number: number.name)
def test_a_match_ends_with_its_server(start, number):
    httpx = pytest.importorskip("httpx")
    pytest.importorskip("fastapi", reason="the web extra is not installed")
    run = start(*MAMBA, "serve", "--port", "0", *HARD)
    url = run.process.stderr.readline().split()[-1]
    files = {"source": graph("a").encode(), "target": graph("b").encode()}
    with ThreadPoolExecutor(1) as client:
        client.submit(httpx.post, url, files=files, timeout=50, trust_env=False)
        run.wait_for("cbc")
        assert "Traceback" not in run.end(number)


@pytest.mark.parametrize("number", SIGNALS[:2], ids=lambda number: number.name)
def test_a_review_does_not_wait_for_its_solver(start, number):
    httpx = pytest.importorskip("httpx")
    pytest.importorskip("fastapi", reason="the web extra is not installed")
    # Nothing may be mapped until there is a decision, so the server starts at once.
    waiting = """
    observed accepted(entity, entity). observed rejected(entity, entity).
    curated: hard map(a, b) -> exists c, d (accepted(c, d)).
    """
    Path("hard.mln").write_text(RULES + waiting)
    run = start(*MAMBA, "serve", *PAIR, "--port", "0", *HARD)
    url = next(line for line in run.process.stderr if line.startswith("Review at")).split()[-1]
    topic = {"subject": "entities", "source": "urn:a:c1", "target": "urn:b:c1"}
    step = {"changes": [topic | {"previous": None, "verdict": "accepted"}]}
    with ThreadPoolExecutor(1) as client:
        client.submit(httpx.post, url + "api/decision", json=step, timeout=50, trust_env=False)
        run.wait_for("cbc")
        assert "Traceback" not in run.end(number)
    assert run.process.returncode == 128 + number


def test_the_converter_ends_with_a_killed_command(start):
    classes = "".join(f"Declaration(Class(<urn:a:c{number}>))\n" for number in range(100_000))
    Path("a.ofn").write_text(f"Ontology(<urn:a>\n{classes})\n")
    run = start(*MAMBA, "align", "a.ofn", "b.ttl")
    # Held still, it cannot end by finishing its work.
    run.wait_for("converter.py").suspend()
    assert run.end(signal.SIGKILL) == ""


def test_a_solver_that_is_killed_is_an_error_and_no_reason_to_change_solvers(start):
    run = start(*MAMBA, "align", *PAIR, *HARD)
    run.wait_for("cbc").kill()
    assert "error: CBC failed (Killed" in run.process.communicate(timeout=50)[1]
    assert run.process.returncode == 2


@pytest.mark.skipif(cores() < 2, reason="one core is not shared with a second reader")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL], ids=lambda number: number.name)
def test_the_reader_of_the_target_ends_with_the_command(start, number):
    Path("b.obo").write_text("".join(f"[Term]\nid: B:{number}\n" for number in range(150_000)))
    run = start(*MAMBA, "align", "a.ttl", "b.obo")
    run.wait_for("mamba_py.second_process").suspend()
    assert run.end(number).strip() == ""
