"""Arguments and options that several commands take."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, suppress
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from mamba_py import settings
from mamba_py.cli.status import showing_status
from mamba_py.cli.terminal import tell
from mamba_py.option_checks import check_seconds

if TYPE_CHECKING:
    from mamba_py.options import Options

_OUTPUTS = ("output", "plot", "write_lp", "unmatched")
"""The parameters by which commands name the files that they write."""


SourceArgument = Annotated[
    str, typer.Argument(metavar="SOURCE", help="The first ontology, schema or table.")
]
TargetArgument = Annotated[str, typer.Argument(metavar="TARGET", help="The second one.")]
RulesOption = Annotated[
    str, typer.Option("--rules", metavar="default|paper|FILE", help="The model, as a rule file.")
]
SolverOption = Annotated[
    settings.SolverName | None,
    typer.Option(
        "--solver", case_sensitive=False, help="If unset, CBC, or HiGHS where CBC does not run."
    ),
]
TimeLimitOption = Annotated[
    float,
    typer.Option(
        "--time-limit",
        metavar="SECONDS",
        callback=lambda seconds: check_seconds("--time-limit", seconds),
        help="Stop this long after reading, and take the best valid result so far.",
    ),
]
OnlyOption = Annotated[
    settings.Only | None,
    typer.Option("--only", case_sensitive=False, help="Report one kind of entity."),
]
DecisionsFileOption = Annotated[
    str | None,
    typer.Option(
        "--decisions", metavar="FILE", help="A curator's decisions (SSSOM or CSV), which bind."
    ),
]
BackgroundOption = Annotated[
    list[str] | None,
    typer.Option(
        "--background",
        metavar="ONTOLOGY",
        help="A third ontology, whose terms link the two sides or hold them apart. Repeatable.",
    ),
]
SuggestionsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--suggestions",
        metavar="ALIGNMENT",
        help="A second opinion, as soft evidence. For many pairs, a folder. Repeatable.",
    ),
]
OneToOneOption = Annotated[
    bool, typer.Option("--one-to-one", help="Allow no entity a second partner.")
]
EmbeddingsOption = Annotated[
    bool,
    typer.Option(
        "--embeddings", help="Add evidence from a language model, also across languages (an extra)."
    ),
]
EmbeddingModelOption = Annotated[
    str | None,
    typer.Option(
        "--embedding-model",
        metavar="NAME|FOLDER",
        help="--embeddings with this Hugging Face model, or the one in this folder.",
    ),
]
LabelPropertyOption = Annotated[
    list[str] | None,
    typer.Option(
        "--label-property", metavar="IRI", help="Also read labels from this property. Repeatable."
    ),
]
FetchImportsOption = Annotated[
    bool,
    typer.Option("--fetch-imports", help="Download imports that are not found beside the file."),
]


def _scope_option(side: str, kind: str, metavar: str, chooses: str) -> Any:
    text = f"Report only the {side}'s entities {chooses}. Repeatable."
    return typer.Option(f"--{side}-{kind}", metavar=metavar, help=text)


_BY_PREFIX = "prefix", "PREFIX", "with this prefix, or whose IRI starts so"
_BY_BRANCH = "branch", "ENTITY", "from this one down"
SourcePrefixOption = Annotated[list[str] | None, _scope_option("source", *_BY_PREFIX)]
TargetPrefixOption = Annotated[list[str] | None, _scope_option("target", *_BY_PREFIX)]
SourceBranchOption = Annotated[list[str] | None, _scope_option("source", *_BY_BRANCH)]
TargetBranchOption = Annotated[list[str] | None, _scope_option("target", *_BY_BRANCH)]
MetadataOption = Annotated[
    str | None,
    typer.Option("--metadata", metavar="FILE.yml", help="SSSOM metadata for the mapping set."),
]
PartialOption = Annotated[
    bool,
    typer.Option("--partial", help="Judge only cells that share an entity with the reference."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def read_options(label_property: list[str] | None, fetch_imports: bool) -> settings.ReadOptions:
    return settings.ReadOptions(tuple(label_property or ()), fetch_imports)


def head_start(source: str, target: str, options: "Options") -> AbstractContextManager[object]:
    """Around importing the matcher and calling it, so that the target is read meanwhile."""
    from mamba_py.ontology.read_ahead import IMPORTING_THE_MATCHER, reading_ahead

    return reading_ahead(source, target, options["reading"], IMPORTING_THE_MATCHER)


def _solving_options(
    rules: RulesOption = "default",
    solver: SolverOption = None,
    time_limit: TimeLimitOption = settings.DEFAULT_TIME_LIMIT,
    decisions: DecisionsFileOption = None,
    background: BackgroundOption = None,
    suggestions: SuggestionsOption = None,
    only: OnlyOption = None,
    source_prefix: SourcePrefixOption = None,
    target_prefix: TargetPrefixOption = None,
    source_branch: SourceBranchOption = None,
    target_branch: TargetBranchOption = None,
    one_to_one: OneToOneOption = False,
    embeddings: EmbeddingsOption = False,
    embedding_model: EmbeddingModelOption = None,
    label_property: LabelPropertyOption = None,
    fetch_imports: FetchImportsOption = False,
    metadata: MetadataOption = None,
) -> "Options":
    options: Options = {
        "rules": rules,
        "solver": solver,
        "time_limit": time_limit,
        "background": background or (),
        "suggestions": suggestions or (),
        "only": only,
        "source_prefix": source_prefix or (),
        "target_prefix": target_prefix or (),
        "source_branch": source_branch or (),
        "target_branch": target_branch or (),
        "one_to_one": one_to_one,
        "embeddings": embedding_model or embeddings,
        "reading": read_options(label_property, fetch_imports),
    }
    if decisions is not None:
        options["decisions"] = decisions
    if metadata is not None:
        options["metadata"] = metadata
    return options


def _spare(file: str, given: Mapping[str, Any]) -> None:
    """A file that an option names may be named as an output is, and cannot be computed again."""
    from mamba_py.files import check_not_an_input

    # A folder of suggestions has a file for each pair.
    inside = []
    with suppress(OSError, ValueError):
        inside = list(filter(Path.is_file, Path(file).iterdir()))
    for output in filter(None, map(given.get, _OUTPUTS)):
        check_not_an_input(output, [file, *inside])


def _warn_of_unused_metadata(given: Mapping[str, Any]) -> None:
    # `batch` names a format, and `serve` leaves the choice to the page.
    written = given.get("extension", given.get("output", "sssom.tsv")) or ""
    if not written.lower().endswith("sssom.tsv"):
        tell("warning: --metadata has no effect, since only a .sssom.tsv output can hold it")


def solving(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of all that solve. It gets them as its parameter `options`."""
    return _with_options(command, left_out="metadata")


def publishing(command: Callable[..., None]) -> Callable[..., None]:
    """As `solving`, for a command that can write a mapping set and so takes its metadata too."""
    return _with_options(command, left_out=None)


def _with_options(command: Callable[..., None], left_out: str | None) -> Callable[..., None]:
    every = inspect.signature(_solving_options).parameters
    shared = {name: parameter for name, parameter in every.items() if name != left_out}
    own = [p for p in inspect.signature(command).parameters.values() if p.name != "options"]

    @wraps(command)
    def run(**given: Any) -> None:
        outside = [*(given["background"] or ()), *(given["suggestions"] or ())]
        for file in filter(None, (*map(given.get, ("decisions", "metadata")), *outside)):
            _spare(file, given)
        if given.get("metadata"):
            _warn_of_unused_metadata(given)
        options = _solving_options(**{name: given.pop(name) for name in shared})
        with showing_status():
            command(options=options, **given)

    parameters = [p.replace(kind=p.KEYWORD_ONLY) for p in (*own, *shared.values())]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {p.name: p.annotation for p in parameters}
    return run
