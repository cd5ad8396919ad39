"""A MAP state, read as an alignment."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from os import PathLike

import numpy as np

from mamba_py.alignment.model import Alignment, Correspondence
from mamba_py.arrays import Ints, total
from mamba_py.logic.problem import Problem
from mamba_py.logic.solve import Solution
from mamba_py.logic.support import Support
from mamba_py.matching.appraisal import Appraisal, appraise
from mamba_py.matching.coherence import AlignmentInput, read_aligned
from mamba_py.matching.curated import curated
from mamba_py.matching.decided import stated
from mamba_py.matching.decisions import Decision
from mamba_py.matching.description import described
from mamba_py.matching.explanation import Explanation, explanation_of
from mamba_py.matching.inference import infer
from mamba_py.matching.pair import Pair
from mamba_py.matching.placement import Placement
from mamba_py.matching.why import Why, why
from mamba_py.memory import collector_paused
from mamba_py.ontology.model import Entity, Kind
from mamba_py.settings import Only, ReadOptions


@dataclass(frozen=True, repr=False, eq=False)
class Result:
    """An alignment together with the problem that it solves, which can be questioned."""

    pair: Pair
    problem: Problem
    solution: Solution

    def __repr__(self) -> str:
        proof = "optimal" if self.optimal else f"gap {self.gap:g}"
        size = len(self.alignment)
        return f"<Result: {size} correspondences, objective {self.objective:g}, {proof}>"

    def _repr_html_(self) -> str:
        return self.alignment._repr_html_()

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
        cells = list(self.correspondences.values())
        decided = dict(stated(self.pair))
        # Only equivalences are atoms. Any other relation is there because a curator said so.
        cells += {c for c in decided.values() if c.relation != "=" and self._is_reported(c)}
        found = described(Alignment(tuple(sorted(cells)), source.iri, target.iri), source, target)
        decisions = self.pair.settings.decisions
        if not decisions and not decisions.mapping_set:
            return found
        return curated(found, decisions, Placement(source, target), decided)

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
        return {variable: cell for variable, cell in cells.items() if self._is_reported(cell)}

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
        accepted = {cell[:2] for _, cell in stated(self.pair) if cell.relation == "="}
        found = {}
        for variable, confidence in zip(self.mapped.tolist(), confidences.tolist(), strict=True):
            source, target = self._entities(variable)
            iris = source.iri, target.iri
            found[variable] = Correspondence(*iris, "=", 1.0 if iris in accepted else confidence)
        return found

    def explain(self) -> Explanation:
        """The true hidden atoms, and which decisions about words carry which correspondences."""
        return explanation_of(self)

    def why(self, source: str, target: str) -> Why:
        """Why two entities are mapped or not. Each is an IRI, a local name or a label."""
        with collector_paused():
            return why(self, source, target)

    def appraise(self, alignment: AlignmentInput) -> Appraisal:
        """The objective of any alignment under the same rules, or the hard rules that it breaks."""
        ontologies = self.pair.source.ontology, self.pair.target.ontology
        return appraise(self, read_aligned(*ontologies, alignment, ReadOptions()).oriented)

    def resolve(self, decisions: Iterable[Decision]) -> "Result":
        """The result under these decisions in place of the present ones, without reading again."""
        pair = self.pair.under(self.pair.settings.decisions.replaced_by(decisions))
        with collector_paused():
            return Result(pair, *infer(pair, self.problem.program))

    def with_solution(self, solution: Solution) -> "Result":
        return Result(self.pair, self.problem, solution)

    def write_lp(self, path: str | PathLike[str]) -> None:
        """Save the integer program in the LP format, with the lazy rows that it came to need."""
        from mamba_py.alignment.formats import check_no_decisions
        from mamba_py.logic.lp_file import write_lp

        check_no_decisions(path)
        write_lp(self.problem.including(self.solution.conflicts), path)

    def _is_reported(self, cell: Correspondence) -> bool:
        if self.only is None:
            return True
        side = self.pair.source
        entity = side.entity(side.entity_constants[cell.entity1])
        return (self.only is Only.CLASSES) == bool(entity and entity.kind is Kind.CLASS)

    def _entities(self, variable: int) -> tuple[Entity, Entity]:
        first, second = self.problem.atom(variable).arguments
        source, target = self.pair.source.entity(first), self.pair.target.entity(second)
        if source is None or target is None:
            program = self.problem.program
            cause = f"{self.problem.spell(variable)} does not go from a source to a target entity"
            raise program.error(program.predicates["map"].place, cause)
        return source, target
