"""`mamba-py repair`."""

from typing import Annotated

import typer

from mamba_py.cli import options
from mamba_py.cli.terminal import outcome, show_bytes, tell
from mamba_py.settings import DEFAULT_TIME_LIMIT, SolverName

_LISTED = 20


def repair_command(
    source: options.Source,
    target: options.Target,
    alignment: Annotated[str, typer.Argument(metavar="ALIGNMENT", help="The alignment to repair.")],
    output: Annotated[
        str | None,
        typer.Option("-o", "--output", metavar="OUT", help="Where to write what is kept."),
    ] = None,
    solver: options.Solver = SolverName.CBC,
    time_limit: options.TimeLimit = DEFAULT_TIME_LIMIT,
    fetch_imports: options.FetchImports = False,
) -> None:
    """Write the coherent subset of any alignment that has the greatest total confidence."""
    from mamba_py.alignment.formats import check_output, to_xml, write_alignment
    from mamba_py.files import check_not_an_input
    from mamba_py.matching.repair import repair

    if output is not None:
        check_output(output)
        check_not_an_input(output, (source, target, alignment))
    reading = options.read_options(None, fetch_imports)
    done = repair(source, target, alignment, solver=solver, time_limit=time_limit, reading=reading)
    if output is None:
        show_bytes(to_xml(done.alignment))
    else:
        write_alignment(done.alignment, output)
    for one, other, relation, confidence in done.removed[:_LISTED]:
        tell(f"removed {one} {relation} {other} (confidence {confidence:g})")
    if len(done.removed) > _LISTED:
        tell(f"removed {len(done.removed) - _LISTED} more")
    tell(
        f"kept {len(done.alignment)} of {len(done.alignment) + len(done.removed)} correspondences; "
        + outcome(done.objective, done.optimal, done.gap)
    )
