"""Subsumption, parthood, disjointness, domains and ranges between entities, as they are told."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence, Sized
from typing import Generic, TypeVar

from mamba_py.ontology.axioms import (
    AtLeast,
    Complement,
    Disjoint,
    Domain,
    Expression,
    Intersection,
    Inverse,
    Range,
    SubClass,
    SubProperty,
    Union,
)
from mamba_py.ontology.model import Kind, Ontology
from mamba_py.ontology.parthood import find_parthood
from mamba_py.ontology.vocabulary import NOTHING

_CACHED_ITEMS = 2_000_000
_SEVERAL = -1

_Value = TypeVar("_Value", bound=Sized)


class Hierarchy:
    """An entity is its position in `ontology.entities`.

    Only direct links are tables. The closures of subsumption and disjointness
    are quadratic, so they are computed for the entities asked about.
    """

    def __init__(self, ontology: Ontology) -> None:
        entities = ontology.entities
        self._classes = {e.iri: i for i, e in enumerate(entities) if e.kind is Kind.CLASS}
        properties = {e.iri: i for i, e in enumerate(entities) if e.kind is not Kind.CLASS}
        # A disjointness is a numbered group, and each of its members is one side of it.
        self._own_sides: dict[int, list[tuple[int, int]]] = {}
        self._groups = 0
        self._parthood = find_parthood(ontology)
        self._parts: list[tuple[int, int]] = []
        inverses: list[tuple[int, int]] = []
        parents: list[tuple[int, int]] = []
        domains: list[tuple[int, int]] = []
        ranges: list[tuple[int, int]] = []
        classes = self._classes
        for axiom in ontology.axioms:
            # Most axioms are of this kind, and need no closer look.
            if type(axiom) is SubClass and type(axiom.sub) is str and type(axiom.sup) is str:
                if axiom.sub in classes and axiom.sup in classes:
                    parents.append((classes[axiom.sub], classes[axiom.sup]))
                continue
            match axiom:
                case SubClass(sub, sup):
                    parents += self._subsume(sub, sup)
                case Disjoint(members):
                    self._separate(members)
                case SubProperty(sub, str(sup)) if sub in properties and sup in properties:
                    parents.append((properties[sub], properties[sup]))
                case SubProperty(sub, Inverse(sup)) if sub in properties and sup in properties:
                    inverses.append((properties[sub], properties[sup]))
                case Domain(iri, domain) if iri in properties:
                    domains += [(properties[iri], i) for i in self._listed(domain)]
                case Range(iri, range_) if iri in properties:
                    if entities[properties[iri]].kind is not Kind.DATA_PROPERTY:
                        ranges += [(properties[iri], i) for i in self._listed(range_)]

        self.parents = _table(len(entities), ((i, j) for i, j in parents if i != j))
        """Direct named superclasses or superproperties, sorted."""
        self.domains = _table(len(entities), domains)
        """The named classes of a property's own domain, with each member of a union."""
        self.ranges = _table(len(entities), ranges)
        """As `domains`. Empty for a data property."""
        self.inverses = _table(len(entities), set(inverses) & {(j, i) for i, j in inverses})
        """The properties told to be its inverse. A symmetric property is its own."""
        self.wholes = _table(len(entities), ((i, j) for i, j in self._parts if i != j))
        """The classes that it is told to be part of, or that are told to have it as a part."""
        self.broader = self._positions([entity.broader for entity in entities])
        """The concepts directly above it in a thesaurus, which are not its `parents`."""
        self.usual_domains = self._positions([entity.usual_domains for entity in entities])
        """The classes that a property's domain is said to include."""
        self.usual_ranges = self._positions([entity.usual_ranges for entity in entities])
        self._representatives = self._find_representatives()
        self._ancestors = _Cache(self._find_ancestors)
        self._sides = _Cache(self._find_sides)

    def ancestors(self, i: int) -> frozenset[int]:
        """All that `i` inherits from, itself included."""
        return self._ancestors[i]

    def has_disjoint(self, i: int) -> bool:
        """Whether `i` inherits any disjointness at all."""
        return i in self._representatives

    def disjoint(self, i: int, j: int) -> bool:
        """Whether an ancestor of `i` is told to be disjoint with an ancestor of `j`."""
        if i not in self._representatives or j not in self._representatives:
            return False
        left, right = self._sides[self._representatives[i]], self._sides[self._representatives[j]]
        return any(
            left[group] != right[group] or left[group] == _SEVERAL
            for group in left.keys() & right.keys()
        )

    def _named(self, expressions: Iterable[Expression]) -> list[int]:
        return [self._classes[e] for e in expressions if isinstance(e, str) and e in self._classes]

    def _positions(self, classes: Sequence[Sequence[str]]) -> Sequence[tuple[int, ...]]:
        return [tuple(self._named(iris)) if iris else () for iris in classes]

    def _listed(self, expression: Expression) -> list[int]:
        return self._named(_flatten(expression, Union, Intersection))

    def _subsume(self, sub: Expression, sup: Expression) -> list[tuple[int, int]]:
        """Record the axiom's disjointness and parthood, and return its child-parent pairs."""
        conjuncts, below = _flatten(sup, Intersection), self._named(_flatten(sub, Union))
        for conjunct in conjuncts:
            if isinstance(conjunct, Complement):
                self._separate([sub, conjunct.operand])
            elif isinstance(conjunct, AtLeast) and conjunct.role in self._parthood:
                upwards = self._parthood[conjunct.role]
                self._parts += [
                    (i, j) if upwards else (j, i)
                    for i in below
                    for j in self._named(_flatten(conjunct.filler, Intersection))
                ]
        if isinstance(sub, Intersection) and sup == NOTHING and len(sub.members) == 2:
            self._separate(sub.members)
        above = self._named(conjuncts)
        return [(i, j) for i in below for j in above]

    def _separate(self, members: Iterable[Expression]) -> None:
        sides = [side for member in members if (side := self._named(_flatten(member, Union)))]
        if len(sides) > 1:
            for number, side in enumerate(sides):
                for i in side:
                    self._own_sides.setdefault(i, []).append((self._groups, number))
            self._groups += 1

    def _find_representatives(self) -> dict[int, int]:
        """For each class that inherits disjointness, an ancestor that inherits just the same.

        A whole subtree that adds none of its own then shares one cached answer.
        """
        if not self._own_sides:
            return {}
        children = _table(
            len(self.parents), ((j, i) for i, above in enumerate(self.parents) for j in above)
        )
        representatives = {i: i for i in self._own_sides}
        pending = list(representatives)
        while pending:
            parent = pending.pop()
            for child in children[parent]:
                if child not in representatives:
                    representatives[child] = (
                        representatives[parent] if len(self.parents[child]) == 1 else child
                    )
                    pending.append(child)
        return representatives

    def _find_ancestors(self, i: int) -> frozenset[int]:
        found, pending = {i}, [i]
        while pending:
            for parent in self.parents[pending.pop()]:
                if parent not in found:
                    found.add(parent)
                    pending.append(parent)
        return frozenset(found)

    def _find_sides(self, i: int) -> dict[int, int]:
        sides: dict[int, int] = {}
        for ancestor in self.ancestors(i):
            for group, side in self._own_sides.get(ancestor, ()):
                if sides.setdefault(group, side) != side:
                    sides[group] = _SEVERAL
        return sides


class _Cache(Generic[_Value]):
    """Bounded by the total size of its values, which in a deep hierarchy are large."""

    def __init__(self, compute: Callable[[int], _Value]) -> None:
        self._compute = compute
        self._values: dict[int, _Value] = {}
        self._size = 0

    def __getitem__(self, key: int) -> _Value:
        value = self._values.get(key)
        if value is None:
            if self._size > _CACHED_ITEMS:
                self._values, self._size = {}, 0
            value = self._values[key] = self._compute(key)
            self._size += len(value)
        return value


def _flatten(
    expression: Expression, *connectives: type[Union] | type[Intersection]
) -> list[Expression]:
    if not isinstance(expression, connectives):
        return [expression]
    return [part for member in expression.members for part in _flatten(member, *connectives)]


def _table(size: int, pairs: Iterable[tuple[int, int]]) -> Sequence[tuple[int, ...]]:
    rows: dict[int, list[int]] = defaultdict(list)
    for row, value in pairs:
        rows[row].append(value)
    table: list[tuple[int, ...]] = [()] * size
    for row, values in rows.items():
        table[row] = tuple(values if len(values) == 1 else sorted(set(values)))
    return tuple(table)
