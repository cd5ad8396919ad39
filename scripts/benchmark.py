"""Time whole `mamba-py align` processes, in turn with other matchers, and print Markdown tables.

    python scripts/benchmark.py CASE... [--peer NAME=COMMAND]... [--runs N] [--plot FILE]

A CASE is a folder with source.*, target.* and reference.*, or three files in that order.

A peer's COMMAND runs in a shell. It may hold {source}, {target}, {source_url} and {target_url},
which are never gzipped, and {out}, an empty folder; they are quoted for you. Its alignment is the
one .rdf file in {out}, or the file that --peer-output names. Without one the run has failed,
whatever its status.

A peer that matches tables may write a .csv with the columns source and target instead. If it reads
only CSV, give it {source_csv} and {target_csv}: a database without rows, such as SQL, then comes
as one header of `table.column` names. valentine_coma.py is such a peer.

Time is the median of the runs. Memory is the highest resident size of all the command's processes
together. The stages are timed in one further run, so that the others are the plain command.
"""

import argparse
import csv
import gzip
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
import warnings
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import NamedTuple

import psutil

from mamba_py.errors import MambaError, MambaWarning
from mamba_py.evaluation.references import read_cells
from mamba_py.evaluation.scores import judge
from mamba_py.evaluation.tracks import Case, read_track
from mamba_py.matching.given_alignment import fitted
from mamba_py.ontology.model import Kind
from mamba_py.ontology.reader import read_ontology
from mamba_py.ontology.schemas.nodes import Schema, SchemaOntology

_OURS = "mamba-py"
_SAMPLE_SECONDS = 0.02
_SAMPLES_PER_CENSUS = 5
"""Often enough to see a process that only reads one file, or solves one problem."""
_PLACEHOLDER = re.compile(r"\{((?:source|target)(?:_url|_csv)?|out)\}")
_WITH_STAGES = """
import json, pathlib, sys, time
from mamba_py.cli.main import main
from mamba_py.progress import listening
log, marks = pathlib.Path(sys.argv.pop(1)), []
try:
    with listening(lambda stage: marks.append((stage, time.time()))):
        main()
finally:
    log.write_text(json.dumps(marks))
"""


class Matcher(NamedTuple):
    name: str
    command: str
    output: str | None = None


class Run(NamedTuple):
    seconds: float
    megabytes: float
    timed_out: bool
    log: str


@dataclass
class Trial:
    """One matcher on one case."""

    runs: list[Run] = field(default_factory=list)
    alignments: list[Path] = field(default_factory=list)
    failure: str = ""
    f1: float | None = None

    @property
    def seconds(self) -> float:
        return median(run.seconds for run in self.runs)

    @property
    def megabytes(self) -> float:
        return max(run.megabytes for run in self.runs)


class Measured(NamedTuple):
    case: str
    classes: tuple[int, int]
    trials: dict[str, Trial]
    stages: dict[str, float]


def measure(
    case: Case, matchers: Sequence[Matcher], runs: int, timeout: float, partial: bool
) -> Measured:
    trials = {matcher.name: Trial() for matcher in matchers}
    with TemporaryDirectory(prefix="benchmark-") as temporary:
        scratch = Path(temporary)
        given = case.source.absolute(), case.target.absolute()
        plain = [
            _unpacked(file, scratch / str(at)) for at, file in enumerate(given) if matchers[1:]
        ]
        for turn in range(runs):
            for number, matcher in enumerate(matchers):
                # What failed once would only cost its time-out again.
                if not (trial := trials[matcher.name]).failure:
                    out = scratch / f"out-{turn}-{number}"
                    _attempt(trial, matcher, plain if number else given, out, timeout)
                    said = trial.failure or f"{trial.runs[-1].seconds:.2f} s"
                    print(f"{case.name}, {matcher.name}: {said}", file=sys.stderr)
        stages = {} if trials[_OURS].failure else _stages(matchers[0], given, scratch, timeout)
        return Measured(case.name, _score(case, trials.values(), partial), trials, stages)


def _unpacked(file: Path, folder: Path) -> Path:
    if file.suffix != ".gz":
        return file
    folder.mkdir()
    with gzip.open(file) as packed, (folder / file.stem).open("wb") as plain:
        shutil.copyfileobj(packed, plain)
    return folder / file.stem


def _filled(command: str, files: Sequence[Path], out: Path) -> str:
    source, target = files
    values = {"source": source, "target": target, "out": out}
    urls = {"source_url": source.as_uri(), "target_url": target.as_uri()}
    for side in ("source", "target"):
        if f"{{{side}_csv}}" in command:
            values[f"{side}_csv"] = _as_csv(values[side], out.with_suffix(f".{side}.csv"))
    return _PLACEHOLDER.sub(lambda found: shlex.quote(str((values | urls)[found[1]])), command)


