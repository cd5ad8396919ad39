"""Triples indexed for look-up. Every syntax arrives at this form."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeAlias

from pyoxigraph import BlankNode, Literal, NamedNode, Quad, Triple

from mamba_py.ontology.vocabulary import RDF, RDFS

Term: TypeAlias = str | BlankNode | Literal
"""An IRI is a plain string."""

_TYPE = RDF + "type"


class Graph:
    """Whatever is listed here comes in the file's order, which must not reach the model."""

    def __init__(self, triples: Iterable[Quad | Triple] = ()) -> None:
        index: dict[str, dict[Term, list[Term]]] = defaultdict(dict)
        for triple in triples:
            subject, value = triple.subject, triple.object
            if isinstance(subject, Triple) or isinstance(value, Triple):
                continue  # OWL gives statements about statements no meaning.
            index[triple.predicate.value].setdefault(
                subject.value if isinstance(subject, NamedNode) else subject, []
            ).append(value.value if isinstance(value, NamedNode) else value)
        self._index = index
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
        head: Term = RDF + "nil"
        for member in reversed(members):
            rest, head = head, BlankNode()
            self.add(head, RDF + "first", member)
            self.add(head, RDF + "rest", rest)
        return head

    def update(self, other: "Graph") -> None:
        """Add another file's triples. Its blank nodes are its own, whatever they are called."""
        self.imported_terms.append(other.subjects(_TYPE, RDFS + "subClassOf"))
        self.defaults |= other.defaults
        own = set(self.prefixes.values())
        self.prefixes = {p: i for p, i in other.prefixes.items() if i not in own} | self.prefixes
        fresh: dict[BlankNode, BlankNode] = defaultdict(BlankNode)
        for predicate in other.predicates():
            for subject, value in list(other.pairs(predicate)):
                self.add(
                    fresh[subject] if isinstance(subject, BlankNode) else subject,
                    predicate,
                    fresh[value] if isinstance(value, BlankNode) else value,
                )

    def predicates(self) -> list[str]:
        return list(self._index)

    def pairs(self, *predicates: str) -> Iterator[tuple[Term, Term]]:
        """The subject and object of each statement with one of the predicates."""
        for predicate in predicates:
            for subject, values in self._index.get(predicate, {}).items():
                for value in values:
                    yield subject, value

    def subjects(self, *predicates: str) -> set[Term]:
        return {subject for predicate in predicates for subject in self._index.get(predicate, ())}

    def objects(self, subject: Term, *predicates: str) -> list[Term]:
        return [
            value
            for predicate in predicates
            if predicate in self._index
            for value in self._index[predicate].get(subject, ())
        ]

    def single(self, subject: Term, *predicates: str) -> Term | None:
        """The object, if there is exactly one."""
        values = set(self.objects(subject, *predicates))
        return values.pop() if len(values) == 1 else None

    def instances(self, *types: str) -> set[Term]:
        return {node for type_ in types for node in self._instances.get(type_, ())}

    def types(self) -> Iterable[Term]:
        """Everything that has an instance."""
        return self._instances.keys()

    def descendants(self, predicate: str, *roots: str) -> set[Term]:
        """The roots, and all from which the predicate leads to one in any number of steps."""
        # Most files use none of the roots, and need no index of their whole hierarchy.
        if set(roots).isdisjoint(chain.from_iterable(self._index.get(predicate, {}).values())):
            return set(roots)
        below: dict[Term, list[Term]] = defaultdict(list)
        for subject, value in self.pairs(predicate):
            below[value].append(subject)
        return reach(set(roots), below.__getitem__)

    def items(self, head: Term) -> Sequence[Term] | None:
        """The members of an RDF list, or None if it is broken, forked or circular."""
        if head not in self._lists:
            self._lists[head] = self._follow(head)
        return self._lists[head]

    def _follow(self, head: Term) -> Sequence[Term] | None:
        members: dict[Term, Term] = {}
        while head != RDF + "nil":
            first, rest = self.single(head, RDF + "first"), self.single(head, RDF + "rest")
            if first is None or rest is None or head in members:
                return None
            members[head] = first
            head = rest
        return list(members.values())


def reach(start: set[Term], neighbours: Callable[[Term], Iterable[Term]]) -> set[Term]:
    reached, pending = set(start), list(start)
    while pending:
        for neighbour in neighbours(pending.pop()):
            if neighbour not in reached:
                reached.add(neighbour)
                pending.append(neighbour)
    return reached
