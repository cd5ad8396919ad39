"""`mamba-py diff`."""

import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from mamba_py.cli.options import JsonOption
from mamba_py.cli.terminal import show, show_json, tell

if TYPE_CHECKING:
    from mamba_py.curation.diff import Difference


def diff_command(
    old: Annotated[str, typer.Argument(metavar="OLD", help="The earlier alignment.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="The later alignment.")],
    as_json: JsonOption = False,
) -> None:
    """Show the cells that two alignments do not share."""
    from mamba_py.curation.diff import diff

    # Here a close match, or any other relation, counts like the rest.
    warnings.filterwarnings("ignore", ".* neither scored nor reasoned with")
    difference = diff(old, new)
    if as_json:
        show_json(difference.as_json())
    elif difference:
        show("\n".join(_lines(difference)))
    tell(
        f"{len(difference.added):,} added, {len(difference.removed):,} removed, "
        f"{len(difference.changed):,} changed, {difference.unchanged:,} unchanged"
    )


def _lines(difference: "Difference") -> Iterator[str]:
    from mamba_py.alignment.content import Correspondence
    from mamba_py.alignment.prefixes import PrefixMap
    from mamba_py.matching.spelling import spell_relation, spell_term

    prefixes = PrefixMap(preferred=difference.prefixes)

    def spell(cell: Correspondence) -> str:
        one, other = (
            x if difference.is_by_name else spell_term(x, difference.labels.get(x, ""), prefixes)
            for x in cell[:2]
        )
        return f"{one} {spell_relation(cell.relation)} {other}"

    yield from (f"+ {spell(cell)}" for cell in difference.added)
    yield from (f"- {spell(cell)}" for cell in difference.removed)
    for was, now in difference.changed:
        yield f"~ {spell(now)}  (was {spell_relation(was.relation)})"
