"""`mamba-py align`."""

import time
from dataclasses import replace
from typing import Annotated

import typer

from mamba_py.cli.options import Only, Rules, Solver, Source, Target, TimeLimit
from mamba_py.cli.terminal import outcome, show_bytes, tell
from mamba_py.settings import DEFAULT_TIME_LIMIT, SolverName


def align_command(
    source: Source,
    target: Target,
    output: Annotated[
        str | None,
        typer.Option("-o", "--output", metavar="OUT", help="Where to write the alignment."),
    ] = None,
    rules: Rules = "default",
    solver: Solver = SolverName.CBC,
    time_limit: TimeLimit = DEFAULT_TIME_LIMIT,
    only: Only = None,
    min_confidence: Annotated[
        float, typer.Option(metavar="C", min=0, max=1, help="Leave out less certain cells.")
    ] = 0.0,
    write_lp: Annotated[
        str | None, typer.Option(metavar="FILE", help="Save the integer program too.")
    ] = None,
) -> None:
    """Write the best alignment of two ontologies."""
    from mamba_py.alignment.formats import check_output, to_xml, write_alignment
    from mamba_py.files import check_not_an_input, check_writable
    from mamba_py.matching.align import align

    started = time.perf_counter()
    if output is not None:
        check_output(output)
        check_not_an_input(output, (source, target, rules))
    if write_lp is not None:
        check_writable(write_lp)
        check_not_an_input(write_lp, (source, target, rules, output or source))
    result = align(source, target, rules=rules, solver=solver, time_limit=time_limit, only=only)
    cells = tuple(cell for cell in result.alignment if cell.confidence >= min_confidence)
    alignment = replace(result.alignment, correspondences=cells)
    if write_lp is not None:
        result.write_lp(write_lp)
    if output is None:
        show_bytes(to_xml(alignment))
    else:
        write_alignment(alignment, output)
    tell(
        f"{len(alignment)} correspondences in {time.perf_counter() - started:.2f} s; "
        + outcome(result.objective, result.optimal, result.gap)
    )
