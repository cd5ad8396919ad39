"""First-order formulas, kept in negation normal form."""

from __future__ import annotations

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


class _Node:
    """What a formula holds is worked out once, since the grounder asks again and again."""

    @cached_property
    def _leaves(self) -> tuple[Atom | TermComparison, ...]:
        return tuple(leaf for child in children(self) for leaf in leaves(child))

    @cached_property
    def _free(self) -> frozenset[str]:
        match self:
            case TermComparison(left, _, right):
                return frozenset((left, right) if isinstance(right, str) else (left,))
            case Exists(variables, body):
                return free_variables(body).difference(variables)
        return frozenset().union(*map(free_variables, children(self)))


@dataclass(frozen=True)
class Atom(_Node):
    predicate: str
    arguments: tuple[Argument, ...]
    place: Place = field(compare=False)

    @cached_property
    def variables(self) -> frozenset[str]:
        return frozenset(term for term in self.arguments if isinstance(term, str))


@dataclass(frozen=True)
class TermComparison(_Node):
    left: str
    operator: str
    right: Argument | float
    place: Place = field(compare=False)


@dataclass(frozen=True)
class Exists(_Node):
    variables: tuple[str, ...]
    body: Formula


@dataclass(frozen=True)
class Not(_Node):
    operand: Atom | TermComparison | Exists


@dataclass(frozen=True)
class And(_Node):
    operands: tuple[Formula, ...]


@dataclass(frozen=True)
class Or(_Node):
    operands: tuple[Formula, ...]


@dataclass(frozen=True)
class Iff(_Node):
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


def children(formula: _Node) -> tuple[Formula, ...]:
    match formula:
        case Not(operand) | Exists(_, operand):
            return (operand,)
        case And(operands) | Or(operands):
            return operands
        case Iff(left, right):
            return (left, right)
    return ()


def leaves(formula: Formula) -> tuple[Atom | TermComparison, ...]:
    return (formula,) if isinstance(formula, Atom | TermComparison) else formula._leaves


def predicates_in(formula: Formula) -> set[str]:
    return {leaf.predicate for leaf in leaves(formula) if isinstance(leaf, Atom)}


def free_variables(formula: Formula) -> frozenset[str]:
    return formula.variables if isinstance(formula, Atom) else formula._free


def spelling(variable: str) -> str:
    """A variable as the file spells it; the parser numbers those that `exists` introduces."""
    return variable.partition("#")[0]
