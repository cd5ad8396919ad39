"""`mamba-py align`."""

import os
import time
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from mamba_py.cli.options import (
    SourceArgument,
    TargetArgument,
    head_start,
    publishing,
)
from mamba_py.cli.terminal import outcome, show, show_bytes, tell
from mamba_py.errors import FileError
from mamba_py.memory import collector_retired
from mamba_py.printable import counted
from mamba_py.progress import begin

if TYPE_CHECKING:
    from mamba_py.alignment.model import Alignment
    from mamba_py.options import Options
    from mamba_py.result import Result


@publishing
def align_command(
    source: SourceArgument,
    target: TargetArgument,
    output: Annotated[
        str | None,
        typer.Option(
            "-o",
            "--output",
            metavar="OUT",
            help="A .rdf, .sssom.tsv, .ttl, .owl, .json or .csv file.",
        ),
    ] = None,
    min_confidence: Annotated[
        float, typer.Option(metavar="C", min=0, max=1, help="Leave out less certain cells.")
    ] = 0.0,
    write_lp: Annotated[
        str | None, typer.Option(metavar="FILE", help="Save the integer program too.")
    ] = None,
    unmatched: Annotated[
        str | None,
        typer.Option(metavar="FILE.tsv", help="List the entities with no partner, and near ones."),
    ] = None,
    compare: Annotated[
        bool, typer.Option("--compare", help="Then compare the result with CESM's alignment.")
    ] = False,
    *,
    options: "Options",
) -> None:
    """Write the best alignment of two ontologies."""
    collector_retired()
    started = time.perf_counter()
    with head_start(source, target, options):
        from mamba_py.aligner import align
        from mamba_py.alignment.output import check_output, to_bytes, write_alignment
        from mamba_py.files import check_not_an_input, check_writable

        inputs = source, target, str(options["rules"])
        if output is not None:
            check_output(output)
            check_not_an_input(output, inputs)
        if write_lp is not None:
            check_writable(write_lp)
            check_not_an_input(write_lp, (*inputs, output or source))
        if unmatched is not None:
            _check_unmatched(unmatched, inputs, (output, write_lp))
        result = align(source, target, **options)
    cells = tuple(cell for cell in result.alignment if cell.confidence >= min_confidence)
    alignment = replace(result.alignment, correspondences=cells)
    if write_lp is not None:
        result.write_lp(write_lp)
    if output is None:
        show_bytes(to_bytes(alignment, ".rdf"))
    else:
        write_alignment(alignment, output)
    if unmatched is not None:
        _write_unmatched(result, alignment, unmatched)
    tell(
        f"{counted(len(alignment), 'correspondence')} in {time.perf_counter() - started:.2f} s; "
        + outcome(result.objective, result.optimal, result.gap)
    )
    _tell_coverage(result, alignment)
    if compare:
        _compare(result, alignment, output)


def _check_unmatched(path: str, inputs: Iterable[str], outputs: Iterable[str | None]) -> None:
    from mamba_py.curation.unmatched_file import check_unmatched_output
    from mamba_py.files import check_not_an_input

    check_unmatched_output(path)
    check_not_an_input(path, inputs)
    if os.path.realpath(path) in map(os.path.realpath, filter(None, outputs)):
        raise FileError(path, "--unmatched needs a file of its own")


def _write_unmatched(result: "Result", written: "Alignment", path: str) -> None:
    from mamba_py.curation.unmatched import unmatched
    from mamba_py.curation.unmatched_file import write_unmatched

    begin("finding the nearest candidates")
    write_unmatched(unmatched(result, written), written, path)


def _tell_coverage(result: "Result", written: "Alignment") -> None:
    from mamba_py.explanation.diagnosis import coverage, why_so_few

    counts = []
    for at, (matched, read) in enumerate(coverage(result.task, written)):
        is_limited = result.task.scope[at] is not None
        among = f"the {len(result.reported_entities(at)):,} chosen" if is_limited else f"{read:,}"
        counts.append(f"{matched:,} of {among}")
    tell(f"Entities matched: {counts[0]} in the source, {counts[1]} in the target.")
    if result.task.scope.is_limited:
        cells = result.all_correspondences.values()
        if outside := sum(not result.task.scope.covers(*cell[:2]) for cell in cells):
            tell(f"The chosen prefixes and branches left out {counted(outside, 'correspondence')}.")
    elif cause := why_so_few(result.task, result.alignment):
        tell(f"{'Little' if len(result.alignment) else 'Nothing'} matched: {cause}.")
    elif why_so_few(result.task, written):
        left_out = counted(len(result.alignment) - len(written), "correspondence")
        tell(f"--min-confidence left out {left_out}.")


def _compare(result: "Result", written: "Alignment", output: str | None) -> None:
    from mamba_py.cli.comparison_report import report
    from mamba_py.evaluation.compare import compare_result
    from mamba_py.files import is_stream

    is_cut = len(written) < len(result.alignment)
    comparison = compare_result(result, {"MAP, as written": written} if is_cut else {})
    # Standard output may hold the alignment, and nothing must follow that.
    (tell if output is None or is_stream(output) else show)(report(comparison))
    for note in comparison.notes:
        tell(note)
