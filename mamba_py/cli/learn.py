"""`mamba-py learn`."""

from typing import TYPE_CHECKING, Annotated

import typer

from mamba_py.cli.options import PartialOption, solving
from mamba_py.cli.terminal import tell

if TYPE_CHECKING:
    from mamba_py.evaluation.fitting import Fit
    from mamba_py.options import Options


@solving
def learn_command(
    tracks: Annotated[list[str], typer.Argument(metavar="TRACK...", help="As for evaluate.")],
    output: Annotated[
        str, typer.Option("-o", "--output", metavar="RULES", help="The rule file to write.")
    ],
    partial: PartialOption = False,
    partial_track: Annotated[
        list[str] | None,
        typer.Option(metavar="TRACK", help="--partial for this one of the tracks. Repeatable."),
    ] = None,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="RULE", help="Leave this rule's weight as it is. Repeatable."),
    ] = None,
    *,
    options: "Options",
) -> None:
    """Fit a rule file's weights to reference alignments."""
    from mamba_py.alignment.output import check_no_decisions
    from mamba_py.evaluation.learn import learn
    from mamba_py.files import check_not_an_input, check_writable, replacing

    check_writable(output)
    check_no_decisions(output)
    check_not_an_input(output, [str(options["rules"])])
    incomplete = partial or partial_track or ()
    fit = learn(tracks, partial=incomplete, keep=keep or (), report=_report, **options)
    with replacing(output) as draft:
        draft.write_text(fit.program.text, encoding="utf-8")
    tell(f"wrote {output}; mean F1 {fit.f1:.3f} on these tracks, which flatters it")


def _report(number: int, fit: "Fit") -> None:
    tracks = ", ".join(f"{name} {score.f1:.3f}" for name, score in fit.scores.items())
    tell(f"{f'round {number}' if number else 'at the start'}: mean F1 {fit.f1:.3f} ({tracks})")
