"""`mamba-py repair`."""

from typing import TYPE_CHECKING, Annotated

import typer

from mamba_py.cli.options import SourceArgument, TargetArgument, publishing
from mamba_py.cli.terminal import outcome, show_bytes, tell
from mamba_py.memory import collector_retired

if TYPE_CHECKING:
    from mamba_py.options import Options

_LISTED = 20


@publishing
def repair_command(
    source: SourceArgument,
    target: TargetArgument,
    alignment: Annotated[str, typer.Argument(metavar="ALIGNMENT", help="The alignment to repair.")],
    output: Annotated[
        str | None,
        typer.Option("-o", "--output", metavar="OUT", help="Where to write what is kept."),
    ] = None,
    *,
    options: "Options",
) -> None:
    """Write the coherent subset of any alignment that has the greatest total confidence."""
    collector_retired()
    from mamba_py.alignment.oaei import to_xml
    from mamba_py.alignment.output import check_output, write_alignment
    from mamba_py.coherence.repair import repair
    from mamba_py.files import check_not_an_input

    if output is not None:
        check_output(output)
        check_not_an_input(output, (source, target, alignment, str(options["rules"])))
    done = repair(source, target, alignment, **options)
    if output is None:
        show_bytes(to_xml(done.alignment))
    else:
        write_alignment(done.alignment, output)
    for use in done.obsolete:
        tell(f"warning: {use.sentence}")
    names = {iri: node.name for iri, node in done.alignment.nodes.items()}
    for first, second, relation, confidence in done.removed[:_LISTED]:
        one, other = names.get(first, first), names.get(second, second)
        tell(f"removed {one} {relation} {other} (confidence {confidence:g})")
    if len(done.removed) > _LISTED:
        tell(f"removed {len(done.removed) - _LISTED} more")
    tell(
        f"kept {len(done.alignment)} of {len(done.alignment) + len(done.removed)} correspondences; "
        + outcome(done.objective, done.optimal, done.gap)
    )
