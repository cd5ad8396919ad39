"""Which few cells of an alignment make a class or property unsatisfiable."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TypeAlias

from mamba_py.deadline import OutOfTimeError, check_deadline
from mamba_py.memory import collector_paused
from mamba_py.ontology.axioms import Axiom, Disjoint, Expression, SubClass, Union
from mamba_py.ontology.model import Kind, Ontology
from mamba_py.ontology.reasoning.cells import ActiveCells, number_of
from mamba_py.ontology.reasoning.facts import reasons
from mamba_py.ontology.reasoning.projection import Projection, can_clash
from mamba_py.ontology.reasoning.relevance import PremiseGraph
from mamba_py.ontology.reasoning.saturation import Saturation
from mamba_py.ontology.reasoning.search import ConflictSearch, MinimalConflicts

Cell: TypeAlias = tuple[str, str, str]
"""An IRI of the first ontology, an IRI of the second, and `=`, `<` or `>`."""

_MAX_MINIMISED_AXIOMS = 80
_MAX_LISTED_MEMBERS = 20
"""A list of n members may take part in n conflicts, which would each repeat it."""


@dataclass(frozen=True)
class Conflict:
    """The cells at these positions leave `entity` without instances, whatever else is added."""

    entity: str
    is_class: bool
    cells: tuple[int, ...]
    _explain: Callable[[], tuple[Axiom, ...]] = field(repr=False, compare=False)

    @cached_property
    def axioms(self) -> tuple[Axiom, ...]:
        """The axioms of either ontology that it takes besides."""
        return self._explain()


class UnfinishedSearchError(OutOfTimeError):
    """The deadline passed when these conflicts had been found."""

    def __init__(self, found: list[Conflict]) -> None:
        super().__init__()
        self.found = found


class Reasoner:
    """Sound for OWL 2, and not complete. An IRI that both ontologies use is one entity."""

    def __init__(self, first: Ontology, second: Ontology) -> None:
        self._ontologies = first, second
        self._numbers: dict[Cell, int | None] = {}

    def conflicts(
        self, cells: Sequence[Cell], *, properties: bool = False, all_pairs: bool = False
    ) -> list[Conflict]:
        """Many conflicts, none of which holds another's cells; those of classes come first.

        `properties` adds the conflicts that empty a property but no class. A cell says nothing
        if its relation is another, an entity is unknown or a SKOS concept, or their kinds differ.
        `all_pairs` is for a solver: where conflicts are dense, it lists most of those of two cells.
        """
        if not self._can_clash or all(one == other for one, other, _ in cells):
            return []
        of_classes, of_properties = MinimalConflicts(), MinimalConflicts()
        with collector_paused():
            self._numbers |= {
                cell: self._number(*cell) for cell in set(cells).difference(self._numbers)
            }
            # Of cells that say the same, the first stands for all.
            positions = dict(
                zip(
                    map(self._numbers.get, reversed(cells)),
                    reversed(range(len(cells))),
                    strict=True,
                )
            )
            stated = {number for number in positions if number is not None}
            try:
                if stated:
                    self._classes.search(stated, of_classes, all_pairs=all_pairs)
                if stated and properties and self._property_names:
                    self._properties.search(stated, of_properties)
            except OutOfTimeError:
                raise UnfinishedSearchError(
                    self._described(of_classes, of_properties, cells, positions)
                ) from None
            return self._described(of_classes, of_properties, cells, positions)

    def unsatisfiable_classes(self) -> list[str]:
        """Those that need no cell for it. No conflict is about them."""
        atoms = self._classes.unsatisfiable() if self._can_clash else ()
        return sorted(self._class_names[atom] for atom in atoms)

    def unsatisfiable_properties(self) -> list[str]:
        atoms = self._properties.unsatisfiable() if self._can_clash else ()
        return sorted(self._property_names[atom] for atom in atoms)

    def _described(
        self,
        of_classes: MinimalConflicts,
        of_properties: MinimalConflicts,
        cells: Sequence[Cell],
        positions: Mapping[int | None, int],
    ) -> list[Conflict]:
        found = of_classes.minimal()
        for causes, atom in of_properties.minimal().items():
            if not of_classes.has_subset_of(causes):
                found[causes] = atom
        conflicts = []
        for causes, atom in found.items():
            is_class = atom in self._class_names
            entity = self._class_names[atom] if is_class else self._property_names[atom]
            at = sorted(map(positions.__getitem__, causes))
            explain = partial(self._axioms, entity, is_class, [cells[i] for i in at])
            conflicts.append(Conflict(entity, is_class, tuple(at), explain))
        return sorted(conflicts, key=lambda each: (not each.is_class, each.entity, each.cells))

    @cached_property
    def _can_clash(self) -> bool:
        return any(any(map(can_clash, ontology.axioms)) for ontology in self._ontologies)

    @cached_property
    def _kinds(self) -> list[dict[str, Kind]]:
        return [{e.iri: e.kind for e in ontology.terms} for ontology in self._ontologies]

    @cached_property
    def _object_properties(self) -> set[str]:
        return self._of_kind(Kind.OBJECT_PROPERTY) - self._of_kind(Kind.DATA_PROPERTY)

    def _of_kind(self, *kinds: Kind) -> set[str]:
        terms = (ontology.terms for ontology in self._ontologies)
        return {e.iri for own in terms for e in own if e.kind in kinds and not e.is_concept}

    @cached_property
    def _rules(self) -> Projection:
        first, second = self._ontologies
        properties = self._of_kind(*(kind for kind in Kind if kind is not Kind.CLASS))
        with collector_paused():
            return Projection(
                first.axioms | second.axioms,
                sorted(self._of_kind(Kind.CLASS)),
                sorted(properties),
                self._object_properties,
            )

    @cached_property
    def _class_names(self) -> dict[int, str]:
        named = self._rules.named
        iris = [iri for kinds in self._kinds for iri, kind in kinds.items() if kind is Kind.CLASS]
        iris += [iri for ontology in self._ontologies for iri in ontology.obsolete]
        return {named[iri]: iri for iri in iris if iri in named}

    @cached_property
    def _property_names(self) -> dict[int, str]:
        return {atom: iri for iri, atom in self._rules.uses.items()}

    @cached_property
    def _graph(self) -> PremiseGraph:
        return PremiseGraph(self._rules, self._class_names)

    @cached_property
    def _classes(self) -> ConflictSearch:
        return ConflictSearch(self._rules, self._graph, set(self._class_names), of_classes=True)

    @cached_property
    def _properties(self) -> ConflictSearch:
        atoms = set(self._property_names)
        return ConflictSearch(self._rules, self._graph, atoms, of_classes=False)

    def _number(self, one: str, other: str, relation: str) -> int | None:
        first, second = self._ontologies
        kind = self._kinds[0].get(one, Kind.CLASS if one in first.obsolete else None)
        other_kind = self._kinds[1].get(other, Kind.CLASS if other in second.obsolete else None)
        if one == other or kind is None or other_kind is None or not kind.agrees_with(other_kind):
            return None
        return number_of(self._rules, one, other, relation, kind is Kind.CLASS)

    def _axioms(self, entity: str, is_class: bool, cells: list[Cell]) -> tuple[Axiom, ...]:
        iris = {iri for cell in cells for iri in cell[:2]} | {entity}
        classes = {iri for iri in iris if self._rules.named.get(iri) in self._class_names}
        properties = iris & self._rules.roles.keys()

        def needed(rules: Projection, relevant: Sequence[int]) -> list[Axiom] | None:
            numbers = (
                number_of(rules, *cell, self._kinds[0].get(cell[0], Kind.CLASS) is Kind.CLASS)
                for cell in cells
            )
            links = ActiveCells(rules, (number for number in numbers if number is not None))
            saturation = Saturation(rules, links.implied, relevant, trace=True)
            proof = saturation.clash((rules.named if is_class else rules.uses)[entity])
            if proof is None:
                return None
            used = rules.axioms_among(reasons(proof))
            return [_shortened(axiom, rules, saturation.derived) for axiom in used]

        axioms = needed(self._rules, self._graph.relevant(classes_are_tested=False)) or []
        for axiom in axioms if len(axioms) <= _MAX_MINIMISED_AXIOMS else ():
            if axiom in axioms:
                check_deadline()
                others = (other for other in axioms if other is not axiom)
                rules = Projection(
                    others, sorted(classes), sorted(properties), self._object_properties
                )
                fewer = needed(rules, b"\1" * len(rules.implied))
                axioms = axioms if fewer is None else fewer
        return tuple(axioms)


def _shortened(axiom: Axiom, rules: Projection, derived: Iterable[int]) -> Axiom:
    """Of a long disjointness or union, only the members that a proof has met."""

    def met(members: frozenset[Expression]) -> frozenset[Expression]:
        return members.intersection(x for atom in derived for x in rules.expressions.get(atom, ()))

    match axiom:
        case Disjoint(members) if len(members) > _MAX_LISTED_MEMBERS and len(met(members)) > 1:
            return Disjoint(met(members))
        case SubClass(Union(members), sup) if len(members) > _MAX_LISTED_MEMBERS:
            fewer = met(members)
            return SubClass(next(iter(fewer)) if len(fewer) == 1 else Union(fewer), sup)
    return axiom
