"""Time every command and its function on a small and a large input, as a Markdown table.

    python scripts/measure_commands.py SMALL LARGE [--background ONTOLOGY] [--embeddings]

Each is a case folder with source.*, target.* and reference.*. Tables are only aligned. A command's
time is that of the whole process. A function's is that of its second call in one process, so it has
no imports in it.
"""

import argparse
import gc
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from markdown_tables import header, row

import mamba_py
from mamba_py.ontology.names import local_name
from mamba_py.ontology.schemas.nodes import SchemaOntology
from mamba_py.options import Options


class Job(NamedTuple):
    name: str
    arguments: list[str]
    function: Callable[[], object] | None


def jobs(case: Path, out: Path, outside: Options) -> Iterator[Job]:
    source, target, reference = (
        str(next(case.glob(f"{n}.*"))) for n in ("source", "target", "reference")
    )
    pair, matrix, pairs = [source, target], str(out / "m.csv"), out / "pairs.tsv"
    pairs.write_text(f"{source}\t{target}\n{target}\t{source}\n", encoding="utf-8")
    submitted, left = str(out / "out.sssom.tsv"), str(out / "unmatched.tsv")

    def aligning(name: str, arguments: list[str], options: Options) -> Job:
        def function() -> object:
            return mamba_py.align(source, target, **options).alignment

        return Job(name, ["align", *pair, *arguments], function)

    yield Job("--help", ["--help"], None)
    yield aligning("align", [], {})
    yield Job(
        "align, to SSSOM",
        ["align", *pair, "-o", submitted],
        lambda: mamba_py.align(source, target).write(submitted),
    )
    yield Job(
        "align --unmatched",
        ["align", *pair, "--unmatched", left],
        lambda: mamba_py.unmatched(mamba_py.align(source, target)),
    )
    yield aligning("align --suggestions", ["--suggestions", submitted], {"suggestions": submitted})
    if background := outside.get("background"):
        yield aligning(
            "align --background", ["--background", str(background)], {"background": background}
        )
    if outside.get("embeddings"):
        yield aligning("align --embeddings", ["--embeddings"], {"embeddings": True})
    if isinstance(mamba_py.read_ontology(source), SchemaOntology):
        return
    e, f = map(local_name, mamba_py.read_alignment(reference).correspondences[0][:2])
    yield Job("diff", ["diff", reference, submitted], lambda: mamba_py.diff(reference, submitted))
    yield Job("explain", ["explain", *pair], lambda: mamba_py.explain(source, target))
    yield Job(
        "explain E1 E2", ["explain", *pair, e, f], lambda: mamba_py.explain(source, target, e, f)
    )
    yield Job("evaluate", ["evaluate", str(case)], lambda: mamba_py.evaluate(case))
    yield Job(
        "learn", ["learn", str(case), "-o", str(out / "r.mln")], lambda: mamba_py.learn([case])
    )
    yield Job(
        "check", ["check", *pair, reference], lambda: mamba_py.check(source, target, reference)
    )
    yield Job(
        "repair", ["repair", *pair, reference], lambda: mamba_py.repair(source, target, reference)
    )
    yield Job(
        "compare",
        ["compare", *pair, reference],
        lambda: mamba_py.compare(source, target, [reference]),
    )
    yield Job(
        "matrix",
        ["matrix", *pair, "-o", matrix],
        lambda: mamba_py.similarity_matrix(source, target),
    )
    for method in ("exact", "cesm"):
        arguments = ["select", matrix, "--method", method]
        yield Job(f"select, {method}", arguments, partial(mamba_py.select, matrix, method))
    yield Job(
        "batch, both directions",
        ["batch", str(pairs), "-o", str(out / "batch")],
        lambda: mamba_py.batch(pairs, tempfile.mkdtemp(dir=out)),
    )


def seconds(action: Callable[[], object]) -> str:
    # Otherwise a small job pays for the garbage of the large one before it.
    gc.collect()
    started = time.perf_counter()
    action()
    return f"{time.perf_counter() - started:.2f}"


def run(arguments: list[str]) -> None:
    done = subprocess.run([sys.executable, "-m", "mamba_py", *arguments], capture_output=True)
    if done.returncode > 1:
        sys.exit(done.stderr.decode())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs=2, type=lambda name: Path(name).resolve())
    parser.add_argument("--background", type=Path)
    parser.add_argument("--embeddings", action="store_true")
    given = parser.parse_args()
    outside: Options = {"background": given.background, "embeddings": given.embeddings}
    warnings.simplefilter("ignore", mamba_py.MambaWarning)
    print(header("seconds", "small: command", "function", "large: command", "function"))
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        small_case, large_case = given.cases
        for small, large in zip(
            jobs(small_case, Path(one), outside),
            jobs(large_case, Path(other), outside),
            strict=True,
        ):
            cells = []
            for job in (small, large):
                cells.append(seconds(partial(run, job.arguments)))
                if job is small and job.function:
                    job.function()
                cells.append(seconds(job.function) if job.function else "")
            print(row(small.name, *cells), flush=True)
