"""Aligning two ontologies: read, gather evidence, ground, solve."""

from typing import Unpack

from mamba_py.logic.grounder import ground
from mamba_py.logic.problem import Problem
from mamba_py.logic.program import Program
from mamba_py.logic.solve import solve
from mamba_py.matching.evidence.gather import gather_evidence
from mamba_py.matching.options import Options, Settings
from mamba_py.matching.pair import Pair
from mamba_py.matching.result import Result
from mamba_py.matching.rules import load_rules
from mamba_py.memory import collector_paused
from mamba_py.ontology.reader import OntologyInput, read_ontology
from mamba_py.progress import begin


def align(source: OntologyInput, target: OntologyInput, **options: Unpack[Options]) -> Result:
    """The most probable correspondences between two ontologies, with the reasons for them.

    Each is a path, a URL, an rdflib graph or an owlready2 ontology.
    """
    settings = Settings.from_options(options)
    with collector_paused():
        pair, problem = prepare(
            source, target, load_rules(options.get("rules", "default")), settings
        )
        return Result(pair, problem, solve(problem, settings.solver, settings.time_limit))


def prepare(
    source: OntologyInput, target: OntologyInput, program: Program, settings: Settings
) -> tuple[Pair, Problem]:
    begin("reading")
    first = read_ontology(source, settings.reading)
    second = (
        first
        if target is source or (type(target) is str and target == source)
        else read_ontology(target, settings.reading)
    )
    begin("gathering evidence")
    pair = Pair(first, second, settings, program.predicates)
    evidence = gather_evidence(pair, program)
    begin("grounding")
    return pair, ground(program, evidence)
