"""The rule language's meaning, written as plainly as possible, as an oracle."""

import operator
from collections import Counter
from functools import cached_property, partial
from itertools import product

import numpy as np

from mamba_py.logic import evidence as logic
from mamba_py.logic.formulas import (
    And,
    Atom,
    Exists,
    Iff,
    Not,
    Or,
    TermComparison,
    free_variables,
    leaves,
)
from mamba_py.logic.program import Mode

OPERATORS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def evidence_from(program, facts, conflicts=()):
    """Evidence from {predicate: set of tuples of names and numbers}.

    `conflicts` are the sets of tuples that a judge does not accept together.
    """
    names = sorted({v for rows in facts.values() for row in rows for v in row if type(v) is str})
    relations = {}
    for name, mode, types, _ in program.observed:
        rows = [
            tuple(names.index(v) if type(v) is str else v for v in row)
            for row in facts.get(name, ())
        ]
        if mode is Mode.JUDGE:
            relations[name] = logic.Judge(partial(first_conflict, names, conflicts))
        elif mode is Mode.TEST:
            relations[name] = logic.Test(
                lambda *columns, rows=rows: np.array(
                    [r in rows for r in zip(*columns, strict=True)]
                )
            )
        else:
            columns = [
                np.array([row[at] for row in rows], float if kind == "number" else np.int64)
                for at, kind in enumerate(types)
            ]
            relations[name] = logic.Table(*columns, size=len(rows))
    return logic.Evidence(names, relations, lambda _: {n: at for at, n in enumerate(names)})


def first_conflict(names, conflicts, *columns):
    """A judge need not report all conflicts at once, and one at a time takes the most rounds."""
    rows = [tuple(names[constant] for constant in row) for row in zip(*columns, strict=True)]
    found = [conflict for conflict in conflicts if conflict <= set(rows)]
    return [sorted(map(rows.index, conflict)) for conflict in found[:1]]


def true_atoms(problem, solution):
    atoms = map(problem.atom, np.flatnonzero(solution.state[: problem.first_gate])[1:])
    return {(name, tuple(problem.names[c] for c in constants)) for name, constants in atoms}


class Naive:
    """Tries every value for every variable, and every state of the hidden atoms."""

    def __init__(self, program, facts, conflicts=()):
        self.program, self.conflicts = program, conflicts
        self.facts = {(name, tuple(row)) for name, rows in facts.items() for row in rows}
        values = {value for _, row in self.facts for value in row}
        self.constants = sorted(value for value in values if type(value) is str)
        self.numbers = sorted(values.difference(self.constants))
        self.candidates = []
        for predicate in program.defined:
            found = {
                self.atom(head, binding)
                for head, body in program.definitions
                if head.predicate == predicate.name
                for binding in self.bindings(body, free_variables(body))
                if self.holds(body, binding, set(self.candidates))
            }
            if predicate.mode is Mode.HIDDEN:
                self.candidates += sorted(found)
            else:
                self.facts |= found

    def bindings(self, formula, variables):
        scores = {
            term
            for leaf in leaves(formula)
            if isinstance(leaf, Atom)
            for term, kind in zip(
                leaf.arguments, self.program.predicates[leaf.predicate].types, strict=True
            )
            if kind == "number"
        }
        variables = sorted(variables)
        domains = [self.numbers if v in scores else self.constants for v in variables]
        return [dict(zip(variables, values, strict=True)) for values in product(*domains)]

    def value(self, term, binding):
        return binding[term] if type(term) is str else getattr(term, "name", term)

    def atom(self, atom, binding):
        return atom.predicate, tuple(self.value(term, binding) for term in atom.arguments)

    def holds(self, formula, binding, state):
        match formula:
            case Atom():
                atom = self.atom(formula, binding)
                return atom in self.facts or atom in state
            case TermComparison(left, sign, right):
                return OPERATORS[sign](binding[left], self.value(right, binding))
            case Not(operand):
                return not self.holds(operand, binding, state)
            case And(operands):
                return all(self.holds(operand, binding, state) for operand in operands)
            case Or(operands):
                return any(self.holds(operand, binding, state) for operand in operands)
            case Iff(left, right):
                return self.holds(left, binding, state) == self.holds(right, binding, state)
            case Exists(variables, body):
                inner = self.bindings(body, variables)
                return any(self.holds(body, binding | more, state) for more in inner)

    def score(self, state, rules):
        """The weight of the state, or None if it breaks a hard rule."""
        score, best = 0.0, {}
        for rule in rules:
            bindings = self.rule_bindings[rule.name]
            true = [binding for binding in bindings if self.holds(rule.formula, binding, state)]
            if rule.judge:
                judged = {self.atom(rule.judge, binding)[1] for binding in true}
                if any(conflict <= judged for conflict in self.conflicts):
                    return None
            elif rule.counted:
                groups = Counter(
                    tuple(v for name, v in binding.items() if name not in rule.counted)
                    for binding in true
                )
                excess = sum(groups.values()) - len(groups)
                if excess and not rule.weight:
                    return None
                score += excess * sum(part.value for part in rule.weight)
            elif not rule.weight:
                if len(true) < len(bindings):
                    return None
            else:
                for binding in true:
                    weight = sum(part.value * binding.get(part.score, 1) for part in rule.weight)
                    if rule.best_of:
                        hidden = next(a for a in leaves(rule.formula) if self.program.is_open(a))
                        key = rule.best_of, self.atom(hidden, binding)
                        best[key] = max(best.get(key, weight), weight)
                    else:
                        score += weight
        return score + sum(best.values())

    def objective(self, state):
        score = self.score(state, self.program.rules)
        return None if score is None else score - self.baseline

    @cached_property
    def rule_bindings(self):
        rules = self.program.rules
        return {r.name: self.bindings(r.formula, free_variables(r.formula)) for r in rules}

    @cached_property
    def baseline(self):
        return self.score(set(), [rule for rule in self.program.rules if rule.weight])

    def states(self):
        for choice in product((False, True), repeat=len(self.candidates)):
            yield {atom for atom, chosen in zip(self.candidates, choice, strict=True) if chosen}

    def optimum(self):
        return max((o for o in map(self.objective, self.states()) if o is not None), default=None)
