"""`mamba-py compare`."""

from typing import TYPE_CHECKING, Annotated

import typer

from mamba_py.cli.options import JsonOption, SourceArgument, TargetArgument, solving
from mamba_py.cli.terminal import show, show_json, tell
from mamba_py.matrix.methods import DEFAULT_BETA
from mamba_py.memory import collector_retired
from mamba_py.settings import Matcher

if TYPE_CHECKING:
    from mamba_py.options import Options


@solving
def compare_command(
    source: SourceArgument,
    target: TargetArgument,
    alignments: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ALIGNMENT...]", help="In any format and either direction."),
    ] = None,
    matcher: Annotated[
        Matcher, typer.Option(case_sensitive=False, help="The matrix for the predictors and CESM.")
    ] = Matcher.MAMBA,
    reference: Annotated[
        str | None, typer.Option(metavar="FILE", help="Show the true scores too.")
    ] = None,
    beta: Annotated[
        float, typer.Option(metavar="B", help="From 0 for recall to 1 for precision, in Q.")
    ] = DEFAULT_BETA,
    seed: Annotated[int, typer.Option(metavar="N", help="For CESM's random samples.")] = 0,
    plot: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Draw MCD against MWBM in a .png, .svg or .pdf file."),
    ] = None,
    as_json: JsonOption = False,
    *,
    options: "Options",
) -> None:
    """Rank alignments with no reference, beside the MAP alignment and CESM's."""
    collector_retired()
    from mamba_py.cli.comparison_report import report
    from mamba_py.comparison.plot import check_plot, write_plot
    from mamba_py.evaluation.compare import compare
    from mamba_py.files import check_not_an_input

    given = alignments or []
    if plot is not None:
        check_plot(plot)
        check_not_an_input(plot, (source, target, *given, reference or source))
    comparison = compare(
        source, target, given, matcher=matcher, reference=reference, beta=beta, seed=seed, **options
    )
    if plot is not None:
        write_plot(comparison, plot)
    if as_json:
        show_json(comparison.as_json())
    else:
        show(report(comparison))
    for note in comparison.notes:
        tell(note)
