import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from mamba_py.aligner import align
from mamba_py.alignment.formats import serialise
from mamba_py.errors import MambaError
from mamba_py.evaluation.batch import cluster
from mamba_py.evaluation.batch.run import batch
from tests.waiting import until

pytestmark = pytest.mark.usefixtures("library")

BOOKS = ("library.ttl", "bookshop.owl")


@contextmanager
def command(rows, *arguments):
    Path("pairs.tsv").write_text("".join("\t".join(row) + "\n" for row in rows))
    Path("scratch").mkdir()
    with subprocess.Popen(
        [sys.executable, "-m", "mamba_py", "batch", "pairs.tsv", "-o", "out", *arguments],
        env=os.environ | {"TMPDIR": str(Path("scratch").absolute())},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def worker_of(process):
    children = psutil.Process(process.pid).children()
    (worker,) = (child for child in children if child.cmdline()[-1].endswith("worker"))
    return worker


@pytest.fixture
def stall():
    """A server that never answers. Gives its URL, and a function that waits for a stuck worker."""
    held = []
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(50)

        def wait():
            # The first caller is the client, taking a digest.
            server.accept()[0].close()
            held.append(server.accept()[0])

        yield f"http://127.0.0.1:{server.getsockname()[1]}/slow.owl", wait
    for connection in held:
        connection.close()


@pytest.fixture
def importer():
    text = Path("library.ttl").read_text("utf-8")
    missing = "<urn:x:o> <http://www.w3.org/2002/07/owl#imports> <urn:x:gone> ."
    Path("importer.ttl").write_text(f"{text}\n{missing}\n", "utf-8")
    return "importer.ttl", "bookshop.owl"


def test_a_dead_worker_fails_its_own_pair_alone_and_warnings_come_through(stall, importer):
    url, wait = stall
    with command([(url, "bookshop.owl"), importer], "--jobs", "1", "--json") as process:
        wait()
        worker_of(process).kill()
        output, errors = process.communicate(timeout=50)
    assert process.returncode == 2
    assert [pair["status"] for pair in json.loads(output)["pairs"]] == ["failed", "aligned"]
    failure, warning, summary = errors.splitlines()
    assert failure.startswith("error: slow-bookshop.rdf failed: its worker died")
    assert "importer.ttl: skipped the import urn:x:gone" in warning
    assert summary.startswith("1 aligned, 0 kept, 1 failed")


def test_ctrl_c_leaves_the_finished_files_and_nothing_else(stall):
    url, wait = stall
    with command([BOOKS, (url, "bookshop.owl")], "--jobs", "1") as process:
        wait()
        until(Path("out/library-bookshop.rdf").exists)
        worker = worker_of(process)
        process.send_signal(signal.SIGINT)
        errors = process.communicate(timeout=20)[1]
    assert (process.returncode, errors.strip(), worker.is_running()) == (130, "", False)
    left = sorted(path.name for folder in ("out", "scratch") for path in Path(folder).iterdir())
    assert left == [".mamba-py-batch.jsonl", "library-bookshop.rdf"]


def test_a_worker_does_not_outlive_a_killed_client(stall):
    url, wait = stall
    with command([(url, "bookshop.owl")]) as process:
        wait()
        process.kill()
        # Standard error stays open for as long as the worker lives.
        assert process.communicate(timeout=20) == ("", "")


def test_a_dask_cluster_writes_what_align_writes(importer, library, monkeypatch):
    distributed = pytest.importorskip("distributed")
    # The workers start elsewhere, so that a relative path would mean nothing to them.
    monkeypatch.chdir(library.parent)
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as dask:
        monkeypatch.chdir(library)
        rows = [BOOKS, ("missing.owl", "bookshop.owl"), importer]
        with command(rows, "--scheduler", dask.scheduler_address) as process:
            output, errors = process.communicate(timeout=50)
    assert process.returncode == 2
    assert [line.split()[:2] for line in output.splitlines()[2:]] == [
        ["library-bookshop.rdf", "aligned"],
        ["missing-bookshop.rdf", "failed"],
        ["importer-bookshop.rdf", "aligned"],
    ]
    assert "skipped the import urn:x:gone" in errors
    assert Path("out/library-bookshop.rdf").read_bytes() == serialise(
        align(*BOOKS).alignment, "rdf"
    )


def test_an_unreachable_scheduler_is_an_error(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(MambaError, match=f"no Dask scheduler answers at {address}"):
            batch([BOOKS], "out", scheduler=address)
    assert not Path("out").exists()


def test_without_dask_the_message_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(MambaError, match=r'pip install "\.\[cluster\]"'):
        batch([BOOKS], "out", scheduler="unused")
