"""Aligning two ontologies: read, gather evidence, ground, solve."""

import warnings
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack, overload

from mamba_py.curation.scope import within_pair
from mamba_py.curation.selection import scope_of
from mamba_py.errors import MambaWarning
from mamba_py.explanation.diagnosis import warn_of_misfit
from mamba_py.logic.program import Program
from mamba_py.matching.candidates.related_tokens import LexicalRelations
from mamba_py.matching.evidence.catalogue import PROVIDERS
from mamba_py.matching.inference import indexing_in_time, infer
from mamba_py.matching.inputs import Settings
from mamba_py.matching.rules import load_rules
from mamba_py.matching.task import Task
from mamba_py.memory import collector_paused
from mamba_py.ontology.read_ahead import are_large, reading_ahead
from mamba_py.ontology.reader import OntologyInput, read_pair
from mamba_py.options import Options, check_options
from mamba_py.progress import begin
from mamba_py.result import Result
from mamba_py.second_process import second_process

if TYPE_CHECKING:
    from mamba_py.explanation.atoms import Explanation
    from mamba_py.explanation.why import Why


def align(source: OntologyInput, target: OntologyInput, **options: Unpack[Options]) -> Result:
    """The most probable correspondences between two ontologies, with the reasons for them.

    Each is a path, a URL, an rdflib graph, an owlready2 ontology, a pandas or Polars DataFrame,
    or a dict of DataFrames.
    """
    settings = check_options(options)
    program = load_rules(options.get("rules", "default"))
    with collector_paused(), reading_ahead(source, target, settings.reading):
        _engage_second_process(source, target)
        task = read_task(source, target, program, settings)
        with indexing_in_time(task):
            warn_of_misfit(task)
        result = Result(task, *infer(task, PROVIDERS))
    for use in result.obsolete:
        warnings.warn(use.sentence, MambaWarning, stacklevel=2)
    return result


def _engage_second_process(source: OntologyInput, target: OntologyInput) -> None:
    """Keep one for a share of the work on many labels, or else let it end after the target."""
    with second_process() as process:
        if are_large(source, target):
            process.start()
            process.preload(LexicalRelations.__module__)
        else:
            process.finish()


@overload
def explain(
    source: OntologyInput, target: OntologyInput, /, **options: Unpack[Options]
) -> "Explanation": ...
@overload
def explain(
    source: OntologyInput,
    target: OntologyInput,
    entity1: str,
    entity2: str,
    /,
    **options: Unpack[Options],
) -> "Why": ...
def explain(
    source: OntologyInput, target: OntologyInput, *entities: str, **options: Unpack[Options]
) -> "Explanation | Why":
    """The true hidden atoms; or, given two entities, why they are mapped or not.

    To ask several questions, `align` once and put them to its result.
    """
    result = align(source, target, **options)
    return result.why(*entities) if entities else result.explain()


def read_task(
    source: OntologyInput, target: OntologyInput, program: Program, settings: Settings
) -> Task:
    begin("reading")
    first, second = read_pair(source, target, settings.reading)
    scope = scope_of(first, second, settings)
    begin("indexing labels")
    decisions = within_pair(settings.decisions, first, second)
    suggestions = tuple(each.between(first, second) for each in settings.suggestions)
    settings = replace(settings, decisions=decisions, suggestions=suggestions)
    task = Task.of(first, second, program, settings)
    return replace(task, scope=scope)
