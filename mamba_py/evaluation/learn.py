"""Fitting a rule file to the references of some tracks."""

import os
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import TypeAlias, Unpack

from mamba_py.aligner import read_task
from mamba_py.errors import MambaError, RuleError
from mamba_py.evaluation.case_suggestions import suggestions_by_case
from mamba_py.evaluation.download import locate_track
from mamba_py.evaluation.evaluate import with_ontologies
from mamba_py.evaluation.fitting import Example, Fit, Fitting
from mamba_py.evaluation.references import read_cells
from mamba_py.evaluation.tracks import Case, read_track
from mamba_py.logic.checks import suggestion
from mamba_py.logic.program import Program
from mamba_py.matching.evidence.catalogue import PROVIDERS
from mamba_py.matching.given_alignment import fitted
from mamba_py.matching.inference import grounded
from mamba_py.matching.inputs import Settings
from mamba_py.matching.rules import load_rules
from mamba_py.options import Options, check_options

Track: TypeAlias = str | os.PathLike[str]


def learn(
    tracks: Iterable[Track],
    *,
    partial: bool | Collection[Track] = False,
    keep: Collection[str] = (),
    report: Callable[[int, Fit], None] = lambda *_: None,
    **options: Unpack[Options],
) -> Fit:
    """Fit the weights of the rules to the tracks, starting from the weights that they have.

    `partial` says that all references, or those of the listed tracks, are incomplete. The rules
    named in `keep` stay as they are. `report` hears of each round. The result's `program.text` is
    the rule file with the new weights, and its mean F1 on these tracks is never below the old one.
    """
    program = load_rules(options.get("rules", "default"))
    weighted = [rule.name for rule in program.rules if rule.weight]
    if not weighted:
        raise RuleError(program.file, "it has no weighted rule, so there is nothing to learn")
    for name in sorted(set(keep).difference(weighted)):
        raise RuleError(
            program.file, f"no weighted rule is named {name}{suggestion(name, weighted)}"
        )
    fitting = ground_tracks(tracks, program, check_options(options, many_pairs=True), partial)
    return fitting.fit(program, keep, report)


def ground_tracks(
    tracks: Iterable[Track], program: Program, settings: Settings, partial: bool | Collection[Track]
) -> Fitting:
    folders = {os.fspath(track): locate_track(track) for track in tracks}
    if not folders:
        raise MambaError("learning needs at least one track")
    if isinstance(partial, bool):
        partial = list(folders) if partial else []
    incomplete = {locate_track(track).resolve() for track in partial}
    for stray in sorted(incomplete - {folder.resolve() for folder in folders.values()}):
        raise MambaError(f"{stray} is called partial, but is not one of the tracks")
    examples: dict[str, list[Example]] = {}
    for name, cases in {name: read_track(folder) for name, folder in folders.items()}.items():
        examples[name] = ground_cases(
            cases, program, settings, folders[name].resolve() in incomplete
        )
    return Fitting(examples)


def ground_cases(
    cases: Sequence[Case], program: Program, settings: Settings, is_partial: bool = False
) -> list[Example]:
    examples = []
    suggestions = suggestions_by_case(settings, [case.name for case in cases])
    for case, source, target in with_ontologies(cases, settings.reading):
        cells = read_cells(case.reference, case.source, case.target)
        reference = fitted(cells, source, target, str(case.reference))
        task = read_task(
            source, target, program, replace(settings, suggestions=suggestions[case.name])
        )
        problem = grounded(task, PROVIDERS)
        examples.append(Example(task, problem, task.scope.limit(reference), is_partial))
    return examples