def _as_csv(file: Path, header: Path) -> Path:
    """The file itself, or else `header`, with the names of its columns."""
    if file.suffix.lower() == ".csv":
        return file
    read = read_ontology(file)
    schema = read.schema if isinstance(read, SchemaOntology) else Schema(file.name, ())
    named = zip(schema.names, schema.nodes, strict=True)
    columns = {name: node.column for name, node in named if node.column}
    if not columns or any(column.rows for column in columns.values()):
        raise MambaError(f"{file}: only CSV, or a database without rows, can be given as CSV")
    with header.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerow(columns)
    return header


def _attempt(
    trial: Trial, matcher: Matcher, files: Sequence[Path], out: Path, timeout: float
) -> None:
    out.mkdir()
    run = _run(_filled(matcher.command, files, out), out.with_suffix(".log"), timeout)
    trial.runs.append(run)
    for pattern in [matcher.output] if matcher.output else ["*.rdf", "*.csv"]:
        if found := [file for file in out.rglob(pattern) if file.stat().st_size]:
            break
    if run.timed_out:
        trial.failure = f"not done in {timeout:g} s"
    elif len(found) == 1:
        trial.alignments += found
    else:
        trial.failure = "several outputs; use --peer-output" if found else "no output"
        print(run.log[-1000:], file=sys.stderr)


def _run(command: str, log: Path, timeout: float) -> Run:
    ended, timed_out, sizes = Event(), Event(), [0]

    def kill() -> None:
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)

    def watch() -> None:
        tree: list[psutil.Process] = []
        while not ended.wait(_SAMPLE_SECONDS):
            # Listing a process's descendants costs far more than asking each for its size.
            if len(sizes) % _SAMPLES_PER_CENSUS == 1:
                with suppress(psutil.Error):
                    root = psutil.Process(process.pid)
                    tree = [root, *root.children(recursive=True)]
            sizes.append(sum(map(_resident, tree)))
            if time.perf_counter() - started > timeout:
                timed_out.set()
                kill()

    with log.open("wb") as stream:
        started = time.perf_counter()
        process = subprocess.Popen(
            command,
            shell=True,
            stdin=subprocess.DEVNULL,
            stdout=stream,
            stderr=stream,
            start_new_session=True,
        )
        try:
            Thread(target=watch, daemon=True).start()
            process.wait()
            seconds = time.perf_counter() - started
        finally:
            ended.set()
            kill()
    # The kernel's own figure, ru_maxrss, is no substitute: it starts at the size of this process.
    return Run(seconds, max(sizes) / 1e6, timed_out.is_set(), log.read_text(errors="replace"))


def _resident(process: psutil.Process) -> int:
    try:
        return process.memory_info().rss
    except psutil.Error:
        return 0


def _stages(
    ours: Matcher, files: Sequence[Path], scratch: Path, timeout: float
) -> dict[str, float]:
    """A stage that comes round again is summed. The last one includes writing the file."""
    marks, script = scratch / "stages.json", scratch / "stages.py"
    script.write_text(_WITH_STAGES, encoding="utf-8")
    command = ours.command.replace("-m mamba_py", shlex.join(map(str, (script, marks))), 1)
    started = time.time()
    run = _run(_filled(command, files, scratch), scratch / "stages.log", timeout)
    if not marks.exists():
        return {}
    times = [("start-up", started), *json.loads(marks.read_bytes()), ("", started + run.seconds)]
    stages: dict[str, float] = {}
    for (stage, begun), (_, over) in pairwise(times):
        stages[stage] = stages.get(stage, 0) + over - begun
    return stages


def _score(case: Case, trials: Iterable[Trial], partial: bool) -> tuple[int, int]:
    """Give each trial its F1, and count the classes. This comes last, so as not to crowd a run."""
    source, target = read_ontology(case.source), read_ontology(case.target)
    sides = source, target

    def f1(file: Path) -> float:
        cells = fitted(read_cells(file, case.source, case.target), *sides, str(file))
        return judge(cells, reference, partial=partial).score.f1

    given = read_cells(case.reference, case.source, case.target)
    reference = fitted(given, *sides, str(case.reference))
    for trial in trials:
        try:
            trial.f1 = None if trial.failure else median(map(f1, trial.alignments))
        except MambaError as error:
            print(error, file=sys.stderr)
            trial.failure = "unreadable output"
    first, second = (sum(e.kind is Kind.CLASS for e in o.entities) for o in (source, target))
    return first, second


