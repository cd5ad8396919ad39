"""A MAP state, read as an alignment."""

from dataclasses import dataclass
from functools import cached_property
from os import PathLike

import numpy as np

from mamba_py.alignment.model import Alignment, Correspondence
from mamba_py.arrays import Ints, total
from mamba_py.logic.problem import Problem
from mamba_py.logic.solve import Solution
from mamba_py.logic.support import Support
from mamba_py.matching.description import described
from mamba_py.matching.pair import Pair
from mamba_py.ontology.model import Entity, Kind
from mamba_py.settings import Only


@dataclass(frozen=True)
class Result:
    pair: Pair
    problem: Problem
    solution: Solution

    @property
    def only(self) -> Only | None:
        return self.pair.settings.only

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
    def alignment(self) -> Alignment:
        source, target = self.pair.source.ontology, self.pair.target.ontology
        cells = tuple(sorted(self.correspondences.values()))
        return described(Alignment(cells, source.iri, target.iri), source, target)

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
        """The reported correspondences, by variable.

        Weights in Markov logic are log odds. So a confidence is the logistic function of the
        correspondence's share in the objective: its own weight, and an equal part of the weight
        of each atom that it rests on together with others.
        """
        positions, atoms, fractions = self.support.shares(self.mapped)
        shares = total(positions, fractions * self.support.weights[atoms], len(self.mapped))
        confidences = ((1 + np.tanh(shares.round(9) / 2)) / 2).round(4)
        found = {}
        for variable, confidence in zip(self.mapped.tolist(), confidences.tolist(), strict=True):
            source, target = self._entities(variable)
            if self.only is None or (self.only is Only.CLASSES) == (source.kind is Kind.CLASS):
                found[variable] = Correspondence(source.iri, target.iri, "=", confidence)
        return found

    def write_lp(self, path: str | PathLike[str]) -> None:
        """Save the integer program in the LP format, with the lazy rows that it came to need."""
        from mamba_py.logic.lp_file import write_lp

        write_lp(self.problem.including(self.solution.conflicts), path)

    def _entities(self, variable: int) -> tuple[Entity, Entity]:
        first, second = self.problem.atom(variable).arguments
        source, target = self.pair.source.entity(first), self.pair.target.entity(second)
        if source is None or target is None:
            program = self.problem.program
            cause = f"{self.problem.spell(variable)} does not go from a source to a target entity"
            raise program.error(program.predicates["map"].place, cause)
        return source, target
