"""`mamba-py select`."""

from typing import TYPE_CHECKING, Annotated

import typer

from mamba_py.cli.options import JsonOption
from mamba_py.cli.terminal import new_table, show_json, show_table, tell
from mamba_py.matrix.methods import DEFAULT_BETA, DEFAULT_DELTA, DEFAULT_THRESHOLD, Method
from mamba_py.printable import counted, plain
from mamba_py.settings import DEFAULT_TIME_LIMIT

if TYPE_CHECKING:
    from mamba_py.matrix.select import Selection


def select_command(
    matrix: Annotated[
        str,
        typer.Argument(
            metavar="M.csv", help="Column names in the first row, row names in the first column."
        ),
    ],
    method: Annotated[Method, typer.Option(case_sensitive=False, help="How to choose the pairs.")],
    beta: Annotated[
        float, typer.Option(metavar="B", help="From 0 for recall to 1 for precision, in Q.")
    ] = DEFAULT_BETA,
    seed: Annotated[int, typer.Option(metavar="N", help="For cesm's random samples.")] = 0,
    threshold: Annotated[
        float, typer.Option(metavar="T", help="The least value that threshold keeps.")
    ] = DEFAULT_THRESHOLD,
    delta: Annotated[
        float,
        typer.Option(metavar="D", help="How far max-delta goes from a row's best to its mean."),
    ] = DEFAULT_DELTA,
    time_limit: Annotated[
        float,
        typer.Option(metavar="SECONDS", help="Stop exact after this long, with a bound on Q."),
    ] = DEFAULT_TIME_LIMIT,
    as_json: JsonOption = False,
) -> None:
    """Choose a match from any similarity matrix."""
    from mamba_py.matrix.select import select

    selection = select(
        matrix,
        method,
        beta=beta,
        seed=seed,
        threshold=threshold,
        delta=delta,
        time_limit=time_limit,
    )
    if as_json:
        show_json(selection.as_json())
    elif selection.pairs:
        _print_table(selection)
    if selection.note:
        tell(selection.note)
    tell(_summary(selection))


def _print_table(selection: "Selection") -> None:
    table = new_table("row", "column", "value")
    for (row, column), value in zip(selection.pairs, selection.values, strict=True):
        table.add_row(plain(row), plain(column), f"{value:.4g}")
    show_table(table)


def _summary(selection: "Selection") -> str:
    scores = (
        f"{counted(len(selection.pairs), 'pair')}; "
        f"Q {selection.q:.6f}, MCD {selection.mcd:.6f}, MWBM {selection.mwbm:.6g}"
    )
    if selection.bound is None:
        return scores
    if selection.optimal:
        return f"{scores}; proved optimal"
    return f"{scores}; stopped at the time limit (no match has a Q above {selection.bound:.10g})"
