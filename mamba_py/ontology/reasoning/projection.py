"""Axioms as rules over numbered atoms, each of which stands for a class expression.

Every rule follows from the axioms. What has no rule is left out, which can only hide conflicts.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from functools import cached_property
from typing import NamedTuple

from mamba_py.deadline import check_deadline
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
    Role,
    SubClass,
    SubProperty,
    Union,
)
from mamba_py.ontology.reasoning.datatypes import DATATYPES, datatype_axioms, listed_values
from mamba_py.ontology.reasoning.spelling import spell
from mamba_py.ontology.vocabulary import LITERAL, NOTHING, THING

TOP, BOTTOM = 0, 1
BY_DEFINITION = -1
"""The reason of a rule that rests on no axiom."""
_VALUES = 0
"""The group of disjoint atoms that holds every literal value."""


class Restriction(NamedTuple):
    """A filler of `TOP` stands for any value, be it an individual or a literal."""

    role: int
    filler: int
    bound: int = 1


class Projection:
    """A role is the atom that says "has a value for it", so that a domain is a superclass.

    A rule's reason is the position of its axiom in `axioms`. The reasons of cells come after those.
    """

    def __init__(
        self,
        axioms: Iterable[Axiom],
        classes: Iterable[str],
        properties: Iterable[str],
        object_properties: Collection[str],
    ) -> None:
        self.implied: list[list[tuple[int, int]]] = [[], []]
        """For each atom, the atoms that follow from it alone, each with a reason."""
        self.conjunctions: dict[int, dict[int, int]] = defaultdict(dict)
        """Two atoms, in either order, and what follows from both."""
        self.groups: dict[int, list[tuple[int, int]]] = defaultdict(list)
        """The groups of disjoint atoms that an atom is in, each with a reason."""
        self.choices: dict[int, tuple[int, ...]] = {}
        self.at_least: dict[int, Restriction] = {}
        self.at_most: dict[int, Restriction] = {}
        self.only: dict[int, Restriction] = {}
        self.inverse: dict[int, int] = {}
        self.role_order: dict[int, list[tuple[int, int]]] = defaultdict(list)
        """The direct superroles of a role, each with a reason."""
        self.object_roles: set[int] = set()
        self.named: dict[str, int] = {THING: TOP, NOTHING: BOTTOM}
        self.roles: dict[str, int] = {}
        self._object_properties = object_properties
        self._atoms: dict[Hashable, int] = {}
        self._superclass_atoms: dict[Expression, int] = {}
        self._subclass_atoms: dict[Expression, int] = {}
        self._group_count = _VALUES + 1

        for iri in classes:
            self._name(iri)
        self.uses = {iri: self._as_superclass(AtLeast(1, iri, THING)) for iri in properties}
        """For a property, the class that is empty only if the property is."""
        self.axioms = _in_order(axioms)
        for reason, axiom in enumerate(self.axioms):
            check_deadline()
            if type(axiom) is SubClass and type(axiom.sub) is str and type(axiom.sup) is str:
                self._imply(self._name(axiom.sub), self._name(axiom.sup), reason)
            else:
                self._add(axiom, reason)
        if not DATATYPES.isdisjoint(self.named):
            for axiom in datatype_axioms():
                self._add(axiom, BY_DEFINITION)
        self.qualifiers = {limit.filler for limit in self.at_most.values()} - {TOP}
        self.has_rule = bytearray(len(self.implied))
        """Whether an atom does more than imply others."""
        restrictions = (*self.at_least, *self.at_most, *self.only)
        for atom in (BOTTOM, *self.conjunctions, *self.groups, *self.choices, *restrictions):
            self.has_rule[atom] = True

    @cached_property
    def expressions(self) -> dict[int, list[Expression]]:
        """What each atom stands for where it is a subclass or a member of a disjointness."""
        found: dict[int, list[Expression]] = defaultdict(list)
        for expression, atom in (*self.named.items(), *self._subclass_atoms.items()):
            found[atom].append(expression)
        return found

    def reason_of(self, cell: int) -> int:
        return len(self.axioms) + cell

    def cell_of(self, reason: int) -> int:
        """Negative if the reason is no cell."""
        return reason - len(self.axioms)

    def axioms_among(self, reasons: Iterable[int]) -> list[Axiom]:
        return [self.axioms[x] for x in sorted(reasons) if x >= 0 and self.cell_of(x) < 0]

    def _add(self, axiom: Axiom, reason: int) -> None:
        match axiom:
            case SubClass(sub, sup):
                self._subsume(self._as_subclass(sub), sup, reason)
            case Disjoint(members):
                self._make_disjoint(
                    [self._as_subclass(m) for m in sorted(members, key=spell)], reason
                )
            case SubProperty(sub, sup):
                narrow, wide = self._role(sub), self._role(sup)
                for below, above in ((narrow, wide), (self.inverse[narrow], self.inverse[wide])):
                    self._imply(below, above, reason)
                    self.role_order[below].append((above, reason))
            case Domain(iri, domain):
                self._subsume(self._role(iri), domain, reason)
            case Range(iri, range_):
                self._subsume(self._role(Inverse(iri)), range_, reason)
            case Functional(role):
                self._subsume(self._role(role), AtMost(1, role, THING), reason)

    def _subsume(self, atom: int, sup: Expression, reason: int) -> None:
        if isinstance(sup, Intersection):
            for member in sorted(sup.members, key=spell):
                self._subsume(atom, member, reason)
        else:
            self._imply(atom, self._as_superclass(sup), reason)

    def _as_superclass(self, expression: Expression) -> int:
        """An atom that implies the expression."""
        if isinstance(expression, str):
            return self._name(expression)
        if expression in self._superclass_atoms:
            return self._superclass_atoms[expression]
        atom = self._superclass_atoms[expression] = self._atom(expression)
        match expression:
            case Intersection():
                self._subsume(atom, expression, BY_DEFINITION)
            case Union(members):
                self.choices[atom] = tuple(
                    self._as_superclass(m) for m in sorted(members, key=spell)
                )
            case AtLeast(count, role, filler) if count:
                value = TOP if filler == LITERAL else self._as_superclass(filler)
                self.at_least[atom] = Restriction(self._role(role), value, count)
                self._imply(atom, self._role(role))
            case AtMost(0, role, filler):
                none = NOTHING if filler in (THING, LITERAL) else Complement(filler)
                self._imply(atom, self._as_superclass(AllValuesFrom(role, none)))
            case AtMost(count, role, filler):
                value = TOP if filler == LITERAL else self._as_subclass(filler)
                self.at_most[atom] = Restriction(self._role(role), value, count)
            case AllValuesFrom(role, filler) if filler not in (THING, LITERAL):
                self.only[atom] = Restriction(self._role(role), self._as_superclass(filler))
            case Complement(operand):
                self._make_disjoint([atom, self._as_subclass(operand)], BY_DEFINITION)
                self._imply(atom, self._as_superclass(_opposite(operand)))
            case Opaque(_, within):
                self._imply(atom, self._name(within))
                if values := listed_values(expression):
                    self.choices[atom] = tuple(map(self._value, values))
        return atom

    def _as_subclass(self, expression: Expression) -> int:
        """An atom that the expression implies."""
        if isinstance(expression, str):
            return self._name(expression)
        if expression in self._subclass_atoms:
            return self._subclass_atoms[expression]
        match expression:
            case Intersection(members):
                atom, *others = (self._as_subclass(m) for m in sorted(members, key=spell))
                for other in others:
                    atom = self._conjunction(atom, other)
            case AtLeast(1, role, filler) if filler in (THING, LITERAL):
                atom = self._role(role)
            case AtLeast(1, role, filler):
                # Said from the value's side: whatever points to it by this role is in the class.
                atom, backwards = self._new_atom(), self._new_atom()
                self.only[backwards] = Restriction(self.inverse[self._role(role)], atom)
                self._imply(self._as_subclass(filler), backwards)
            case Union(members):
                atom = self._atom(expression)
                for member in sorted(members, key=spell):
                    self._imply(self._as_subclass(member), atom)
            case _:
                # No Horn rule concludes it, so it follows only where it is stated.
                atom = self._atom(expression)
        self._subclass_atoms[expression] = atom
        return atom

    def _conjunction(self, left: int, right: int) -> int:
        if right not in self.conjunctions[left]:
            self.conjunctions[left][right] = self.conjunctions[right][left] = self._new_atom()
        return self.conjunctions[left][right]

    def _imply(self, atom: int, conclusion: int, reason: int = BY_DEFINITION) -> None:
        if conclusion != TOP:
            self.implied[atom].append((conclusion, reason))

    def _make_disjoint(self, atoms: list[int], reason: int) -> None:
        for atom in atoms:
            self.groups[atom].append((self._group_count, reason))
        self._group_count += 1

    def _value(self, text: str) -> int:
        atom = self._atom(text)
        self.groups[atom] = [(_VALUES, BY_DEFINITION)]
        return atom

    def _role(self, role: Role) -> int:
        if isinstance(role, Inverse):
            return self.inverse[self._role(role.property)]
        if role not in self.roles:
            forwards, backwards = self._new_atom(), self._new_atom()
            self.roles[role] = forwards
            self.inverse |= {forwards: backwards, backwards: forwards}
            if role in self._object_properties:
                self.object_roles |= {forwards, backwards}
        return self.roles[role]

    def _name(self, iri: str) -> int:
        atom = self.named.get(iri)
        if atom is None:
            atom = self.named[iri] = self._new_atom()
        return atom

    def _atom(self, key: Hashable) -> int:
        atom = self._atoms.get(key)
        if atom is None:
            atom = self._atoms[key] = self._new_atom()
        return atom

    def _new_atom(self) -> int:
        self.implied.append([])
        return len(self.implied) - 1


def can_clash(part: Axiom | Expression) -> bool:
    """Without one such axiom every class has an instance, whatever the alignment says."""
    match part:
        case str():
            return part == NOTHING or part in DATATYPES
        case SubClass(_, inner) | Domain(_, inner) | Range(_, inner):
            return can_clash(inner)
        case AtLeast(_, _, filler) | AllValuesFrom(_, filler):
            return can_clash(filler)
        case Intersection(members) | Union(members):
            return any(map(can_clash, members))
        case Opaque(_, within):
            return can_clash(within)
    return not isinstance(part, SubProperty)


def _opposite(expression: Expression) -> Expression:
    """What holds of everything outside the expression."""
    match expression:
        case Complement(operand):
            return operand
        case AllValuesFrom(role, filler) if filler not in (THING, LITERAL):
            return AtLeast(1, role, Complement(filler))
        case AtMost(count, role, filler):
            return AtLeast(count + 1, role, filler)
        case AtLeast(count, role, filler) if count > 1:
            return AtMost(count - 1, role, filler)
    return THING


def _in_order(axioms: Iterable[Axiom]) -> list[Axiom]:
    """Atoms are numbered in this order, so that no result depends on the order of a set."""

    def key(axiom: Axiom) -> str:
        if type(axiom) is SubClass and type(axiom.sub) is str and type(axiom.sup) is str:
            return f"{axiom.sub} {axiom.sup}"
        return spell(axiom)

    return sorted(axioms, key=key)
