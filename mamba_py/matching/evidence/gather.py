"""Computing the evidence that a rule file declares, and no other."""

from mamba_py.logic.evidence import Evidence
from mamba_py.logic.program import Program
from mamba_py.matching.evidence import (
    decisions,
    entities,
    labels,
    meanings,
    readings,
    reasoning,
    suggestions,
    surroundings,
    words,
)
from mamba_py.matching.pair import Pair

PROVIDERS = {
    provider.name: provider
    for kind in (
        words,
        labels,
        readings,
        entities,
        surroundings,
        meanings,
        reasoning,
        decisions,
        suggestions,
    )
    for provider in kind.PROVIDERS
}


def gather_evidence(pair: Pair, program: Program) -> Evidence:
    relations = {name: pair.once(PROVIDERS[name].compute) for name, *_ in program.observed}
    return Evidence(pair, relations, pair.constants)
