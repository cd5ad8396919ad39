"""Where the entities that someone once wrote down stand in two ontologies today."""

from typing import NamedTuple

from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.orientation import turned
from mamba_py.matching.decisions import Decision
from mamba_py.ontology.identity import pair_finder
from mamba_py.ontology.model import Ontology


class Placed(NamedTuple):
    """Today's IRIs in the order given. If `is_backwards`, the first one is of the target."""

    first: str
    second: str
    is_backwards: bool


class Placement:
    def __init__(self, source: Ontology, target: Ontology) -> None:
        self.source = source
        self._find = pair_finder(source, target)

    def place(self, first: str, second: str) -> Placed | None:
        """None unless each entity is in another of the ontologies. An empty IRI stays empty."""
        for is_backwards in (False, True):
            step = -1 if is_backwards else 1
            found = self._find(*(first, second)[::step])[::step]
            one, other = first and found[0], second and found[1]
            if one is not None and other is not None:
                return Placed(one, other, is_backwards)
        return None

    def renewed(self, cell: Correspondence) -> Correspondence:
        """With today's IRIs, in its own direction."""
        placed = self.place(cell.entity1, cell.entity2)
        return cell._replace(entity1=placed.first, entity2=placed.second) if placed else cell

    def cell(self, decision: Decision) -> Correspondence | None:
        """What a decision on entities is about, from source to target."""
        if placed := self.place(decision.source, decision.target):
            cell = Correspondence(placed.first, placed.second, decision.relation)
            return turned(cell) if placed.is_backwards else cell
        return None
