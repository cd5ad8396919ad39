"""A ground Markov logic network."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mamba_py.arrays import Floats, Ints, Mask, chain, mark, ranks_within, total
from mamba_py.logic.circuit import Circuit, is_negated, literal_of, negation, truth, variable_of
from mamba_py.logic.evidence import Table
from mamba_py.logic.joins import Database
from mamba_py.logic.program import Coefficient, Program, Rule

FORCED = -2
"""In place of a rule's number: the caller demands this."""
SEVERAL = -3
"""In place of a rule's number: the rows come from more than one."""


class Candidates(NamedTuple):
    """The hidden atoms of one predicate: row `i` of the table is the variable `offset + i`."""

    table: Table
    offset: int

    @property
    def variables(self) -> Ints:
        return np.arange(self.offset, self.offset + self.table.size)


class GroundAtom(NamedTuple):
    predicate: str
    arguments: tuple[int, ...]


class Constraints(NamedTuple):
    """The instances of a hard rule: at most `limits[r]` of the literals in row `r` are true."""

    rule: int
    rows: Ints
    literals: Ints
    limits: Ints

    def violated(self, state: Mask) -> Mask:
        return total(self.rows, truth(state, self.literals), len(self.limits)) > self.limits


def stacked(blocks: Sequence[Constraints]) -> Constraints:
    """The rows of several blocks, one after the other."""
    starts = np.cumsum([0, *(len(block.limits) for block in blocks)])
    return Constraints(
        SEVERAL,
        chain(start + block.rows for start, block in zip(starts, blocks, strict=False)),
        chain(block.literals for block in blocks),
        chain(block.limits for block in blocks),
    )


class Groundings(NamedTuple):
    """The instances of a weighted rule, each worth its `factors` times the rule's coefficients.

    An instance is accounted to its owner: the first hidden atom that it needs, or else variable 0.
    A gate as owner stands for the best of its true inputs.
    """

    rule: int
    literals: Ints
    owners: Ints
    factors: Floats


class Terms(NamedTuple):
    """The summands of the objective. Term `t` is instance `instances[t]` of its rule."""

    rules: Ints
    literals: Ints
    owners: Ints
    weights: Floats
    instances: Ints


class Gains(NamedTuple):
    """Terms that a state makes true (sign 1) or false (-1), and what each adds to the objective."""

    rules: Ints
    instances: Ints
    owners: Ints
    signs: Ints
    values: Floats