def comparison(results: Sequence[Measured]) -> str:
    rows = [
        [case, f"{classes[0]:,} × {classes[1]:,}", name, *_figures(trial, trials[_OURS])]
        for case, classes, trials, _ in results
        for name, trial in trials.items()
    ]
    for name in results[0].trials if results[1:] else ():
        mean = fmean(result.trials[name].f1 or 0 for result in results)
        rows.append(["mean, a failure as 0", "", name, "", "", f"{mean:.3f}", "", "", ""])
    figures = ["time", "memory", "F1", "proved optimal", "time ÷ ours", "memory ÷ ours"]
    return _markdown(["case", "classes", "matcher", *figures], rows)


def _figures(trial: Trial, ours: Trial) -> list[str]:
    memory = f"{trial.megabytes:,.0f} MB"
    if trial.failure:
        return [trial.failure, memory, "", "", "", ""]
    figures = [f"{trial.seconds:.2f} s", memory, f"{trial.f1:.3f}"]
    if trial is ours:
        is_proved = all("proved optimal" in run.log for run in trial.runs)
        return [*figures, "yes" if is_proved else "no", "", ""]
    if ours.failure:
        return [*figures, "", "", ""]
    ratios = trial.seconds / ours.seconds, trial.megabytes / ours.megabytes
    return [*figures, "", *(f"{ratio:.1f}" for ratio in ratios)]


def stage_times(results: Sequence[Measured]) -> str:
    stages = list(dict.fromkeys(stage for result in results for stage in result.stages))
    rows = [
        [result.case, *(f"{result.stages.get(stage, 0):.2f} s" for stage in stages)]
        for result in results
        if result.stages
    ]
    return _markdown(["case", *stages], rows)


def _markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def plot(results: Sequence[Measured], file: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 4), layout="constrained")
    axes = figure.subplots()
    for name in results[0].trials:
        done = [result for result in results if not result.trials[name].failure]
        if points := sorted((sum(r.classes), r.trials[name].seconds) for r in done):
            axes.loglog(*zip(*points, strict=True), marker="o", label=name)
    axes.set(xlabel="classes in both ontologies", ylabel="seconds, whole process")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(file, dpi=150)


def _cases(paths: Sequence[Path]) -> list[Case]:
    cases: list[Case] = []
    rest = list(paths)
    while rest:
        if rest[0].is_dir():
            cases += read_track(rest.pop(0))
            continue
        files, rest = rest[:3], rest[3:]
        if len(files) < 3 or not all(file.is_file() for file in files):
            raise MambaError(f"{files[0]}: a case is a folder, or a source, target and reference")
        cases.append(Case("-".join(file.name.partition(".")[0] for file in files[:2]), *files))
    return cases


def _named(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    if not value or name == _OURS:
        raise argparse.ArgumentTypeError(f"write NAME=..., with a name other than {_OURS}")
    return name, value


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("cases", metavar="CASE", nargs="+", type=Path)
    add("--peer", metavar="NAME=COMMAND", type=_named, action="append", default=[])
    add("--peer-output", metavar="NAME=FILE", type=_named, action="append", default=[])
    add("--runs", metavar="N", type=int, default=3, help="3 by default")
    add("--timeout", metavar="SECONDS", type=float, default=600, help="for one run; 600 by default")
    add("--partial", action="store_true", help="judge only cells that touch the reference")
    add("--options", default="", help="for mamba-py align, as in --options='--solver highs'")
    add("--plot", metavar="FILE", type=Path, help="draw time against size")
    arguments = parser.parse_intermixed_args()
    peers, outputs = dict(arguments.peer), dict(arguments.peer_output)
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    if unknown := outputs.keys() - peers.keys():
        parser.error(f"--peer-output names no peer: {', '.join(unknown)}")

    align = f"{shlex.quote(sys.executable)} -m mamba_py align {arguments.options}"
    matchers = [Matcher(_OURS, align + " {source} {target} -o {out}/alignment.rdf")]
    matchers += [Matcher(name, line, outputs.get(name)) for name, line in peers.items()]
    warnings.simplefilter("ignore", MambaWarning)
    # Unwinding stops the matcher that is running, which a signal to this process would not reach.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    results: list[Measured] = []
    try:
        for case in _cases(arguments.cases):
            results.append(
                measure(case, matchers, arguments.runs, arguments.timeout, arguments.partial)
            )
    except MambaError as error:
        parser.exit(2, f"error: {error}\n")
    except KeyboardInterrupt:
        parser.exit(130)
    finally:
        if results:
            print(comparison(results), stage_times(results), sep="\n\n")
    if arguments.plot:
        plot(results, arguments.plot)


if __name__ == "__main__":
    main()
