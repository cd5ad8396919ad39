"""Formulas as unions of branches, each of which joins can enumerate.

A branch is a conjunction in which positive atoms with a table bind every variable. Whatever else
it holds is evaluated on the rows that those joins give.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeAlias, TypeGuard

from mamba_py.logic.formulas import (
    Atom,
    Exists,
    Formula,
    Iff,
    Or,
    children,
    conjuncts,
    free_variables,
    negate,
)
from mamba_py.logic.program import Mode, Program, Rule

Branch: TypeAlias = tuple[Formula, ...]

MAX_BRANCHES = 512


def has_table(program: Program, formula: Formula) -> TypeGuard[Atom]:
    return isinstance(formula, Atom) and program.mode(formula) is not Mode.TEST


def branches(
    program: Program, formula: Formula, bound: frozenset[str] = frozenset(), *, flat: bool = False
) -> list[Branch]:
    """Split the formula only as far as its joins need; one more than the limit means too many.

    `flat` also splits each choice between hidden atoms, so that a hard rule becomes plain clauses.
    """

    def unfold() -> Iterator[Branch]:
        pending = [conjuncts(formula)]
        while pending:
            parts = pending.pop()
            compound = [at for at, part in enumerate(parts) if isinstance(part, Or | Iff | Exists)]
            reach = _connected([bound, *_binders(program, parts)]) if compound else []
            for at in compound:
                part = parts[at]
                is_choice = flat and not isinstance(part, Exists) and program.is_open(part)
                if is_choice or not any(free_variables(part) <= group for group in reach):
                    cases = children(part.cases() if isinstance(part, Iff) else part)
                    pending += [(*parts[:at], *conjuncts(c), *parts[at + 1 :]) for c in cases]
                    break
            else:
                yield parts

    return list(islice(unfold(), MAX_BRANCHES + 1))


def unbound_variables(
    program: Program,
    parts: Iterable[Branch],
    needed: frozenset[str] = frozenset(),
    bound: frozenset[str] = frozenset(),
) -> set[str]:
    """The variables, those in `needed` too, for which some branch gives no values."""
    missing: set[str] = set()
    for branch in parts:
        missing |= needed.union(*map(free_variables, branch)).difference(
            bound, *_binders(program, branch)
        )
        for inner in _outermost_existentials(branch):
            outer = free_variables(inner)
            missing |= unbound_variables(program, branches(program, inner.body, outer), bound=outer)
    return missing


def enumerable_form(program: Program, rule: Rule) -> tuple[Formula, int]:
    """The formula whose true instances the grounder lists, and the sign of their weight.

    An implication holds almost everywhere, so its violations are listed instead.
    """
    if rule.counted or rule.judge:
        return rule.formula, 1
    if rule.weight and any(_binders(program, conjuncts(rule.formula))):
        return rule.formula, 1
    violation = negate(rule.formula)
    if not rule.weight:
        return violation, -1

    def unbound(formula: Formula) -> int:
        return len(unbound_variables(program, branches(program, formula), free_variables(formula)))

    missing = unbound(rule.formula)
    return (violation, -1) if missing and unbound(violation) < missing else (rule.formula, 1)


def _binders(program: Program, parts: Branch) -> list[frozenset[str]]:
    return [free_variables(part) for part in parts if has_table(program, part)]


def _connected(groups: Iterable[frozenset[str]]) -> list[frozenset[str]]:
    merged: list[frozenset[str]] = []
    for group in groups:
        touching = [other for other in merged if other & group]
        merged = [other for other in merged if not other & group] + [group.union(*touching)]
    return merged


def _outermost_existentials(parts: Iterable[Formula]) -> Iterator[Exists]:
    for part in parts:
        if isinstance(part, Exists):
            yield part
        else:
            yield from _outermost_existentials(children(part))
