"""The reasoner, as a judge of sets of correspondences."""

from functools import cached_property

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

    def among(
        self, sources: Ints, targets: Ints, *, properties: bool, all_pairs: bool = False
    ) -> list[Conflict]:
        """A conflict's cells are positions among these pairs, followed by the stated ones."""
        iris, swapped = self._iris, self._symbols.swapped
        firsts, seconds = (targets, sources) if swapped else (sources, targets)
        cells = [
            (iris[0].get(one, ""), iris[1].get(other, ""), "=")
            for one, other in zip(firsts.tolist(), seconds.tolist(), strict=True)
        ]
        cells += [(turned(cell) if swapped else cell)[:3] for cell in self.stated]
        return self._reasoner.conflicts(cells, properties=properties, all_pairs=all_pairs)

    @cached_property
    def _iris(self) -> list[dict[int, str]]:
        return [
            {side.start + at: entity.iri for at, entity in enumerate(side.ontology.entities)}
            for side in (self._symbols.first, self._symbols.second)
        ]

    def judge(self, *, properties: bool) -> Judge:
        def unacceptable(sources: Ints, targets: Ints) -> list[list[int]]:
            found = self.among(sources, targets, properties=properties, all_pairs=True)
            return [[at for at in conflict.cells if at < len(sources)] for conflict in found]

        return Judge(unacceptable)


@PROVIDERS.judge("coherent(entity, entity)")
def coherent(conflicts: Conflicts) -> Judge:
    return conflicts.judge(properties=True)


@PROVIDERS.judge("classesCoherent(entity, entity)")
def classes_coherent(conflicts: Conflicts) -> Judge:
    return conflicts.judge(properties=False)
