"""Why two entities are mapped, or are not, found by solving again with the opposite forced."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mamba_py.alignment.content import Correspondence
from mamba_py.errors import InfeasibleError
from mamba_py.explanation import details
from mamba_py.explanation.exclusion import why_no_candidate
from mamba_py.explanation.lookup import find_entity
from mamba_py.explanation.obstacles import Obstacle, Obstacles
from mamba_py.explanation.reasons import Reasons
from mamba_py.logic.solve import solve
from mamba_py.matching.phrasing import Phrasing
from mamba_py.matching.state import MapState
from mamba_py.printable import listed

_CLAUSES = 3
_ROOM = 150
"""The characters of reasons after which a summary takes no further one."""
_CHANGES = 5


@dataclass(frozen=True)
class Why:
    """All but `details` is in plain words, and the strongest reasons come first.

    `objective_change` is the optimum with the opposite forced, less the present one. It is None if
    the pair has no evidence, or if the opposite breaks a hard rule. `added` and `removed` are the
    other correspondences that would change. `cause` is `mapped`, `no evidence`, `hard rule`,
    `conflict`, `rival` or `price`.
    """

    source: str
    target: str
    mapped: bool
    cause: str
    summary: str
    speaks_for: tuple[str, ...]
    speaks_against: tuple[str, ...]
    details: tuple[str, ...]
    """The weights and the names of rules and parameters."""
    consequences: tuple[str, ...] = ()
    """`added` and `removed` as sentences."""
    objective_change: float | None = None
    added: tuple[Correspondence, ...] = ()
    removed: tuple[Correspondence, ...] = ()
    exact: bool = True
    """False if a time limit ended either search."""

    @property
    def reasons(self) -> tuple[str, ...]:
        """The whole plain part, as lines that can each stand alone."""
        sides = (f"{title}: {line}" for title, lines in self._sides.items() for line in lines)
        return (self.summary, *sides, *self.consequences)

    @property
    def _sides(self) -> dict[str, tuple[str, ...]]:
        return {"For": self.speaks_for, "Against": self.speaks_against}

    def __str__(self) -> str:
        return self.text()

    def text(self, *, details: bool = False) -> str:
        def section(title: str, lines: Sequence[str]) -> str:
            return "\n".join((f"{title}:", *(f"- {line}" for line in lines))) if lines else ""

        sides = (section(*each) for each in self._sides.items())
        weights = section("Weights and rules", self.details if details else ())
        return "\n\n".join(
            filter(None, (self.summary, *sides, "\n".join(self.consequences), weights))
        )

    def as_json(self) -> dict[str, Any]:
        lists = {
            name: list(value) for name, value in vars(self).items() if isinstance(value, tuple)
        }
        changes = {name: [cell._asdict() for cell in lists[name]] for name in ("added", "removed")}
        return {**vars(self), **lists, "reasons": list(self.reasons), **changes}


def why(result: MapState, source: str, target: str) -> Why:
    entities = (
        find_entity(result.symbols.source, source),
        find_entity(result.symbols.target, target),
    )
    return _Question(result, entities).answer()


class _Question:
    def __init__(self, result: MapState, entities: tuple[int, int]) -> None:
        self.result, self.entities = result, entities
        self.phrasing = Phrasing(result.task, result.problem, entities)
        self.variable = result.problem.variable("map", entities)
        self.mapped = self.variable is not None and bool(result.solution.state[self.variable])

    def answer(self) -> Why:
        result, variable, mapped = self.result, self.variable, self.mapped
        if variable is None:
            answer = self.why(
                "no evidence", *why_no_candidate(result.task, self.entities, self.phrasing)
            )
            return replace(answer, speaks_against=(*answer.speaks_against, *self.partners()))

        pros, cons = Reasons(result, self.phrasing).of_pair(variable) if mapped else ([], [])
        lines = list(details.weights(result, variable)) if mapped else []
        forced = result.problem.including(result.solution.conflicts).forcing(
            [2 * variable + mapped]
        )
        settings = result.task.settings
        try:
            opposite = result.with_solution(solve(forced, settings.solver, settings.time_limit))
        except InfeasibleError as error:
            lines.append(details.broken(mapped, error.rules))
            if mapped:
                return self.why("mapped", pros, cons, lines)
            found = Obstacles(result, self.phrasing, variable).hard_rules(forced, error.rules)
            return self.why("hard rule", [], [], lines, found)

        cause, found = "mapped", []
        if not mapped:
            obstacles = Obstacles(result, self.phrasing, variable)
            conflicts, rivals = obstacles.conflicts(), obstacles.rivals(opposite)
            cause, found = (
                "conflict" if conflicts else "rival" if rivals else "price",
                conflicts + rivals,
            )
            pros, cons = Reasons(opposite, self.phrasing).of_pair(variable)
            lines = list(details.weights(opposite, variable))
        added, removed = self.only_in(opposite, result), self.only_in(result, opposite)
        change = min(round(opposite.objective - result.objective, 9), 0) + 0.0
        exact = result.optimal and opposite.optimal
        lines.append(details.change_of_objective(mapped, change, exact=exact))
        return replace(
            self.why(cause, pros, cons, lines, found),
            consequences=tuple(self.consequences(added, removed, exact=exact)),
            objective_change=change,
            added=added,
            removed=removed,
            exact=exact,
        )

    def why(
        self,
        cause: str,
        pros: Sequence[str],
        cons: Sequence[str],
        lines: Sequence[str],
        obstacles: Sequence[Obstacle] = (),
    ) -> Why:
        against = dict.fromkeys((*map(str, obstacles), *cons))
        return Why(
            self.result.symbols.iri(self.entities[0]),
            self.result.symbols.iri(self.entities[1]),
            self.mapped,
            cause,
            self.summary(cause, pros, cons, obstacles),
            tuple(map(self.phrasing.sentence, pros)),
            tuple(map(self.phrasing.sentence, against)),
            (*(each.detail for each in obstacles if each.detail), *lines),
        )

    def summary(
        self, cause: str, pros: Sequence[str], cons: Sequence[str], obstacles: Sequence[Obstacle]
    ) -> str:
        clauses = [each.clause for each in obstacles]
        if self.mapped:
            clauses = [*pros] or ["the rules favour the pair"]
        elif cause in ("rival", "price"):
            clauses = list(dict.fromkeys((*clauses, *cons))) or ["too little speaks for the pair"]
        else:
            clauses = clauses[:1] or [*cons[:2]] or ["the rules forbid the pair"]
        verdict = "mapped" if self.mapped else "not mapped"
        first = f"{self.phrasing.all(self.entities)} are {verdict}, because {_leading(clauses)}."
        # A gist starts with a name, which keeps its small letter.
        return "\n".join((first, *(f"{each.gist}." for each in obstacles[:1] if each.gist)))

    def partners(self) -> list[str]:
        """The correspondences that either entity has."""
        maps = self.result.problem.candidates["map"]
        has_one = np.isin(np.array(maps.table.columns), self.entities).any(axis=0)
        found = maps.variables[has_one & self.result.solution.state[maps.variables]].tolist()
        return [self.phrasing.sentence(self.phrasing.claim(each)) for each in found[:_CLAUSES]]

    def only_in(self, has: MapState, lacks: MapState) -> tuple[Correspondence, ...]:
        cells = has.all_correspondences.items()
        return tuple(c for v, c in cells if v != self.variable and not lacks.solution.state[v])

    def consequences(
        self, added: Sequence[Correspondence], removed: Sequence[Correspondence], *, exact: bool
    ) -> Iterator[str]:
        act = "Rejecting" if self.mapped else "Accepting"
        for verb, cells in (("remove", removed), ("add", added)):
            if pairs := [self.phrasing.names.pair(*cell[:2]) for cell in cells]:
                yield f"{act} the pair would {verb} {listed(pairs, most=_CHANGES)}."
        if not exact:
            yield "The time limit ended the search, so a better alignment may exist."


def _leading(clauses: Sequence[str]) -> str:
    """The first few as one clause."""
    taken = list(clauses[:1])
    for clause in clauses[1:_CLAUSES]:
        if sum(map(len, taken)) + len(clause) > _ROOM:
            break
        taken.append(clause)
    *others, last = taken
    comma = "; " if any("," in clause for clause in taken) else ", "
    return f"{comma.join(others)}{comma}and {last}" if others else last
