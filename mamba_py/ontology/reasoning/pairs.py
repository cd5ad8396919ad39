"""Conflicts of two cells, in bulk. A sweep finds one for each class, however many there are."""

from collections.abc import Iterator, Set
from itertools import islice

from mamba_py.deadline import check_deadline
from mamba_py.ontology.reasoning.cells import ActiveCells, cells_in, edges
from mamba_py.ontology.reasoning.facts import Facts
from mamba_py.ontology.reasoning.projection import TOP, Projection
from mamba_py.ontology.reasoning.relevance import PremiseGraph
from mamba_py.ontology.reasoning.saturation import Saturation

_MAX_STEPS = 300_000
_MAX_SUBCLASSES = 10
"""How many are tested below each end of two cells that form a cycle."""


def conflicting_pairs(
    rules: Projection, graph: PremiseGraph, relevant: bytearray, cells: set[int], atoms: Set[int]
) -> Iterator[tuple[frozenset[int], int]]:
    """Sets of at most two cells, each with one of the `atoms` that it empties.

    Each cell on one of these atoms is tried with each cell on what the atom then implies.
    """
    links = ActiveCells(rules, cells).implied
    saturation, steps = Saturation(rules, {}, relevant), 0
    leads_to: set[tuple[int, int]] = set()
    starts = ((atom, *link) for atom in sorted(atoms & links.keys()) for link in links[atom])
    for atom, conclusion, reason in starts:
        check_deadline()
        if steps > _MAX_STEPS:
            return
        cell, facts = rules.cell_of(reason), Facts()
        if any(saturation.extend(facts, each) is not None for each in (TOP, atom, conclusion)):
            yield frozenset([cell]), atom
            continue
        mark = facts.mark()
        reached = [
            (x, rules.cell_of(reason)) for each in facts.proofs for x, reason in links.get(each, ())
        ]
        steps += len(facts.proofs) + len(reached)
        for further, other in reached:
            if other == cell or (cell, other) in leads_to:
                continue
            leads_to.add((cell, other))
            if saturation.extend(facts, further) is not None:
                yield frozenset([cell, other]), atom
            elif (other, cell) in leads_to:
                steps += _MAX_SUBCLASSES
                yield from _conflict_below_cycle(rules, graph, relevant, (cell, other), atoms)
            facts.restore(mark)


def _conflict_below_cycle(
    rules: Projection,
    graph: PremiseGraph,
    relevant: bytearray,
    cells: tuple[int, int],
    atoms: Set[int],
) -> Iterator[tuple[frozenset[int], int]]:
    """Cells that lead to each other make a class equal to its subclass, which empties a sibling."""
    saturation = Saturation(rules, ActiveCells(rules, cells).implied, relevant)
    ends = [atom for cell in cells for atom, _ in edges(rules, cell)]
    subclasses = (x for end in ends for x in islice(graph.premises(end), _MAX_SUBCLASSES))
    for atom in subclasses:
        if atom in atoms and (proof := saturation.clash(atom)) is not None:
            yield cells_in(rules, proof), atom
            return
