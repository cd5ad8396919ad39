"""The statements of a graph as axioms. What cannot be translated exactly is left out."""

from collections.abc import Iterator
from itertools import chain

from mamba_py.ontology.axioms import (
    Axiom,
    Disjoint,
    Domain,
    Expression,
    Functional,
    Inverse,
    Range,
    Role,
    SubClass,
    SubProperty,
)
from mamba_py.ontology.expressions import Expressions, union
from mamba_py.ontology.graph import Graph, Term
from mamba_py.ontology.model import Kind
from mamba_py.ontology.signature import Signature
from mamba_py.ontology.vocabulary import NOTHING, OWL, RDFS


class Statements:
    """`axioms` is what the graph says, and `skipped` the expressions and lists not understood."""

    def __init__(self, graph: Graph, signature: Signature) -> None:
        self._graph = graph
        self._signature = signature
        self._plain_classes = signature.classes - signature.concepts
        self._expressions = Expressions(graph, signature)
        self.skipped: set[Term] = set()
        self.axioms: frozenset[Axiom] = frozenset(
            chain(
                self._subclasses(),
                self._disjointness(),
                self._subproperties(),
                self._domains_and_ranges(),
                self._functionality(),
            )
        )

    def _subclasses(self) -> Iterator[Axiom]:
        for sub, sup in self._class_pairs(RDFS + "subClassOf"):
            yield SubClass(sub, sup)
        for left, right in self._class_pairs(OWL + "equivalentClass"):
            yield from _equivalence(left, right)
        for name, definition in self._expressions.definitions():
            if definition is None:
                self.skipped.add(name)
            elif not self._signature.is_data_range(name):
                yield from _equivalence(name, definition)

    def _disjointness(self) -> Iterator[Axiom]:
        graph = self._graph
        for left, right in self._class_pairs(OWL + "disjointWith"):
            yield SubClass(left, NOTHING) if left == right else Disjoint(frozenset((left, right)))
        for node in graph.instances(OWL + "AllDisjointClasses"):
            for head in graph.objects(node, OWL + "members"):
                yield from _disjoint(self._classes(head))
        for node, head in graph.pairs(OWL + "disjointUnionOf"):
            whole, members = self._class(node), self._classes(head)
            yield from _disjoint(members)
            known = [member for member in members if member is not None]
            if whole is not None and len(known) == len(members):
                yield from _equivalence(whole, union(known))

    def _subproperties(self) -> Iterator[Axiom]:
        for sub, sup in self._role_pairs(RDFS + "subPropertyOf"):
            yield from _subproperty(sub, sup)
        equivalents = list(self._role_pairs(OWL + "equivalentProperty"))
        equivalents += [
            (left, _invert(right))
            for left, right in self._role_pairs(OWL + "inverseOf")
            if self._is_invertible(left)
        ]
        equivalents += [(role, _invert(role)) for role in self._invertible("SymmetricProperty")]
        for left, right in equivalents:
            yield from _subproperty(left, right)
            yield from _subproperty(right, left)

    def _domains_and_ranges(self) -> Iterator[Axiom]:
        for predicate, direct, inverse in (("domain", Domain, Range), ("range", Range, Domain)):
            for node, value in self._graph.pairs(RDFS + predicate):
                role = self._role(node)
                if role is not None and (end := self._expression(value)) is not None:
                    yield (direct if isinstance(role, str) else inverse)(_name(role), end)

    def _functionality(self) -> Iterator[Axiom]:
        for node in self._graph.instances(OWL + "FunctionalProperty"):
            if (role := self._role(node)) is not None:
                yield Functional(role)
        for role in self._invertible("InverseFunctionalProperty"):
            yield Functional(_invert(role))

    def _expression(self, term: Term) -> Expression | None:
        expression = self._expressions.expression(term)
        if expression is None:
            self.skipped.add(term)
        return expression

    def _class(self, term: Term) -> Expression | None:
        if isinstance(term, str) and term in self._plain_classes:
            return term
        return None if self._signature.is_data_range(term) else self._expression(term)

    def _classes(self, head: Term) -> list[Expression | None]:
        items = self._graph.items(head)
        if items is None:
            self.skipped.add(head)
            return [None]
        return [self._class(item) for item in items]

    def _class_pairs(self, predicate: str) -> Iterator[tuple[Expression, Expression]]:
        for subject, values in self._graph.grouped(predicate):
            left = self._class(subject)
            for right in map(self._class, values):
                if left is not None and right is not None:
                    yield left, right

    def _role(self, term: Term) -> Role | None:
        """None for annotation properties and built-ins, whose axioms bind no entity."""
        role = self._expressions.role(term)
        if role is None or _name(role) not in self._signature.properties:
            return None
        return role if isinstance(role, str) or self._is_invertible(role) else None

    def _role_pairs(self, predicate: str) -> Iterator[tuple[Role, Role]]:
        kinds = self._signature.properties
        for subject, value in self._graph.pairs(predicate):
            left, right = self._role(subject), self._role(value)
            if left and right and kinds[_name(left)].agrees_with(kinds[_name(right)]):
                yield left, right

    def _is_invertible(self, role: Role) -> bool:
        return self._signature.properties[_name(role)] is Kind.OBJECT_PROPERTY

    def _invertible(self, trait: str) -> Iterator[Role]:
        for node in self._graph.instances(OWL + trait):
            if (role := self._role(node)) is not None and self._is_invertible(role):
                yield role


def _equivalence(left: Expression, right: Expression) -> Iterator[Axiom]:
    yield SubClass(left, right)
    yield SubClass(right, left)


def _disjoint(members: list[Expression | None]) -> Iterator[Axiom]:
    known = frozenset(member for member in members if member is not None)
    if len(known) > 1:
        yield Disjoint(known)


def _subproperty(sub: Role, sup: Role) -> Iterator[Axiom]:
    if sub != sup:
        yield SubProperty(_name(sub), sup if isinstance(sub, str) else _invert(sup))


def _name(role: Role) -> str:
    return role if isinstance(role, str) else role.property


def _invert(role: Role) -> Role:
    return Inverse(role) if isinstance(role, str) else role.property
