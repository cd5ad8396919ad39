import os
import subprocess
import sys

import pytest

from mamba_py.ontology.axioms import (
    AllValuesFrom,
    AtLeast,
    AtMost,
    Complement,
    Disjoint,
    Domain,
    Functional,
    Intersection,
    Inverse,
    Opaque,
    Range,
    SubClass,
    SubProperty,
    Union,
)
from mamba_py.ontology.model import Entity, Kind, Ontology
from mamba_py.ontology.reasoning.reasoner import Reasoner
from mamba_py.ontology.vocabulary import LITERAL, NOTHING, THING, XSD

KINDS = {"r": Kind.OBJECT_PROPERTY, "s": Kind.OBJECT_PROPERTY, "d": Kind.DATA_PROPERTY}


def ontology(names, axioms):
    entities = (Entity(name, KINDS.get(name[0], Kind.CLASS), ()) for name in sorted(names))
    return Ontology("", tuple(entities), frozenset(axioms))


def reasoner(*axioms):
    """The first ontology's names end in 1, and the second's in 2."""
    return Reasoner(
        ontology([f"{letter}1" for letter in "ABCDrsd"], axioms),
        ontology([f"{letter}2" for letter in "ABCDrsd"], ()),
    )


def cells(text):
    return [(cell[:2], cell[3:], cell[2]) for cell in text.split()]


def found(reasoner, text, **options):
    return [(each.entity, each.cells) for each in reasoner.conflicts(cells(text), **options)]


def apart(*members):
    return Disjoint(frozenset(members))


def either(*members):
    return Union(frozenset(members))


def some(role, filler=THING):
    return AtLeast(1, role, filler)


def strings(*texts):
    return Opaque("{" + ", ".join(f'"{text}"' for text in texts) + "}", XSD + "string")


# Each makes A1 unsatisfiable, and needs all of its cells and axioms for that.
CLASHES = {
    "disjoint superclasses": (
        "B1<B2 C1<C2",
        [SubClass("A1", "B1"), SubClass("A1", "C1"), apart("B2", "C2")],
    ),
    "complement": ("A1<A2 A1<B2", [SubClass("A2", Complement("B2"))]),
    "intersection": (
        "A1<A2 A1<B2 A1<C2",
        [SubClass(Intersection(frozenset(("A2", "B2", "C2"))), NOTHING)],
    ),
    "domain": ("r1=r2 A1<A2", [SubClass("A1", some("r1")), Domain("r2", "B2"), apart("A2", "B2")]),
    "range of an inverse superproperty": (
        "r1<r2 A1<A2",
        [
            *(SubClass("A1", some("r1")), SubProperty("r2", Inverse("s2"))),
            *(Range("s2", "B2"), apart("A2", "B2")),
        ],
    ),
    "universal restriction": (
        "r1=r2 A1<A2 B1<B2",
        [
            SubClass("A1", some("r1", "B1")),
            SubClass("A2", AllValuesFrom("r2", "C2")),
            apart("B2", "C2"),
        ],
    ),
    "defined class": (
        "r1=r2 A1<A2 B1<B2",
        [SubClass("A1", some("r1", "B1")), SubClass(some("r2", "B2"), "C2"), apart("A2", "C2")],
    ),
    "every member of a union domain": (
        "r1=r2 A1<A2",
        [SubClass("A1", some("r1")), Domain("r2", either("B2", "C2")), apart("A2", "B2", "C2")],
    ),
    "two unions": (
        "A1<A2 B1<B2 C1<B2",
        [
            *(SubClass("A1", either("B1", "C1")), SubClass("A2", either("C2", "D2"))),
            *(apart("B2", "C2"), apart("B2", "D2")),
        ],
    ),
    "cardinality": ("r1<r2", [SubClass("A1", AtLeast(2, "r1", THING)), Functional("r2")]),
    "qualified cardinality": (
        "r1<r2 A1<A2 B1<B2",
        [SubClass("A1", AtLeast(3, "r1", "B1")), SubClass("A2", AtMost(2, "r2", "B2"))],
    ),
    "two values of a functional property": (
        "r1<r2 s1<r2",
        [
            *(SubClass("A1", some("r1", "B1")), SubClass("A1", some("s1", "C1"))),
            *(Functional("r2"), apart("B1", "C1")),
        ],
    ),
    "a value that must point back": (
        "r1<r2",
        [
            *(SubClass("A1", some("r1", "B1")), SubClass("B1", some(Inverse("r2"), "C1"))),
            *(Functional(Inverse("r2")), apart("A1", "C1")),
        ],
    ),
    "datatypes": (
        "d1=d2",
        [SubClass("A1", some("d1", XSD + "int")), Range("d2", XSD + "string")],
    ),
    "enumerations": (
        "d1=d2",
        [SubClass("A1", some("d1", strings("a"))), Range("d2", strings("b", "c"))],
    ),
}


@pytest.mark.parametrize(("text", "axioms"), CLASHES.values(), ids=CLASHES)
def test_a_conflict_has_just_the_cells_and_axioms_that_cause_it(text, axioms):
    idle = SubClass("A1", "D1"), SubClass("D1", some("s1"))
    (conflict,) = reasoner(*axioms, *idle).conflicts(cells(f"{text} D1>D2"))
    assert (conflict.entity, conflict.is_class) == ("A1", True)
    assert conflict.cells == tuple(range(len(text.split())))
    assert set(conflict.axioms) == set(axioms)


