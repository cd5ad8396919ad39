"""Aligning two ontologies: read, gather evidence, ground, solve."""

from typing import Unpack, overload

from mamba_py.logic.program import Program
from mamba_py.matching.diagnosis import warn_of_misfit
from mamba_py.matching.explanation import Explanation
from mamba_py.matching.inference import infer
from mamba_py.matching.options import Options, Settings
from mamba_py.matching.pair import Pair
from mamba_py.matching.result import Result
from mamba_py.matching.rules import load_rules
from mamba_py.matching.why import Why
from mamba_py.memory import collector_paused
from mamba_py.ontology.reader import OntologyInput, read_ontology
from mamba_py.progress import begin


def align(source: OntologyInput, target: OntologyInput, **options: Unpack[Options]) -> Result:
    """The most probable correspondences between two ontologies, with the reasons for them.

    Each is a path, a URL, an rdflib graph or an owlready2 ontology.
    """
    settings = Settings.from_options(options)
    program = load_rules(options.get("rules", "default"))
    with collector_paused():
        pair = read_pair(source, target, program, settings)
        warn_of_misfit(pair)
        return Result(pair, *infer(pair, program))


@overload
def explain(
    source: OntologyInput, target: OntologyInput, /, **options: Unpack[Options]
) -> Explanation: ...
@overload
def explain(
    source: OntologyInput,
    target: OntologyInput,
    entity1: str,
    entity2: str,
    /,
    **options: Unpack[Options],
) -> Why: ...
def explain(
    source: OntologyInput, target: OntologyInput, *entities: str, **options: Unpack[Options]
) -> Explanation | Why:
    """The true hidden atoms; or, given two entities, why they are mapped or not.

    To ask several questions, `align` once and put them to its result.
    """
    result = align(source, target, **options)
    return result.why(*entities) if entities else result.explain()


def read_pair(
    source: OntologyInput, target: OntologyInput, program: Program, settings: Settings
) -> Pair:
    begin("reading")
    first = read_ontology(source, settings.reading)
    is_same = target is source or (isinstance(target, str) and target == source)
    second = first if is_same else read_ontology(target, settings.reading)
    begin("indexing labels")
    return Pair(first, second, settings, program.predicates)
