"""`mamba-py matrix`."""

from typing import Annotated

import typer

from mamba_py.cli.options import (
    FetchImportsOption,
    LabelPropertyOption,
    SourceArgument,
    TargetArgument,
    read_options,
)
from mamba_py.cli.terminal import show_bytes, tell
from mamba_py.memory import collector_retired
from mamba_py.settings import Matcher


def matrix_command(
    source: SourceArgument,
    target: TargetArgument,
    matcher: Annotated[
        Matcher, typer.Option(case_sensitive=False, help="How similarity is measured.")
    ] = Matcher.MAMBA,
    output: Annotated[
        str | None, typer.Option("-o", "--output", metavar="M.csv", help="The file to write.")
    ] = None,
    label_property: LabelPropertyOption = None,
    fetch_imports: FetchImportsOption = False,
) -> None:
    """Write the similarity matrix of two ontologies or schemas."""
    collector_retired()
    from mamba_py.alignment.output import check_no_decisions
    from mamba_py.comparison.matrices import similarity_matrix
    from mamba_py.files import check_not_an_input, check_writable
    from mamba_py.matrix.files import serialise_matrix, write_matrix

    if output is not None:
        check_writable(output)
        check_no_decisions(output)
        check_not_an_input(output, (source, target))
    found = similarity_matrix(
        source, target, matcher, reading=read_options(label_property, fetch_imports)
    )
    if output is None:
        for line in serialise_matrix(found):
            show_bytes(line)
    else:
        write_matrix(found, output)
    tell(f"{len(found.rows)} rows and {len(found.columns)} columns by the matcher {matcher}")