@dataclass(frozen=True)
class Problem:
    program: Program
    names: Sequence[str]
    candidates: Mapping[str, Candidates]
    circuit: Circuit
    constraints: tuple[Constraints, ...]
    groundings: tuple[Groundings, ...]
    conflicts: Callable[[Mask], list[Constraints]]
    """The instances of the lazy rules that forbid some of these atoms to be true together."""
    database: Database
    """The evidence and all that the definitions derive from it."""
    lazy_predicates: frozenset[str]
    """The hidden predicates whose atoms may be in `conflicts`."""

    @cached_property
    def first_gate(self) -> int:
        return 1 + sum(table.size for table, _ in self.candidates.values())

    @cached_property
    def all_false(self) -> Mask:
        return self.circuit.evaluate(np.zeros(self.first_gate, np.bool_))

    @cached_property
    def is_exposed(self) -> Mask:
        """Whether each variable may turn out to be in a conflict."""
        atoms = chain(self.candidates[name].variables for name in self.lazy_predicates)
        return mark(atoms, self.circuit.variables)

    def is_atom(self, literals: Ints) -> Mask:
        """Whether each literal is an atom itself, and neither a negation nor a gate."""
        return ~is_negated(literals) & (variable_of(literals) < self.first_gate)

    def including(self, constraints: Iterable[Constraints]) -> "Problem":
        return replace(self, constraints=(*self.constraints, *constraints))

    def forcing(self, literals: Sequence[int]) -> "Problem":
        """The same problem, in which these literals must be true."""
        rows = np.arange(len(literals))
        return self.including(
            [Constraints(FORCED, rows, negation(np.array(literals, np.int64)), 0 * rows)]
        )

    def biased_towards(self, atoms: Ints, bonus: float) -> "Problem":
        """The same problem with a bonus on each of these atoms, which lets doubtful ones in.

        The lazy rules are left out: among so many doubtful atoms they would take many rounds.
        """
        program = self.program
        rule = replace(program.rules[0], weight=(Coefficient(bonus, None),), best_of=None)
        instances = Groundings(
            len(program.rules), literal_of(atoms), atoms, np.ones((len(atoms), 1))
        )
        return replace(
            self,
            program=replace(program, rules=(*program.rules, rule)),
            groundings=(*self.groundings, instances),
            conflicts=lambda _: [],
        )

    def rivalries(self) -> Iterator[tuple[Rule, Ints, Ints]]:
        """The groups of each at-most-one rule, hard or priced, as (rule, groups, literals)."""
        for number, rows, literals, _ in self.constraints:
            if number != FORCED and self.program.rules[number].counted:
                yield self.program.rules[number], rows, literals
        for number, literals, _, _ in self.groundings:
            if self.program.rules[number].counted:
                # Each group has a gate that is true if any member is, stored as "not all false".
                any_member = literals[variable_of(literals) >= self.first_gate]
                for outputs, gates, inputs in self.circuit.layers:
                    is_member = np.isin(negation(outputs), any_member)[gates]
                    yield self.program.rules[number], gates[is_member], negation(inputs[is_member])

    def variable(self, predicate: str, arguments: Sequence[int]) -> int | None:
        """None if the atom is no candidate."""
        table, offset = self.candidates[predicate]
        known = {at: np.array([constant]) for at, constant in enumerate(arguments)}
        _, rows = table.find(known, 1)
        return offset + int(rows[0]) if len(rows) else None

    def gains(self, state: Mask) -> Gains:
        """The terms whose truth is not what it is when all hidden atoms are false."""
        changes = state.astype(np.int8) - self.all_false
        none = chain([])
        parts = [Gains(none, none, none, none, np.zeros(0))]
        for terms in self.terms():
            (at,) = changes[variable_of(terms.literals)].nonzero()
            literals = terms.literals[at]
            signs = np.where(truth(state, literals), 1, -1)
            numbers = terms.rules[at], terms.instances[at], terms.owners[at]
            parts.append(Gains(*numbers, signs, signs * terms.weights[at]))
        return Gains(*map(np.concatenate, zip(*parts, strict=True)))

    def objective(self, state: Mask) -> float:
        return round(float(self.gains(state).values.sum()), 9) + 0.0

    def atom(self, variable: int) -> GroundAtom:
        for predicate, (table, offset) in self.candidates.items():
            if offset <= variable < offset + table.size:
                return GroundAtom(
                    predicate, tuple(int(c[variable - offset]) for c in table.columns)
                )
        raise IndexError(variable)

    def spell(self, variable: int) -> str:
        predicate, arguments = self.atom(variable)
        return f"{predicate}({', '.join(self.names[constant] for constant in arguments)})"

    def terms(self) -> Iterator[Terms]:
        """In parts, since they are many times as many as the variables."""
        rivals: dict[str, list[Terms]] = {}
        for number, literals, owners, factors in self.groundings:
            rule, size = self.program.rules[number], len(literals)
            if not size:
                continue
            weights = factors[:, 0] * rule.weight[0].value
            for at, coefficient in enumerate(rule.weight[1:], 1):
                weights += factors[:, at] * coefficient.value
            part = Terms(np.broadcast_to(number, size), literals, owners, weights, np.arange(size))
            if rule.best_of:
                rivals.setdefault(rule.best_of, []).append(part)
            else:
                yield part
        for parts in rivals.values():
            terms = Terms(*map(np.concatenate, zip(*parts, strict=True)))
            is_best = ranks_within(terms.literals, terms.weights) == 0
            yield Terms._make(column[is_best] for column in terms)
