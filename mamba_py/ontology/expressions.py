"""Nodes of a graph as class expressions, data ranges and roles.

A translation is exact or there is none: an expression that is only close would make some axiom
stronger than the file's, on one side of a subclass axiom or the other.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import TypeAlias

from pyoxigraph import Literal

from mamba_py.ontology.axioms import (
    AllValuesFrom,
    AtLeast,
    AtMost,
    Complement,
    Expression,
    Intersection,
    Inverse,
    Opaque,
    Role,
    Union,
)
from mamba_py.ontology.graph import BlankNode, Graph, Term
from mamba_py.ontology.model import Kind
from mamba_py.ontology.signature import Signature
from mamba_py.ontology.vocabulary import LITERAL, NOTHING, OWL, RDF, THING, XSD

MAX_DEPTH = 50
"""Of nested blank nodes, so that code may recurse on an expression."""
MAX_SIZE = 10_000
"""Of blank nodes, each counted wherever it occurs: sharing can double the size at each level."""

_CONNECTIVES = ("intersectionOf", "unionOf")
_OPERANDS = ("complementOf", "datatypeComplementOf", "someValuesFrom", "allValuesFrom")
_ON_PROPERTY = OWL + "onProperty"
_QUALIFIERS = (OWL + "onClass", OWL + "onDataRange")
_CARDINALITIES: dict[str, tuple[type[AtLeast] | type[AtMost], ...]] = {
    "minCardinality": (AtLeast,),
    "maxCardinality": (AtMost,),
    "cardinality": (AtLeast, AtMost),
    "minQualifiedCardinality": (AtLeast,),
    "maxQualifiedCardinality": (AtMost,),
    "qualifiedCardinality": (AtLeast, AtMost),
}
_CONSTRUCTORS = (
    *_CONNECTIVES,
    *_OPERANDS,
    *_CARDINALITIES,
    "oneOf",
    "onDatatype",
    "hasValue",
    "hasSelf",
)
_FACETS = (
    *(XSD + end + bound for end in ("min", "max") for bound in ("Inclusive", "Exclusive")),
    *(XSD + name for name in ("length", "minLength", "maxLength", "pattern")),
    *(XSD + name for name in ("totalDigits", "fractionDigits")),
    RDF + "langRange",
)
_COUNT = re.compile(r"\s*\+?[0-9]{1,18}\s*")


class _Malformed(Exception):
    """The node has no exact translation."""


_Built: TypeAlias = tuple[Expression, int, int]
"""An expression with its depth and size."""


class Expressions:
    """Translates to None whatever is malformed, circular or past the limits."""

    def __init__(self, graph: Graph, signature: Signature) -> None:
        self._graph = graph
        self._signature = signature
        self._constructors: dict[Term, list[tuple[str, Term]]] = {}
        for constructor in _CONSTRUCTORS:
            for node, argument in graph.pairs(OWL + constructor):
                self._constructors.setdefault(node, []).append((constructor, argument))
        self._built: dict[Term, _Built | None] = {}

    def expression(self, term: Term) -> Expression | None:
        return term if isinstance(term, str) else self._definition(term)

    def definitions(self) -> Iterator[tuple[str, Expression | None]]:
        """OWL 1 puts constructors on a named class itself to say what it is equivalent to."""
        for node in self._constructors:
            if isinstance(node, str):
                yield node, self._definition(node)

    def role(self, term: Term) -> Role | None:
        if isinstance(term, str):
            return term
        inverse = self._graph.single(term, OWL + "inverseOf")
        return Inverse(inverse) if isinstance(inverse, str) else None

    def _definition(self, root: Term) -> Expression | None:
        stack: list[tuple[Term, list[Term] | None]] = [(root, None)]
        while stack:
            node, parts = stack.pop()
            if parts is not None:
                self._built[node] = self._build(node, parts)
            elif node not in self._built:
                # A part that leads back here finds None, and so fails with all that hold it.
                self._built[node] = None
                parts = self._nested(node)
                stack.append((node, parts))
                stack += zip(parts, repeat(None))
        built = self._built[root]
        return built[0] if built else None

    def _nested(self, node: Term) -> list[Term]:
        """The blank nodes that its expression is made of."""
        parts: list[Term] = []
        for constructor, argument in set(self._constructors.get(node, ())):
            if constructor in _OPERANDS:
                parts.append(argument)
            elif constructor in _CONNECTIVES:
                parts += self._graph.items(argument) or ()
            elif constructor in _CARDINALITIES:
                parts += set(self._graph.objects(node, *_QUALIFIERS))
        return [part for part in parts if type(part) is BlankNode]

    def _build(self, node: Term, parts: list[Term]) -> _Built | None:
        depth = size = 1
        for part in parts:
            built = self._built[part]
            if built is None:
                return None
            _, its_depth, its_size = built
            depth, size = max(depth, its_depth + 1), size + its_size
        if depth > MAX_DEPTH or size > MAX_SIZE or node not in self._constructors:
            return None
        try:
            # A node with several constructors equals each of them, and so their intersection.
            meanings = [self._construct(node, *each) for each in self._constructors[node]]
        except _Malformed:
            return None
        return _intersection(meanings), depth, size

    def _construct(self, node: Term, constructor: str, argument: Term) -> Expression:
        match constructor:
            case "intersectionOf" | "unionOf":
                items = self._items(argument)
                members = [self._part(item) for item in items]
                if items and all(map(self._signature.is_data_range, items)):
                    return _data_range(constructor, members)
                return union(members) if constructor == "unionOf" else _intersection(members)
            case "complementOf":
                return Complement(self._part(argument))
            case "datatypeComplementOf":
                return Opaque(f"not({_describe(self._part(argument))})", LITERAL)
            case "oneOf":
                return _enumeration(self._items(argument))
            case "onDatatype":
                return self._restricted_datatype(node, argument)
            case _:
                return self._restriction(node, constructor, argument)

    def _restriction(self, node: Term, constructor: str, argument: Term) -> Expression:
        role = self.role(_required(self._graph.single(node, _ON_PROPERTY)))
        if role is None:
            raise _Malformed
        match constructor, argument:
            case "someValuesFrom", _:
                return AtLeast(1, role, self._part(argument))
            case "allValuesFrom", _:
                return AllValuesFrom(role, self._part(argument))
            case "hasValue", _:
                return AtLeast(1, role, _enumeration([argument]))
            case "hasSelf", Literal(value="true" | "1"):
                name = role if isinstance(role, str) else role.property
                return _intersection([Opaque(f"self(<{name}>)", THING), AtLeast(1, role, THING)])
            case _, Literal(value=text) if constructor != "hasSelf" and _COUNT.fullmatch(text):
                count, filler = int(text), self._counted(node, constructor, role)
                # "At least 0" holds of everything, and must not pass for an existential.
                return _intersection(
                    [
                        bound(count, role, filler)
                        for bound in _CARDINALITIES[constructor]
                        if count or bound is AtMost
                    ]
                )
        raise _Malformed

    def _counted(self, node: Term, constructor: str, role: Role) -> Expression:
        if "qualified" in constructor.lower():
            return self._part(_required(self._graph.single(node, *_QUALIFIERS)))
        if self._graph.objects(node, *_QUALIFIERS):
            raise _Malformed  # Tools disagree on whether the qualifier then counts.
        kind = self._signature.properties.get(role) if isinstance(role, str) else None
        return LITERAL if kind is Kind.DATA_PROPERTY else THING

    def _restricted_datatype(self, node: Term, datatype: Term) -> Opaque:
        facets: set[str] = set()
        for item in self._items(_required(self._graph.single(node, OWL + "withRestrictions"))):
            found = [
                f"<{facet}> {_spell(value)}"
                for facet in _FACETS
                for value in self._graph.objects(item, facet)
            ]
            if not found:
                raise _Malformed
            facets.update(found)
        return Opaque(f"{_spell(datatype)}[{', '.join(sorted(facets))}]", str(datatype))

    def _part(self, term: Term) -> Expression:
        if isinstance(term, str):
            return term
        built = self._built.get(term)
        if built is None:
            raise _Malformed
        return built[0]

    def _items(self, head: Term) -> Sequence[Term]:
        items = self._graph.items(head)
        if items is None:
            raise _Malformed
        return items


def union(members: Sequence[Expression]) -> Expression:
    distinct = frozenset(members)
    return Union(distinct) if len(distinct) > 1 else next(iter(distinct), NOTHING)


def _intersection(members: Sequence[Expression]) -> Expression:
    if len(members) == 1:  # Hashing an expression visits all of it.
        return members[0]
    distinct = frozenset(members)
    return Intersection(distinct) if len(distinct) > 1 else next(iter(distinct), THING)


def _required(term: Term | None) -> Term:
    if term is None:
        raise _Malformed
    return term


def _spell(term: Term) -> str:
    if isinstance(term, BlankNode):
        raise _Malformed  # Nothing that lasts tells one anonymous individual from another.
    return f"<{term}>" if isinstance(term, str) else str(term)


def _enumeration(items: Sequence[Term]) -> Expression:
    if not items:
        return NOTHING
    holders = {_holder(item) for item in items}
    if THING in holders and len(holders) > 1:
        raise _Malformed
    within = holders.pop() if len(holders) == 1 else LITERAL
    return Opaque("{" + ", ".join(sorted(set(map(_spell, items)))) + "}", within)


def _holder(item: Term) -> str:
    if not isinstance(item, Literal):
        return THING
    return RDF + "PlainLiteral" if item.language else item.datatype.value


def _describe(data_range: Expression) -> str:
    if isinstance(data_range, str):
        return _spell(data_range)
    if isinstance(data_range, Opaque):
        return data_range.description
    raise _Malformed


def _data_range(connective: str, members: Sequence[Expression]) -> Expression:
    if len(set(members)) == 1:
        return members[0]
    description = f"{connective}({', '.join(sorted(set(map(_describe, members))))})"
    holders = {m.within if isinstance(m, Opaque) else str(m) for m in members}
    if connective == "intersectionOf":
        return Opaque(description, min(holders - {LITERAL}, default=LITERAL))
    return Opaque(description, holders.pop() if len(holders) == 1 else LITERAL)
