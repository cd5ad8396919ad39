"""`mamba-py check`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from mamba_py.cli import options
from mamba_py.cli.terminal import show, show_json, tell
from mamba_py.errors import MambaError
from mamba_py.memory import collector_retired
from mamba_py.printable import counted
from mamba_py.settings import DEFAULT_TIME_LIMIT

if TYPE_CHECKING:
    from mamba_py.coherence.check import Coherence

_INCOHERENT = 1
_LISTED = 10
_PARTIAL = "; stopped at the time limit, so the check is partial"


def check_command(
    source: options.SourceArgument,
    target: options.TargetArgument,
    alignment: Annotated[str, typer.Argument(metavar="ALIGNMENT", help="The alignment to check.")],
    label_property: options.LabelPropertyOption = None,
    fetch_imports: options.FetchImportsOption = False,
    time_limit: options.TimeLimitOption = DEFAULT_TIME_LIMIT,
    as_json: options.JsonOption = False,
) -> None:
    """Show the logical conflicts of any alignment. Status 1 if it makes a class unsatisfiable."""
    collector_retired()
    from mamba_py.coherence.check import check

    reading = options.read_options(label_property, fetch_imports)
    coherence = check(source, target, alignment, reading=reading, time_limit=time_limit)
    if as_json:
        show_json(coherence.as_json())
    elif coherence.conflicts:
        show("\n".join(_lines(coherence)))
    for use in coherence.obsolete:
        tell(f"warning: {use.sentence}")
    if already := coherence.already_unsatisfiable:
        more = f" and {len(already) - _LISTED} more" if len(already) > _LISTED else ""
        listed = ", ".join(map(coherence.names.in_sentence, already[:_LISTED]))
        tell(f"warning: unsatisfiable even without the alignment: {listed}{more}")
    of_classes = sum(conflict.is_class for conflict in coherence.conflicts)
    if of_properties := len(coherence.conflicts) - of_classes:
        tell(f"warning: {counted(of_properties, 'conflict')} with only a property unsatisfiable")
    cells = counted(len(coherence.alignment), "correspondence")
    if coherence.coherent:
        tell(f"coherent: found no class made unsatisfiable by {cells}")
    elif coherence.coherent is None:
        raise MambaError(
            f"undecided: the time limit passed before {cells} made any class unsatisfiable; "
            "raise --time-limit"
        )
    else:
        remark = "" if coherence.complete else _PARTIAL
        tell(f"incoherent: {counted(of_classes, 'conflict')} among {cells}{remark}")
        raise typer.Exit(_INCOHERENT)


def _lines(coherence: "Coherence") -> Iterator[str]:
    for number, conflict in enumerate(coherence.conflicts):
        if number:
            yield ""
        kind = "class" if conflict.is_class else "property"
        yield f"The {kind} {coherence.names.in_sentence(conflict.entity)} is unsatisfiable:"
        yield from (f"  {step}" for step in coherence.steps(conflict))
