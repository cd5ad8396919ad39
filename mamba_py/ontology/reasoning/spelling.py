"""Axioms in words: in full and close to Manchester syntax, or abridged in plain English."""

from collections.abc import Callable, Iterable

from mamba_py.ontology.axioms import (
    AllValuesFrom,
    AtLeast,
    AtMost,
    Axiom,
    Complement,
    Disjoint,
    Domain,
    Expression,
    Functional,
    Intersection,
    Inverse,
    Opaque,
    Range,
    SubClass,
    SubProperty,
    Union,
)
from mamba_py.ontology.vocabulary import NOTHING, THING
from mamba_py.printable import listed

MOST_LISTED = 6


def spell(part: Axiom | Expression | Inverse, name: Callable[[str], str] = str) -> str:
    """`name` spells an IRI. Members are sorted, so the text also serves as a sort key."""
    if isinstance(part, str):
        return name(part)
    match part:
        case SubClass(sub, sup):
            return f"{spell(sub, name)} is a subclass of {spell(sup, name)}"
        case AtLeast(count, role, filler):
            amount = "some" if count == 1 else f"at least {count}"
            return f"({spell(role, name)} {amount} {spell(filler, name)})"
        case Intersection(members):
            return f"({' and '.join(_each(members, name))})"
        case Union(members):
            return f"({' or '.join(_each(members, name))})"
        case Disjoint(members):
            *others, last = _each(members, name)
            return f"{', '.join(others)} and {last} are disjoint"
        case Domain(iri, domain):
            return f"{name(iri)} has the domain {spell(domain, name)}"
        case Range(iri, range_):
            return f"{name(iri)} has the range {spell(range_, name)}"
        case SubProperty(sub, sup):
            return f"{name(sub)} is a subproperty of {spell(sup, name)}"
        case Functional(role):
            return f"{spell(role, name)} is functional"
        case Inverse(iri):
            return f"the inverse of {name(iri)}"
        case AllValuesFrom(role, filler):
            return f"({spell(role, name)} only {spell(filler, name)})"
        case AtMost(count, role, filler):
            return f"({spell(role, name)} at most {count} {spell(filler, name)})"
        case Complement(operand):
            return f"(not {spell(operand, name)})"
        case Opaque(description):
            return description


def _each(members: Iterable[Expression], name: Callable[[str], str]) -> list[str]:
    return sorted(spell(member, name) for member in members)


class PlainEnglish:
    """For readers who know no OWL. Long lists are cut short."""

    def __init__(self, name: Callable[[str], str]) -> None:
        self.name = name

    def axiom(self, axiom: Axiom) -> str:
        match axiom:
            case SubClass(sub, sup):
                return f"{self.noun(sub)} {self.predicate(sup)}"
            case Disjoint(members):
                return f"{self._listed(map(self.noun, members), 'and')} are disjoint"
            case Domain(iri, domain):
                return f"{self.name(iri)} applies only to {self.noun(domain)}"
            case Range(iri, range_):
                return f"{self.name(iri)} leads only to {self.noun(range_)}"
            case SubProperty(sub, sup):
                return f"{self.name(sub)} implies {spell(sup, self.name)}"
            case Functional(role):
                return f"{spell(role, self.name)} has at most one value"

    def predicate(self, part: Expression) -> str:
        """What is said of a member of the class."""
        match part:
            case str():
                return "cannot exist" if part == NOTHING else f"is a kind of {self.name(part)}"
            case Intersection(members):
                return self._listed(map(self.predicate, members), "and")
            case Complement(operand):
                return f"is never {self.noun(operand)}"
            case AtLeast(count, role, filler):
                amount = "a value" if count == 1 else f"at least {count} values"
                return f"has {amount} of {spell(role, self.name)}{self._among(filler)}"
            case AtMost(count, role, filler):
                amount = {0: "no value", 1: "at most one value"}.get(
                    count, f"at most {count} values"
                )
                return f"has {amount} of {spell(role, self.name)}{self._among(filler)}"
            case AllValuesFrom(role, filler):
                return f"has values of {spell(role, self.name)} only{self._among(filler)}"
        return f"is {self.noun(part)}"

    def noun(self, part: Expression) -> str:
        match part:
            case str():
                return "anything" if part == THING else self.name(part)
            case Union(members):
                return f"either {self._listed(map(self.noun, members), 'or')}"
            case Opaque(description):
                return description
        return f"(whatever {self.predicate(part)})"

    def _among(self, filler: Expression) -> str:
        return "" if filler == THING else f" in {self.noun(filler)}"

    def _listed(self, texts: Iterable[str], conjunction: str) -> str:
        return listed(sorted(texts), conjunction, MOST_LISTED)
