"""The entities that one step through an ontology's hierarchy leads to."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from mamba_py.matching.symbols.side import Side
from mamba_py.ontology.schemas.nodes import SchemaOntology


class Neighbourhood:
    def __init__(self, side: Side) -> None:
        self._side = side
        is_schema = isinstance(side.ontology, SchemaOntology)
        self._above, self._below = ("Inside", "Contains") if is_schema else ("Broader", "Narrower")

    def links(self, iri: str) -> dict[str, list[str]]:
        """The IRIs of an entity's neighbours, by their relation to it."""
        side, hierarchy = self._side, self._side.hierarchy
        at = side.entity_constants[iri] - side.start
        linked = {
            "Parents": hierarchy.parents[at],
            self._above: hierarchy.broader[at],
            "Part of": hierarchy.wholes[at],
            "Domain": hierarchy.domains[at],
            "Range": hierarchy.ranges[at],
            "Inverse": hierarchy.inverses[at],
            **{relation: table.get(at, []) for relation, table in self._backwards.items()},
        }
        return {
            relation: [side.ontology.entities[each].iri for each in dict.fromkeys(positions)]
            for relation, positions in linked.items()
            if positions
        }

    @cached_property
    def _backwards(self) -> dict[str, dict[int, list[int]]]:
        hierarchy = self._side.hierarchy
        return {
            "Children": _inverted(hierarchy.parents),
            self._below: _inverted(hierarchy.broader),
            "Parts": _inverted(hierarchy.wholes),
            "Domain of": _inverted(hierarchy.domains),
            "Range of": _inverted(hierarchy.ranges),
        }


def _inverted(table: Iterable[Iterable[int]]) -> dict[int, list[int]]:
    found = defaultdict(list)
    for at, linked in enumerate(table):
        for other in linked:
            found[other].append(at)
    return found
