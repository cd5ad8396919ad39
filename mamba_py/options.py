"""The options of every function that solves."""

import os
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict

from mamba_py.errors import FileError, OptionError
from mamba_py.lexicon.embeddings import check_extra, load_embedder
from mamba_py.logic.program import Program
from mamba_py.matching.decisions import NO_DECISIONS, Decisions
from mamba_py.matching.inputs import Selection, Settings
from mamba_py.matching.outside import (
    BackgroundInput,
    Suggestions,
    SuggestionsInput,
    read_background,
    read_suggestions,
)
from mamba_py.option_checks import check_choice
from mamba_py.settings import AUTOMATIC_MODEL, DEFAULT_TIME_LIMIT, Only, ReadOptions, SolverName
from mamba_py.sources import local_folder, local_path


class Options(TypedDict, total=False):
    rules: str | PathLike[str] | Program
    """`default`, `paper` or a rule file."""
    solver: SolverName | str | None
    """`cbc` or `highs`. By default CBC, or HiGHS where CBC does not run."""
    time_limit: float
    """Seconds for the work on one pair, once it is read."""
    only: Only | str | None
    """Report `classes` or `properties` alone, though both are still decided together."""
    one_to_one: bool
    """Allow no entity a second partner."""
    embeddings: bool | str | PathLike[str]
    """Ask a language model: one that suits the files, or this Hugging Face model or folder."""
    decisions: Decisions | str | PathLike[str]
    """What a curator has settled, or the SSSOM or CSV file that says so."""
    background: BackgroundInput | Sequence[BackgroundInput]
    """Further ontologies, whose terms link the two sides or hold two entities apart."""
    suggestions: SuggestionsInput | Sequence[SuggestionsInput]
    """Alignments that count as soft evidence. For many pairs, also folders with one for each."""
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


def check_options(options: Options, *, many_pairs: bool = False) -> Settings:
    """Reads the files that the options name. `many_pairs` allows folders of suggestions."""
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unknown options: {', '.join(sorted(unknown))}")
    only, embeddings = options.get("only"), options.get("embeddings", False)
    model = (AUTOMATIC_MODEL if embeddings is True else str(embeddings)) if embeddings else None
    # A missing extra or model should not wait for the ontologies to load.
    if model == AUTOMATIC_MODEL:
        check_extra()
    elif model:
        load_embedder(model)
    reading = options.get("reading", ReadOptions())
    suggestions, folders = _suggestions(_listed(options.get("suggestions")))
    if folders and not many_pairs:
        cause = "this is a folder; only evaluate, learn and batch take a folder of suggestions"
        raise FileError(folders[0], cause)
    return Settings(
        check_choice("solver", solver, SolverName) if (solver := options.get("solver")) else None,
        options.get("time_limit", DEFAULT_TIME_LIMIT),
        None if only is None else check_choice("only", only, Only),
        options.get("one_to_one", False),
        model,
        _decisions(options.get("decisions", NO_DECISIONS)),
        tuple(read_background(each, reading) for each in _listed(options.get("background"))),
        suggestions,
        folders,
        reading,
        (_selection(options, "source"), _selection(options, "target")),
        _metadata(options.get("metadata")),
    )


def already_read(settings: Settings) -> Options:
    """The backgrounds and suggestions as options, so that no file or URL is read again."""
    return Options(background=settings.background, suggestions=settings.suggestions)


def _listed(given: Any) -> list[Any]:
    """One input or several. A file that is named twice counts once."""
    inputs = given if isinstance(given, list | tuple) else [] if given is None else [given]

    def identity(each: Any) -> object:
        if not isinstance(each, str | PathLike):
            return id(each)
        return os.path.realpath(path) if (path := local_path(each)) else each

    return list({identity(each): each for each in inputs}.values())


def _suggestions(
    given: Sequence[SuggestionsInput],
) -> tuple[tuple[Suggestions, ...], tuple[Path, ...]]:
    """The alignments, and the folders."""
    alignments, folders = [], []
    for number, each in enumerate(given, 1):
        if isinstance(each, str | PathLike) and (folder := local_folder(each)):
            folders.append(folder)
        else:
            alignments.append(read_suggestions(each, f"given alignment {number}"))
    return tuple(alignments), tuple(folders)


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
