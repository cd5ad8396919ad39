"""First-order formulas, kept in negation normal form."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeAlias


class Place(NamedTuple):
    line: int
    column: int


@dataclass(frozen=True)
class Constant:
    """One occurrence of a name, since what it stands for depends on the type of its place."""

    name: str
    place: Place


Argument: TypeAlias = str | Constant
"""A variable is its name."""


@dataclass(frozen=True)
class Atom:
    predicate: str
    arguments: tuple[Argument, ...]
    place: Place = field(compare=False)

    @cached_property
    def variables(self) -> frozenset[str]:
        return frozenset(term for term in self.arguments if isinstance(term, str))


@dataclass(frozen=True)
class TermComparison:
    left: str
    operator: str
    right: Argument | float
    place: Place = field(compare=False)


@dataclass(frozen=True)
class Exists:
    variables: tuple[str, ...]
    body: Formula


@dataclass(frozen=True)
class Not:
    operand: Atom | TermComparison | Exists


@dataclass(frozen=True)
class And:
    operands: tuple[Formula, ...]


@dataclass(frozen=True)
class Or:
    operands: tuple[Formula, ...]


@dataclass(frozen=True)
class Iff:
    left: Formula
    right: Formula

    def cases(self) -> Or:
        both = And((self.left, self.right))
        neither = And((negate(self.left), negate(self.right)))
        return Or((both, neither))


Formula: TypeAlias = Atom | TermComparison | Exists | Not | And | Or | Iff


def negate(formula: Formula) -> Formula:
    match formula:
        case Not(operand):
            return operand
        case And(operands):
            return Or(tuple(map(negate, operands)))
        case Or(operands):
            return And(tuple(map(negate, operands)))
        case Iff(left, right):
            return Iff(left, negate(right))
    return Not(formula)


def conjuncts(formula: Formula) -> tuple[Formula, ...]:
    if isinstance(formula, And):
        return tuple(part for operand in formula.operands for part in conjuncts(operand))
    return (formula,)


def children(formula: Formula) -> tuple[Formula, ...]:
    match formula:
        case Not(operand) | Exists(_, operand):
            return (operand,)
        case And(operands) | Or(operands):
            return operands
        case Iff(left, right):
            return (left, right)
    return ()


def leaves(formula: Formula) -> Iterator[Atom | TermComparison]:
    if isinstance(formula, Atom | TermComparison):
        yield formula
    for child in children(formula):
        yield from leaves(child)


def predicates_in(formula: Formula) -> set[str]:
    return {leaf.predicate for leaf in leaves(formula) if isinstance(leaf, Atom)}


def free_variables(formula: Formula) -> frozenset[str]:
    match formula:
        case Atom():
            return formula.variables
        case TermComparison(left, _, right):
            return frozenset((left, right) if isinstance(right, str) else (left,))
        case Exists(variables, body):
            return free_variables(body).difference(variables)
    return frozenset().union(*map(free_variables, children(formula)))


def spelling(variable: str) -> str:
    """A variable as the file spells it; the parser numbers those that `exists` introduces."""
    return variable.partition("#")[0]
