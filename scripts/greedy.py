"""What a greedy choice makes of the default model's evidence and weights."""

import re

import numpy as np

from mamba_py.alignment.model import Alignment
from mamba_py.evaluation.fitting import Example
from mamba_py.evaluation.scores import Score, judge
from mamba_py.logic.parser import parse_program
from mamba_py.logic.program import Program

_ADMITS_ALL = 20.0
"""A bonus under which every candidate that is worth anything gets its cheapest words."""
_WEIGHTED_RULE = re.compile(r"(?m)^\w+: [-\d].*(?:\n .*)*")


def one_at_a_time(program: Program) -> Program:
    """The rules for a candidate alone: of other correspondences, they see only the anchors."""

    def alone(rule: re.Match[str]) -> str:
        start, own, rest = rule[0].partition("map(")
        return "" if "at most one" in start else start + own + rest.replace("map(", "anchor(")

    return parse_program(_WEIGHTED_RULE.sub(alone, program.text))


def choose(case: Example, further_partner: float) -> Score:
    """Take the best candidates first. Each pays in full for its words, and for a further partner.

    The case is grounded with `one_at_a_time`.
    """
    result = case.solve(case.problem.program, _ADMITS_ALL)
    positions, atoms, _ = result.support.shares(result.mapped)
    scores = np.bincount(positions, result.support.weights[atoms], len(result.mapped))
    taken: set[tuple[int, str]] = set()
    cells = []
    for at in np.argsort(-scores, kind="stable").tolist():
        cell = result.correspondences[int(result.mapped[at])]
        ends = {(1, cell.entity1), (2, cell.entity2)}
        if scores[at] + further_partner * len(ends & taken) > 0:
            taken |= ends
            cells.append(cell)
    return judge(Alignment(tuple(cells)), case.reference, partial=case.partial).score