@pytest.mark.parametrize(
    ("one", "other"), [("int", "decimal"), ("date", "string"), ("token", "string")]
)
def test_datatypes_that_overlap_or_are_outside_owl_do_not_clash(one, other):
    axioms = SubClass("A1", some("d1", XSD + one)), Range("d2", XSD + other)
    assert found(reasoner(*axioms), "d1=d2") == []


def test_what_holds_of_every_individual_does_not_hold_of_literals():
    axioms = SubClass("A1", some("d1", LITERAL)), SubClass(THING, "B2"), Range("d2", "C2")
    assert found(reasoner(*axioms, apart("B2", "C2")), "d1=d2") == []


def test_a_union_with_one_possible_member_is_satisfiable():
    axioms = SubClass("A1", either("B1", "C1")), apart("A2", "B2")
    assert found(reasoner(*axioms), "A1=A2 B1>B2") == []


def test_a_subsumption_cell_works_in_one_direction():
    both = reasoner(apart("A2", "B2"))
    assert found(both, "A1<A2 A1<B2") == [("A1", (0, 1))]
    assert found(both, "A1>A2 A1>B2") == []


def test_cells_of_other_relations_kinds_or_entities_say_nothing():
    assert found(reasoner(apart("A2", "B2")), "A1=A2 A1?B2 r1=A2 r1=B2 X1=A2 X1=B2") == []


def test_subclasses_do_not_repeat_a_conflict_and_one_conflict_does_not_hide_another():
    both = reasoner(SubClass("A1", "B1"), apart("A2", "B2"), apart("C2", "D2"))
    assert found(both, "B1<A2 B1<B2 A1<C2 A1<D2") == [("A1", (2, 3)), ("B1", (0, 1))]


def test_a_property_conflict_is_given_on_request():
    both = reasoner(Domain("r1", "A1"), Domain("r2", "B2"), apart("A2", "B2"))
    assert found(both, "r1<r2 A1=A2") == []
    (conflict,) = both.conflicts(cells("r1<r2 A1=A2"), properties=True)
    assert (conflict.entity, conflict.is_class, conflict.cells) == ("r1", False, (0, 1))
    assert len(conflict.axioms) == 3


def test_a_class_that_was_unsatisfiable_is_not_blamed_but_spreading_it_is():
    both = reasoner(SubClass("A1", NOTHING), SubClass("B1", some("r1", "A1")))
    assert both.unsatisfiable_classes() == ["A1", "B1"]
    assert found(both, "B1<B2") == []
    assert found(both, "B1=B2") == [("B2", (0,))]


def test_a_shared_iri_is_one_entity():
    first = ontology("AB", [SubClass("A", "B")])
    both = Reasoner(first, ontology("ABC", [apart("B", "C")]))
    assert [each.cells for each in both.conflicts([("B", "B", "="), ("A", "C", "<")])] == [(1,)]
    clashing = Reasoner(first, ontology("AB", [apart("A", "B")]))
    assert clashing.conflicts([("A", "A", "="), ("B", "B", "=")]) == []
    assert clashing.unsatisfiable_classes() == ["A"]


def test_a_concept_may_match_two_disjoint_classes():
    concepts = Ontology("", (Entity("A1", Kind.CLASS, (), is_concept=True),), frozenset())
    assert (
        found(Reasoner(concepts, ontology(["A2", "B2"], [apart("A2", "B2")])), "A1=A2 A1=B2") == []
    )


SIZE = 20_000
FIRST, SECOND = ([f"{letter}{i}" for i in range(SIZE)] for letter in "AB")
PAIRED = [(one, other, "=") for one, other in zip(FIRST, SECOND, strict=True)]


def test_a_conflict_is_found_across_a_very_deep_hierarchy():
    first = ontology([*FIRST, "C"], [*map(SubClass, FIRST[1:], FIRST), apart("A0", "C")])
    second = ontology(SECOND, map(SubClass, SECOND[1:], SECOND))
    conflicts = Reasoner(first, second).conflicts([*PAIRED, ("C", SECOND[-1], "=")])
    assert {each.cells[1:] for each in conflicts} == {(SIZE,)}


def test_a_conflict_is_found_at_the_end_of_a_very_long_chain_of_restrictions():
    chain = [SubClass(FIRST[i], some("r", FIRST[i + 1])) for i in range(SIZE - 1)]
    first = ontology([*FIRST, "C", "r"], [*chain, Range("r", "C")])
    both = Reasoner(first, ontology(["B0", "B1"], [apart("B0", "B1")]))
    assert [c.cells for c in both.conflicts([("C", "B0", "="), (FIRST[-1], "B1", "=")])] == [(0, 1)]


def test_one_call_finds_every_conflict_among_thousands_of_disjoint_siblings():
    second = ontology(SECOND, map(SubClass, SECOND[::2], SECOND[1::2]))
    conflicts = Reasoner(ontology(FIRST, [apart(*FIRST)]), second).conflicts(PAIRED)
    assert {each.cells for each in conflicts} == {(i, i + 1) for i in range(0, SIZE, 2)}


def test_the_result_does_not_depend_on_the_hash_seed(tmp_path, examples):
    program = """
import pathlib, sys
from mamba_py.coherence.check import check
from tests.ontology.reasoning.random_pairs import random_pair
from mamba_py.alignment.model import Alignment
for seed in range(15):
    source, target, cells = random_pair(seed, pathlib.Path(sys.argv[1]), 12)
    print(check(source, target, Alignment(tuple(cells))).as_json())
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", program, tmp_path],
            cwd=examples.parent,
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
        for seed in "12"
    )
    assert first == second
    assert b"are disjoint" in first
