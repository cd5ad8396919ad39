"""`mamba-py batch`."""

import time
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from mamba_py.cli.options import JsonOption, publishing
from mamba_py.cli.terminal import new_table, show_json, show_table, tell
from mamba_py.printable import plain

if TYPE_CHECKING:
    from mamba_py.evaluation.batch.run import Outcome
    from mamba_py.options import Options

_SOME_FAILED = 2


@publishing
def batch_command(
    pairs: Annotated[
        str,
        typer.Argument(metavar="PAIRS.tsv", help="A source, a target and perhaps a name per row."),
    ],
    output: Annotated[
        str, typer.Option("-o", "--output", metavar="DIR", help="The folder for the alignments.")
    ],
    jobs: Annotated[
        int | None,
        typer.Option(
            "-j", "--jobs", metavar="N", min=1, help="Local processes; one a core if unset."
        ),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster (an extra).")
    ] = None,
    extension: Annotated[
        str,
        typer.Option("--format", metavar="rdf|sssom.tsv|ttl|owl|json|csv", help="What to write."),
    ] = "rdf",
    as_json: JsonOption = False,
    *,
    options: "Options",
) -> None:
    """Align many pairs. A rerun picks up what is missing. Status 2 if any pair fails."""
    from mamba_py.evaluation.batch.run import Status, batch

    if jobs is not None and scheduler is not None:
        raise typer.BadParameter("--jobs is for local processes; leave it out with --scheduler")
    started = time.perf_counter()
    outcomes = batch(
        pairs, output, jobs=jobs, scheduler=scheduler, format=extension, report=_report, **options
    )
    found = Counter(outcome.status for outcome in outcomes)
    counts = {status.value: found[status] for status in Status}
    if as_json:
        show_json({**counts, "pairs": [vars(o) | {"file": str(o.file)} for o in outcomes]})
    else:
        _print_table(outcomes)
    summary = ", ".join(f"{count} {status}" for status, count in counts.items())
    tell(f"{summary} in {time.perf_counter() - started:.2f} s")
    if found[Status.FAILED]:
        raise typer.Exit(_SOME_FAILED)


def _report(outcome: "Outcome") -> None:
    if outcome.error is not None:
        tell(f"error: {outcome.file.name} failed: {outcome.error}")


def _print_table(outcomes: Sequence["Outcome"]) -> None:
    table = new_table("file", "status")
    table.add_column("cells", justify="right")
    table.add_column("seconds", justify="right")
    table.add_column("solution")
    for outcome in outcomes:
        table.add_row(
            plain(outcome.file.name),
            outcome.status,
            "" if outcome.correspondences is None else str(outcome.correspondences),
            "" if outcome.seconds is None else f"{outcome.seconds:.2f}",
            {True: "optimal", False: "time limit", None: ""}[outcome.optimal],
        )
    show_table(table)
