"""Which few cells of an alignment make a class or property unsatisfiable."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TypeAlias

from mamba_py.memory import collector_paused
from mamba_py.ontology.axioms import Axiom
from mamba_py.ontology.model import Kind, Ontology
from mamba_py.ontology.reasoning.facts import reasons
from mamba_py.ontology.reasoning.projection import Projection, can_clash
from mamba_py.ontology.reasoning.relevance import Influence
from mamba_py.ontology.reasoning.saturation import Saturation
from mamba_py.ontology.reasoning.search import ConflictSearch, Edges, link

Cell: TypeAlias = tuple[str, str, str]
"""An IRI of the first ontology, an IRI of the second, and `=`, `<` or `>`."""

_MAX_MINIMISED_AXIOMS = 80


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


class Reasoner:
    """Sound for OWL 2, and not complete. An IRI that both ontologies use is one entity."""

    def __init__(self, first: Ontology, second: Ontology) -> None:
        self._ontologies = first, second

    def conflicts(self, cells: Sequence[Cell], *, properties: bool = False) -> list[Conflict]:
        """Many conflicts, none of which holds another's cells; those of classes come first.

        `properties` adds the conflicts that empty a property but no class. A cell says nothing
        if its relation is another, an entity is unknown or a SKOS concept, or their kinds differ.
        """
        stating = [i for i, (one, other, _) in enumerate(cells) if one != other]
        if not stating or not self._can_clash:
            return []
        with collector_paused():
            positions: dict[Edges, int] = {}
            for i in stating:
                if edges := self._edges(*cells[i]):
                    positions.setdefault(edges, i)
            stated = sorted(positions)
            found = self._classes.conflicts(stated) if stated else {}
            if properties and stated:
                of_classes = list(found)
                for causes, atom in self._properties.conflicts(stated).items():
                    if not any(other <= causes for other in of_classes):
                        found[causes] = atom
        conflicts = []
        for causes, atom in found.items():
            chosen, is_class = sorted(causes), atom in self._class_names
            entity = self._class_names[atom] if is_class else self._property_names[atom]
            at = sorted(positions[stated[i]] for i in chosen)
            explain = partial(self._axioms, entity, is_class, [cells[i] for i in at])
            conflicts.append(Conflict(entity, is_class, tuple(at), explain))
        return sorted(conflicts, key=lambda each: (not each.is_class, each.entity, each.cells))

    def unsatisfiable_classes(self) -> list[str]:
        """Those that need no cell for it. No conflict is about them."""
        atoms = self._classes.unsatisfiable if self._can_clash else ()
        return sorted(self._class_names[atom] for atom in atoms)

    def unsatisfiable_properties(self) -> list[str]:
        atoms = self._properties.unsatisfiable if self._can_clash else ()
        return sorted(self._property_names[atom] for atom in atoms)

    @cached_property
    def _can_clash(self) -> bool:
        return any(any(map(can_clash, ontology.axioms)) for ontology in self._ontologies)

    @cached_property
    def _kinds(self) -> list[dict[str, Kind]]:
        return [{e.iri: e.kind for e in ontology.terms} for ontology in self._ontologies]

    @cached_property
    def _object_properties(self) -> set[str]:
        return self._of_kind(Kind.OBJECT_PROPERTY) - self._of_kind(Kind.DATA_PROPERTY)

    def _of_kind(self, kind: Kind) -> set[str]:
        entities = (e for ontology in self._ontologies for e in ontology.terms)
        return {e.iri for e in entities if e.kind is kind and not e.is_concept}

    @cached_property
    def _rules(self) -> Projection:
        first, second = self._ontologies
        properties = set().union(*(self._of_kind(kind) for kind in Kind if kind is not Kind.CLASS))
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
    def _influence(self) -> Influence:
        return Influence(self._rules)

    @cached_property
    def _classes(self) -> ConflictSearch:
        return ConflictSearch(
            self._rules, self._influence, set(self._class_names), self._class_names
        )

    @cached_property
    def _properties(self) -> ConflictSearch:
        return ConflictSearch(self._rules, self._influence, set(self._property_names), ())

    def _edges(self, one: str, other: str, relation: str) -> Edges:
        first, second = self._ontologies
        kind = self._kinds[0].get(one, Kind.CLASS if one in first.obsolete else None)
        other_kind = self._kinds[1].get(other, Kind.CLASS if other in second.obsolete else None)
        is_class = kind is Kind.CLASS
        if kind is None or other_kind is None or not kind.agrees_with(other_kind):
            return ()
        return _implications(self._rules, one, other, relation, is_class)

    def _axioms(self, entity: str, is_class: bool, cells: list[Cell]) -> tuple[Axiom, ...]:
        iris = {iri for cell in cells for iri in cell[:2]} | {entity}
        classes = {iri for iri in iris if self._rules.named.get(iri) in self._class_names}
        properties = iris & self._rules.roles.keys()

        def needed(rules: Projection) -> list[Axiom] | None:
            edges = [
                _implications(rules, *cell, self._kinds[0].get(cell[0], Kind.CLASS) is Kind.CLASS)
                for cell in cells
            ]
            links = link(rules, edges, range(len(edges)))
            saturation = Saturation(rules, links, b"\1" * len(rules.implied), trace=True)
            proof = saturation.clash((rules.named if is_class else rules.uses)[entity])
            if proof is None:
                return None
            return [rules.axioms[i] for i in sorted(reasons(proof)) if 0 <= i < len(rules.axioms)]

        def project(axioms: Iterable[Axiom]) -> Projection:
            return Projection(axioms, sorted(classes), sorted(properties), self._object_properties)

        axioms = needed(self._rules) or []
        for axiom in axioms if len(axioms) <= _MAX_MINIMISED_AXIOMS else ():
            if axiom in axioms:
                fewer = needed(project(other for other in axioms if other is not axiom))
                axioms = axioms if fewer is None else fewer
        return tuple(axioms)


def _implications(rules: Projection, one: str, other: str, relation: str, is_class: bool) -> Edges:
    atoms = rules.named if is_class else rules.roles
    left, right = atoms.get(one), atoms.get(other)
    if left is None or right is None:
        return ()
    edges: Edges
    if relation == "=":
        edges = ((left, right), (right, left)) if left < right else ((right, left), (left, right))
    elif relation in ("<", ">"):
        edges = ((left, right),) if relation == "<" else ((right, left),)
    else:
        return ()
    if is_class:
        return edges
    return edges + tuple((rules.inverse[narrow], rules.inverse[wide]) for narrow, wide in edges)
