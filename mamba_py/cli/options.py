"""Arguments and options that several commands take."""

from typing import Annotated

import typer

from mamba_py import settings


def _positive(seconds: float) -> float:
    if not seconds > 0:
        raise typer.BadParameter("it must be a number of seconds above 0")
    return seconds


Source = Annotated[str, typer.Argument(metavar="SOURCE", help="The first ontology.")]
Target = Annotated[str, typer.Argument(metavar="TARGET", help="The second ontology.")]
Rules = Annotated[
    str, typer.Option("--rules", metavar="default|paper|FILE", help="The model, as a rule file.")
]
Solver = Annotated[
    settings.SolverName,
    typer.Option("--solver", case_sensitive=False, help="The integer program solver."),
]
TimeLimit = Annotated[
    float,
    typer.Option(
        "--time-limit",
        metavar="SECONDS",
        callback=_positive,
        help="Stop solving after this long and take the best valid alignment so far.",
    ),
]
Only = Annotated[
    settings.Only | None,
    typer.Option("--only", case_sensitive=False, help="Report one kind of entity."),
]
LabelProperty = Annotated[
    list[str] | None,
    typer.Option(
        "--label-property", metavar="IRI", help="Also read labels from this property. Repeatable."
    ),
]
FetchImports = Annotated[
    bool,
    typer.Option("--fetch-imports", help="Download imports that are not found beside the file."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def read_options(label_property: list[str] | None, fetch_imports: bool) -> settings.ReadOptions:
    return settings.ReadOptions(tuple(label_property or ()), fetch_imports)
