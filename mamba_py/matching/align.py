"""Aligning two ontologies: read, gather evidence, ground, solve."""

import os
from typing import TypeAlias

from mamba_py.logic.grounder import ground
from mamba_py.logic.solve import solve
from mamba_py.matching.decisions import NO_DECISIONS, Decisions
from mamba_py.matching.evidence.gather import gather_evidence
from mamba_py.matching.pair import Pair
from mamba_py.matching.result import Result
from mamba_py.matching.rules import Rules, load_rules
from mamba_py.ontology.model import Ontology
from mamba_py.ontology.reader import read_ontology
from mamba_py.settings import DEFAULT_TIME_LIMIT, Only, SolverName

OntologyInput: TypeAlias = str | os.PathLike[str] | Ontology


def align(
    source: OntologyInput,
    target: OntologyInput,
    *,
    rules: Rules = "default",
    solver: SolverName | str = SolverName.CBC,
    time_limit: float = DEFAULT_TIME_LIMIT,
    only: Only | str | None = None,
    decisions: Decisions = NO_DECISIONS,
) -> Result:
    """The most probable correspondences between two ontologies, with the reasons for them.

    `rules` is `default`, `paper` or a rule file. `time_limit` bounds the solving, in seconds.
    `only` reports `classes` or `properties` alone, though both are still decided together.
    """
    program = load_rules(rules)
    derive = "derivedLabel" in program.predicates
    pair = Pair(_ontology(source), _ontology(target), decisions, derive=derive)
    problem = ground(program, gather_evidence(pair, program))
    solution = solve(problem, SolverName(solver), time_limit)
    return Result(pair, problem, solution, Only(only) if only else None)


def _ontology(given: OntologyInput) -> Ontology:
    return given if isinstance(given, Ontology) else read_ontology(given)
