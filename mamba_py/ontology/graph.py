"""Triples indexed for look-up. Every syntax arrives at this form."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeAlias

import pyoxigraph
from pyoxigraph import Literal, NamedNode, Quad, Triple

from mamba_py.ontology.vocabulary import OWL, RDF, RDFS


class BlankNode:
    """Equal to itself alone, and so far quicker to look up than the parser's own."""

    __slots__ = ()


Term: TypeAlias = str | BlankNode | Literal
"""An IRI is a plain string."""
_Index: TypeAlias = dict[str, dict[Term, list[Term]]]
"""Objects by predicate and subject."""

_TYPE = RDF + "type"
_FIRST, _REST, _NIL = RDF + "first", RDF + "rest", RDF + "nil"
_REMARK_TYPES = frozenset((OWL + "Axiom", OWL + "Annotation"))


class Graph:
    """Whatever is listed here comes in the file's order, which must not reach the model."""

    def __init__(self, triples: Iterable[Quad | Triple] = ()) -> None:
        self._index = _indexed(triples)
        self.imported_terms: list[set[Term]] = []
        """For each file that was added, the nodes to which it gives a type or a parent."""
        self.defaults: set[str] = set()
        """What a name is resolved against if it has no prefix: the base, and the empty prefix."""
        self.prefixes: dict[str, str] = {}
        """The namespaces that the file declares, by prefix."""
        self._lists: dict[Term, Sequence[Term] | None] = {}
        self._instances: dict[Term, set[Term]] = defaultdict(set)
        for node, type_ in self.pairs(_TYPE):
            self._instances[type_].add(node)

    def add(self, subject: Term, predicate: str, value: Term) -> None:
        self._index[predicate].setdefault(subject, []).append(value)
        if predicate == _TYPE:
            self._instances[value].add(subject)
        if self._lists:
            self._lists.clear()

    def add_list(self, members: Sequence[Term]) -> Term:
        """Add an RDF list, and return its head."""
        head: Term = _NIL
        for member in reversed(members):
            rest, head = head, BlankNode()
            self.add(head, _FIRST, member)
            self.add(head, _REST, rest)
        return head

    def update(self, other: "Graph") -> None:
        """Add another file's triples."""
        self.imported_terms.append(other.subjects(_TYPE, RDFS + "subClassOf"))
        self.defaults |= other.defaults
        own = set(self.prefixes.values())
        self.prefixes = {p: i for p, i in other.prefixes.items() if i not in own} | self.prefixes
        for predicate in other.predicates():
            for subject, value in other.pairs(predicate):
                self.add(subject, predicate, value)

    def predicates(self) -> list[str]:
        return list(self._index)

    def pairs(self, *predicates: str) -> Iterator[tuple[Term, Term]]:
        """The subject and object of each statement with one of the predicates."""
        for predicate in predicates:
            for subject, values in self._index.get(predicate, {}).items():
                for value in values:
                    yield subject, value

    def grouped(self, *predicates: str) -> Iterator[tuple[Term, Sequence[Term]]]:
        """For each of the predicates, each subject with its objects."""
        return chain.from_iterable(self._index.get(each, {}).items() for each in predicates)

    def subjects(self, *predicates: str) -> set[Term]:
        return set().union(*(self._index.get(predicate, ()) for predicate in predicates))

    def all_objects(self, *predicates: str) -> Iterator[Term]:
        """The object of each statement with one of the predicates."""
        for predicate in predicates:
            yield from chain.from_iterable(self._index.get(predicate, {}).values())

    def objects(self, subject: Term, *predicates: str) -> list[Term]:
        found: list[Term] = []
        for predicate in predicates:
            if predicate in self._index:
                found += self._index[predicate].get(subject, ())
        return found

    def single(self, subject: Term, *predicates: str) -> Term | None:
        """The object, if there is exactly one."""
        values = self.objects(subject, *predicates)
        return values[0] if len(values) == 1 or len(set(values)) == 1 else None

    def instances(self, *types: str) -> set[Term]:
        return set().union(*(self._instances.get(type_, ()) for type_ in types))

    def types(self) -> Iterable[Term]:
        """Everything that has an instance."""
        return self._instances.keys()

    def descendants(self, predicate: str, *roots: str) -> set[Term]:
        """The roots, and all from which the predicate leads to one in any number of steps."""
        # Most files use none of the roots, and need no index of their whole hierarchy.
        if set(roots).isdisjoint(self.all_objects(predicate)):
            return set(roots)
        below: dict[Term, list[Term]] = defaultdict(list)
        for subject, value in self.pairs(predicate):
            below[value].append(subject)
        return reach(set(roots), below.__getitem__)

    def names_around(self, terms: set[Term]) -> set[str]:
        """The IRIs among the terms, and those in whose descriptions the other terms are nested."""
        holders: dict[Term, list[Term]] = defaultdict(list)
        for subject, value in self.pairs(*self._index):
            if isinstance(value, BlankNode):
                holders[value].append(subject)
        return {term for term in reach(terms, holders.__getitem__) if isinstance(term, str)}

    def items(self, head: Term) -> Sequence[Term] | None:
        """The members of an RDF list, or None if it is broken, forked or circular."""
        if head not in self._lists:
            self._lists[head] = self._follow(head)
        return self._lists[head]

    def _follow(self, head: Term) -> Sequence[Term] | None:
        members: dict[Term, Term] = {}
        while head != _NIL:
            first, rest = self.single(head, _FIRST), self.single(head, _REST)
            if first is None or rest is None or head in members:
                return None
            members[head] = first
            head = rest
        return list(members.values())


def _indexed(triples: Iterable[Quad | Triple]) -> _Index:
    """Leaves out what is said about statements, to which OWL gives no meaning.

    Such remarks, on where a synonym comes from for instance, are most of a large terminology.
    """
    index: _Index = defaultdict(dict)
    iris: dict[str, str] = {}  # So that an IRI is held once, however often it occurs.
    blanks: dict[str, BlankNode] = defaultdict(BlankNode)
    remarks: set[Term] = set()
    subject: Term
    value: Term
    for triple in triples:
        node = triple.subject
        if type(node) is NamedNode:
            subject = iris.setdefault(iri := node.value, iri)
        elif type(node) is not pyoxigraph.BlankNode or (subject := blanks[node.value]) in remarks:
            continue
        predicate, end = triple.predicate.value, triple.object
        if type(end) is Literal:
            value = end
        elif type(end) is NamedNode:
            value = iris.setdefault(iri := end.value, iri)
            if iri in _REMARK_TYPES and predicate == _TYPE and type(subject) is BlankNode:
                remarks.add(subject)
                continue
        elif type(end) is pyoxigraph.BlankNode:
            value = blanks[end.value]
        else:
            continue
        objects = index[predicate]
        if subject in objects:
            objects[subject].append(value)
        else:
            objects[subject] = [value]
    # A remark's type need not come first.
    for objects in index.values():
        for remark in objects.keys() & remarks:
            del objects[remark]
    return index


def reach(start: set[Term], neighbours: Callable[[Term], Iterable[Term]]) -> set[Term]:
    reached, pending = set(start), list(start)
    while pending:
        for neighbour in neighbours(pending.pop()):
            if neighbour not in reached:
                reached.add(neighbour)
                pending.append(neighbour)
    return reached
