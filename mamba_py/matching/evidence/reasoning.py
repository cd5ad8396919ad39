"""The reasoner, as a judge of sets of correspondences."""

from functools import partial

from mamba_py.alignment.model import Correspondence
from mamba_py.alignment.orientation import turned
from mamba_py.arrays import Ints
from mamba_py.logic.evidence import Judge
from mamba_py.logic.program import Mode
from mamba_py.matching import decided
from mamba_py.matching.evidence.provider import Provider
from mamba_py.matching.pair import Pair
from mamba_py.ontology.reasoning.reasoner import Conflict, Reasoner


def _reasoner(pair: Pair) -> Reasoner:
    return Reasoner(pair.first.ontology, pair.second.ontology)


def subsumptions(pair: Pair) -> list[Correspondence]:
    """The broad and narrow matches that a curator stated, which hold beside any alignment."""
    return sorted({cell for _, cell in decided.stated(pair) if cell.relation in ("<", ">")})


def conflicts(pair: Pair, sources: Ints, targets: Ints, *, properties: bool) -> list[Conflict]:
    """A conflict's cells are positions among these pairs, followed by the `subsumptions`."""
    ones, others = (
        map(pair.source.entity, sources.tolist()),
        map(pair.target.entity, targets.tolist()),
    )
    cells = [
        Correspondence(e.iri, f.iri) if e and f else Correspondence("", "", "?")
        for e, f in zip(ones, others, strict=True)
    ]
    cells += pair.once(subsumptions)
    first_to_second = [(turned(cell) if pair.swapped else cell)[:3] for cell in cells]
    return pair.once(_reasoner).conflicts(first_to_second, properties=properties)


def _judge(pair: Pair, *, properties: bool) -> Judge:
    # Asked now, so that the judge is made anew under other decisions.
    pair.once(subsumptions)

    def among(sources: Ints, targets: Ints) -> list[list[int]]:
        found = conflicts(pair, sources, targets, properties=properties)
        return [[at for at in conflict.cells if at < len(sources)] for conflict in found]

    return Judge(among)


_ENTITIES = ("entity", "entity")
PROVIDERS = (
    Provider("coherent", _ENTITIES, partial(_judge, properties=True), Mode.JUDGE),
    Provider("classesCoherent", _ENTITIES, partial(_judge, properties=False), Mode.JUDGE),
)
