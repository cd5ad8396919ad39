"""The reasoner, as a judge of sets of correspondences."""

from functools import partial

from mamba_py.arrays import Ints
from mamba_py.logic.evidence import Judge
from mamba_py.logic.program import Mode
from mamba_py.matching.evidence.provider import Provider
from mamba_py.matching.pair import Pair
from mamba_py.ontology.reasoning.reasoner import Conflict, Reasoner


def _reasoner(pair: Pair) -> Reasoner:
    return Reasoner(pair.first.ontology, pair.second.ontology)


def conflicts(pair: Pair, sources: Ints, targets: Ints, *, properties: bool) -> list[Conflict]:
    firsts, seconds = (targets, sources) if pair.swapped else (sources, targets)
    ones, others = (
        map(pair.first.entity, firsts.tolist()),
        map(pair.second.entity, seconds.tolist()),
    )
    cells = [
        (e.iri, f.iri, "=") if e and f else ("", "", "?") for e, f in zip(ones, others, strict=True)
    ]
    return pair.once(_reasoner).conflicts(cells, properties=properties)


def _judge(pair: Pair, *, properties: bool) -> Judge:
    return Judge(lambda *cells: [c.cells for c in conflicts(pair, *cells, properties=properties)])


_ENTITIES = ("entity", "entity")
PROVIDERS = (
    Provider("coherent", _ENTITIES, partial(_judge, properties=True), Mode.JUDGE),
    Provider("classesCoherent", _ENTITIES, partial(_judge, properties=False), Mode.JUDGE),
)
