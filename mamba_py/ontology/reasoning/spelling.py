"""Axioms in words, close to Manchester syntax."""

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
