"""The objective of any alignment under the rules, or the hard rules that it breaks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from mamba_py.alignment.model import Alignment
from mamba_py.errors import InfeasibleError
from mamba_py.logic.clash import clashing_rules, minimal_clash
from mamba_py.logic.solve import solve
from mamba_py.matching.description import Names
from mamba_py.matching.phrasing import names_in
from mamba_py.matching.state import MapState

_State = TypeVar("_State", bound=MapState)


@dataclass(frozen=True)
class Appraisal(Generic[_State]):
    """`result` is the best state with exactly the alignment's `=` cells, if there is a valid one.

    If not, there are `broken_rules`, or cells that the rules have no evidence for.
    """

    result: _State | None
    optimum: float
    broken_rules: tuple[str, ...] = ()
    unsupported: tuple[tuple[str, str], ...] = ()
    offending: tuple[tuple[str, str], ...] = ()
    """As few of its cells as break the rules, given that it lacks the `missing` ones."""
    missing: tuple[tuple[str, str], ...] = ()
    names: Names = field(kw_only=True, repr=False, compare=False)

    def __str__(self) -> str:
        if self.result:
            own, best = f"{self.result.objective:.10g}", f"{self.optimum:.10g}"
            return f"This alignment has the objective {own}; the best found has {best}."
        lines = ["This alignment is invalid."]
        if self.broken_rules:
            parts = (("has", self.offending), ("lacks", self.missing))
            cause = " and ".join(
                f"{verb} {', '.join(self.names.pair(*cell) for cell in cells)}"
                for verb, cells in parts
                if cells
            )
            lines.append(f"It {cause}, which breaks the hard rules {', '.join(self.broken_rules)}.")
        return "\n".join(
            lines + [f"No evidence supports {self.names.pair(*cell)}." for cell in self.unsupported]
        )

    def as_json(self) -> dict[str, Any]:
        return {
            "valid": self.result is not None,
            "objective": self.result and self.result.objective,
            "optimum": self.optimum,
            "broken_rules": list(self.broken_rules),
            **{
                name: list(map(list, getattr(self, name)))
                for name in ("offending", "missing", "unsupported")
            },
        }


def appraise(best: _State, alignment: Alignment) -> Appraisal[_State]:
    symbols, problem = best.symbols, best.problem
    table, offset = problem.candidates["map"]
    columns = (map(symbols.iri, column.tolist()) for column in table.columns)
    candidates = list(zip(*columns, strict=True))
    wanted = {cell[:2] for cell in alignment if cell.relation == "="}
    unsupported = tuple(sorted(wanted.difference(candidates)))
    literals = [2 * at + (cell not in wanted) for at, cell in enumerate(candidates, offset)]
    limits = best.task.settings.solver, best.task.settings.time_limit
    names = best.task.workspace[names_in]
    try:
        solution = solve(problem.forcing(literals), *limits)
    except InfeasibleError:

        def clashes(forced: Sequence[int]) -> tuple[str, ...]:
            return clashing_rules(problem.forcing(forced), *limits)

        few = minimal_clash(clashes, sorted(literals, key=lambda literal: literal & 1))
        has, lacks = (
            tuple(candidates[x // 2 - offset] for x in few if x & 1 == sign) for sign in (0, 1)
        )
        return Appraisal(None, best.objective, clashes(few), unsupported, has, lacks, names=names)
    return Appraisal(
        None if unsupported else best.with_solution(solution),
        best.objective,
        (),
        unsupported,
        names=names,
    )
