"""The options of every function that solves."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, TypedDict

from mamba_py.alignment.model import Alignment
from mamba_py.errors import OptionError
from mamba_py.lexicon.embeddings import check_extra, load_embedder
from mamba_py.logic.program import Program
from mamba_py.matching.decisions import NO_DECISIONS, Decisions
from mamba_py.matching.inputs import Selection, Settings
from mamba_py.option_checks import check_choice
from mamba_py.settings import AUTOMATIC_MODEL, DEFAULT_TIME_LIMIT, Only, ReadOptions, SolverName


class Options(TypedDict, total=False):
    rules: str | PathLike[str] | Program
    """`default`, `paper` or a rule file."""
    solver: SolverName | str | None
    """`cbc` or `highs`. By default CBC, or HiGHS where CBC does not run."""
    time_limit: float
    """Seconds for solving one pair."""
    only: Only | str | None
    """Report `classes` or `properties` alone, though both are still decided together."""
    one_to_one: bool
    """Allow no entity a second partner."""
    embeddings: bool | str | PathLike[str]
    """Ask a language model: one that suits the files, or this Hugging Face model or folder."""
    decisions: Decisions | str | PathLike[str]
    """What a curator has settled, or the SSSOM or CSV file that says so."""
    suggestions: Alignment
    """Another matcher's cells from source to target, which count as evidence."""
    reading: ReadOptions
    """Further label properties, and whether to download imports."""
    source_prefix: str | Sequence[str]
    """Report only source entities with one of these prefixes, or whose IRI starts so."""
    target_prefix: str | Sequence[str]
    source_branch: str | Sequence[str]
    """Report only these source entities and all below them."""
    target_branch: str | Sequence[str]
    metadata: Mapping[str, object] | str | PathLike[str]
    """SSSOM metadata for the mapping set, or the YAML file that holds it."""


def check_options(options: Options) -> Settings:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unknown options: {', '.join(sorted(unknown))}")
    only, embeddings = options.get("only"), options.get("embeddings", False)
    model = (AUTOMATIC_MODEL if embeddings is True else str(embeddings)) if embeddings else None
    # A missing extra or model should not wait for the ontologies to load.
    if model == AUTOMATIC_MODEL:
        check_extra()
    elif model:
        load_embedder(model)
    return Settings(
        check_choice("solver", solver, SolverName) if (solver := options.get("solver")) else None,
        options.get("time_limit", DEFAULT_TIME_LIMIT),
        None if only is None else check_choice("only", only, Only),
        options.get("one_to_one", False),
        model,
        _decisions(options.get("decisions", NO_DECISIONS)),
        options.get("suggestions", Alignment(())),
        options.get("reading", ReadOptions()),
        (_selection(options, "source"), _selection(options, "target")),
        _metadata(options.get("metadata")),
    )


def _selection(options: Mapping[str, Any], side: str) -> Selection:
    def names(kind: str) -> tuple[str, ...]:
        given = options.get(f"{side}_{kind}") or ()
        listed = (given,) if isinstance(given, str) else tuple(given)
        if not all(isinstance(name, str) and name.strip() for name in listed):
            raise OptionError(f"--{side}-{kind} needs a text that is not empty")
        return listed

    return Selection(names("prefix"), names("branch"))


def _metadata(given: Mapping[str, object] | str | PathLike[str] | None) -> Mapping[str, object]:
    if given is None:
        return {}
    from mamba_py.alignment.sssom_metadata import read_metadata

    return read_metadata(given)


def _decisions(given: Decisions | str | PathLike[str]) -> Decisions:
    if isinstance(given, Decisions):
        return given
    from mamba_py.curation.decision_file import read_decisions

    return read_decisions(given, allow_names=True)
