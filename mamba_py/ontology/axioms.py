"""Class expressions and axioms. A named class, property or datatype is its IRI."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Inverse:
    property: str


Role: TypeAlias = str | Inverse


@dataclass(frozen=True, slots=True)
class Intersection:
    members: frozenset[Expression]


@dataclass(frozen=True, slots=True)
class Union:
    members: frozenset[Expression]


@dataclass(frozen=True, slots=True)
class Complement:
    operand: Expression


@dataclass(frozen=True, slots=True)
class AtLeast:
    """At least `count` values of `role` in `filler`. An existential restriction has count 1."""

    count: int
    role: Role
    filler: Expression


@dataclass(frozen=True, slots=True)
class AtMost:
    count: int
    role: Role
    filler: Expression


@dataclass(frozen=True, slots=True)
class AllValuesFrom:
    role: Role
    filler: Expression


@dataclass(frozen=True, slots=True)
class Opaque:
    """A class or data range whose inside is not modelled, such as an enumeration.

    Two are equal only if they say the same. `within` is a class or datatype that holds it all.
    """

    description: str
    within: str


Expression: TypeAlias = (
    str | Intersection | Union | Complement | AtLeast | AtMost | AllValuesFrom | Opaque
)


@dataclass(frozen=True, slots=True)
class SubClass:
    sub: Expression
    sup: Expression


@dataclass(frozen=True, slots=True)
class Disjoint:
    """No two of the members share an instance."""

    members: frozenset[Expression]


@dataclass(frozen=True, slots=True)
class SubProperty:
    """Inverse and symmetric properties are said with an `Inverse` as `sup`."""

    sub: str
    sup: Role


@dataclass(frozen=True, slots=True)
class Domain:
    property: str
    domain: Expression


@dataclass(frozen=True, slots=True)
class Range:
    property: str
    range: Expression


@dataclass(frozen=True, slots=True)
class Functional:
    role: Role


Axiom: TypeAlias = SubClass | Disjoint | SubProperty | Domain | Range | Functional
