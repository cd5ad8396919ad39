"""A MAP state, read as correspondences."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from mamba_py.alignment.content import Correspondence
from mamba_py.arrays import Ints, total
from mamba_py.logic.problem import Problem
from mamba_py.logic.solve import Solution
from mamba_py.logic.support import Support
from mamba_py.matching.symbols.decided import Resolver
from mamba_py.matching.symbols.table import Symbols
from mamba_py.matching.task import Task
from mamba_py.ontology.model import Entity, Kind
from mamba_py.settings import Only


@dataclass(frozen=True, repr=False, eq=False)
class MapState:
    task: Task
    problem: Problem
    solution: Solution

    @property
    def symbols(self) -> Symbols:
        return self.task.symbols

    @property
    def only(self) -> Only | None:
        return self.task.settings.only

    @property
    def objective(self) -> float:
        return self.solution.objective

    @property
    def optimal(self) -> bool:
        """True if proved; False if the time limit ended the search."""
        return self.solution.optimal

    @property
    def gap(self) -> float:
        """The most by which another valid alignment's objective could be higher."""
        return round(self.solution.bound - self.solution.objective, 9)

    @cached_property
    def support(self) -> Support:
        return Support(self.problem, self.solution.state)

    @cached_property
    def mapped(self) -> Ints:
        """The variables of the true `map` atoms."""
        variables = self.problem.candidates["map"].variables
        return variables[self.solution.state[variables]]

    @cached_property
    def correspondences(self) -> dict[int, Correspondence]:
        """The reported correspondences, by variable."""
        cells = self.all_correspondences
        return {variable: cell for variable, cell in cells.items() if self.is_reported(cell)}

    @cached_property
    def all_correspondences(self) -> dict[int, Correspondence]:
        """Those of either kind, by variable.

        Weights in Markov logic are log odds. So a confidence is the logistic function of the
        correspondence's share in the objective: its own weight, and an equal part of the weight
        of each atom that it rests on together with others. What a curator accepted is certain.
        """
        positions, atoms, fractions = self.support.shares(self.mapped)
        shares = total(positions, fractions * self.support.weights[atoms], len(self.mapped))
        confidences = ((1 + np.tanh(shares.round(9) / 2)) / 2).round(4)
        stated = self.task.workspace[Resolver].stated(self.task.settings.decisions).values()
        accepted = {cell[:2] for cell in stated if cell.relation == "="}
        found = {}
        for variable, confidence in zip(self.mapped.tolist(), confidences.tolist(), strict=True):
            source, target = self._entities(variable)
            iris = source.iri, target.iri
            found[variable] = Correspondence(*iris, "=", 1.0 if iris in accepted else confidence)
        return found

    def with_solution(self, solution: Solution) -> Self:
        return replace(self, solution=solution)

    def is_reported(self, cell: Correspondence) -> bool:
        if not self.task.scope.covers(cell.entity1, cell.entity2):
            return False
        if self.only is None:
            return True
        side = self.symbols.source
        entity = side.entity(side.entity_constants[cell.entity1])
        return entity is not None and self._is_of_reported_kind(entity)

    def reported_entities(self, at: int) -> list[int]:
        """The positions of those that the options choose, in the source (0) or the target (1)."""
        chosen, side = self.task.scope[at], (self.symbols.source, self.symbols.target)[at]
        return [
            position
            for position, entity in enumerate(side.ontology.entities)
            if (chosen is None or entity.iri in chosen) and self._is_of_reported_kind(entity)
        ]

    def _is_of_reported_kind(self, entity: Entity) -> bool:
        return self.only is None or (self.only is Only.CLASSES) == (entity.kind is Kind.CLASS)

    def _entities(self, variable: int) -> tuple[Entity, Entity]:
        first, second = self.problem.atom(variable).arguments
        source, target = self.symbols.source.entity(first), self.symbols.target.entity(second)
        if source is None or target is None:
            program = self.problem.program
            cause = f"{self.problem.spell(variable)} does not go from a source to a target entity"
            raise program.error(program.predicates["map"].place, cause)
        return source, target
