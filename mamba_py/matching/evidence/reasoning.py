"""The reasoner, as a judge of sets of correspondences."""

from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.orientation import turned
from mamba_py.arrays import Ints
from mamba_py.logic.evidence import Judge
from mamba_py.matching.evidence.provider import Providers
from mamba_py.matching.symbols.decided import Subsumptions
from mamba_py.matching.symbols.table import Symbols
from mamba_py.ontology.reasoning.reasoner import Conflict, Reasoner

PROVIDERS = Providers()


class _PreparedReasoner(Reasoner):
    """Preparing takes long, and does not depend on any decision."""

    def __init__(self, symbols: Symbols) -> None:
        super().__init__(symbols.first.ontology, symbols.second.ontology)


class Conflicts:
    """The conflicts among pairs of entities, beside the subsumptions that a curator `stated`."""

    def __init__(self, symbols: Symbols, reasoner: _PreparedReasoner, stated: Subsumptions) -> None:
        self._symbols, self._reasoner = symbols, reasoner
        self.stated = stated.cells

    def among(self, sources: Ints, targets: Ints, *, properties: bool) -> list[Conflict]:
        """A conflict's cells are positions among these pairs, followed by the stated ones."""
        symbols = self._symbols
        ones = map(symbols.source.entity, sources.tolist())
        others = map(symbols.target.entity, targets.tolist())
        cells = [
            Correspondence(e.iri, f.iri) if e and f else Correspondence("", "", "?")
            for e, f in zip(ones, others, strict=True)
        ]
        in_order = [(turned(c) if symbols.swapped else c)[:3] for c in (*cells, *self.stated)]
        return self._reasoner.conflicts(in_order, properties=properties)

    def judge(self, *, properties: bool) -> Judge:
        def unacceptable(sources: Ints, targets: Ints) -> list[list[int]]:
            found = self.among(sources, targets, properties=properties)
            return [[at for at in conflict.cells if at < len(sources)] for conflict in found]

        return Judge(unacceptable)


@PROVIDERS.judge("coherent(entity, entity)")
def coherent(conflicts: Conflicts) -> Judge:
    return conflicts.judge(properties=True)


@PROVIDERS.judge("classesCoherent(entity, entity)")
def classes_coherent(conflicts: Conflicts) -> Judge:
    return conflicts.judge(properties=False)
