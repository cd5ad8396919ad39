"""Print the ablation, precision by confidence, and what the shortlist loses, as Markdown tables.

python scripts/measure_default.py TRACKS
"""

import argparse
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
from fit_default import ground_all, section

from mamba_py.alignment.model import Alignment
from mamba_py.evaluation.fitting import Example, Fitting
from mamba_py.evaluation.scores import Score, judge, micro_average
from mamba_py.logic.program import Program
from mamba_py.matching.rules import load_rules

BANDS = (0, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99, 1.01)
FORBIDDING = -1000.0


def with_weight(program: Program, names: Collection[str], value: float) -> Program:
    return program.reweighted(
        value if rule.name in names else part.value
        for rule in program.rules
        for part in rule.weight
    )


def without_reasoning(fitting: Fitting) -> Fitting:
    return Fitting(
        {
            name: [replace(c, problem=replace(c.problem, conflicts=lambda _: [])) for c in cases]
            for name, cases in fitting.tracks.items()
        }
    )


def greedy(case: Example, program: Program) -> Score:
    """Score each candidate alone by the same rules, then take the best first, one to one.

    A candidate pays in full for its own cheapest words. Rules about two correspondences see all
    the likely others as true.
    """
    lenient = with_weight(program, ("further_partner", "further_meaning"), 0)
    tempted = case.solve(lenient, bonus=3)
    support = tempted.support
    positions, atoms, _ = support.shares(tempted.mapped)
    scores = np.bincount(positions, support.weights[atoms], len(tempted.mapped))
    taken: set[tuple[int, str]] = set()
    cells = []
    for at in np.argsort(-scores, kind="stable")[: int((scores > 0).sum())]:
        cell = tempted.correspondences[int(tempted.mapped[at])]
        if taken.isdisjoint(ends := {(1, cell.entity1), (2, cell.entity2)}):
            taken |= ends
            cells.append(cell)
    return judge(Alignment(tuple(cells)), case.reference, partial=case.partial).score


def ablation(fitting: Fitting, program: Program) -> Iterator[str]:
    def row(name: str, scores: Iterable[Score]) -> str:
        f1 = [score.f1 for score in scores]
        return f"| {name} | {' | '.join(f'{x:.3f}' for x in (*f1, np.mean(f1)))} |"

    yield f"| model | {' | '.join(fitting.tracks)} | mean |"
    yield "|---" * (len(fitting.tracks) + 2) + "|"
    related = [rule.name for rule in program.rules if rule.best_of]
    dropped = ("word_dropped", "implied_by_hierarchy", "implied_by_domain_or_range")
    synonyms = ("exact_synonym", "related_synonym", "loose_synonym")
    links = ("refers_to_partner", "shared_cross_reference", "shared_instances")
    for name, names, value in (
        ("all rules", (), 0.0),
        ("no related words", related, FORBIDDING),
        ("no dropped words", dropped, FORBIDDING),
        ("no synonyms", synonyms, FORBIDDING),
        ("no compounds or acronyms", ("compound", "acronym"), FORBIDDING),
        ("no further partner", ("further_partner",), FORBIDDING),
        ("no cross-references or instances", links, 0.0),
        ("no rules on rivals", section(program, "Rivals"), 0.0),
        ("no rules on structure", section(program, "Structure"), 0.0),
        ("no rules on properties", section(program, "Properties"), 0.0),
    ):
        yield row(name, fitting.measure(with_weight(program, names, value)).scores.values())
    yield row("no coherence", without_reasoning(fitting).measure(program).scores.values())
    scores = (micro_average(greedy(c, program) for c in cases) for cases in fitting.tracks.values())
    yield row("greedy choice from the same evidence", scores)


def calibration(fitting: Fitting, program: Program) -> Iterator[str]:
    cells = []
    for case in (case for cases in fitting.tracks.values() for case in cases):
        result = case.solve(program)
        judged = case.judge(result)
        cells += [
            (cell.confidence, cell[:2] in judged.expected)
            for cell in result.alignment
            if cell[:2] in judged.found
        ]
    yield "| confidence | cells | precision |\n|---|---|---|"
    for low, high in pairwise(BANDS):
        right = [is_right for confidence, is_right in cells if low <= confidence < high]
        yield f"| {low} to {min(high, 1)} | {len(right)} | {sum(right) / max(len(right), 1):.2f} |"


def shortlist_losses(fitting: Fitting) -> Iterator[str]:
    yield "| track | reference cells | with both entities present | of those, no candidate |"
    yield "|---|---|---|---|"
    for name, cases in fitting.tracks.items():
        expected = present = lost = 0
        for case in cases:
            sources, targets = (
                case.task.symbols.source.entity_constants,
                case.task.symbols.target.entity_constants,
            )
            cells = judge(case.reference, case.reference).expected
            known = {(sources[e], targets[f]) for e, f in cells if e in sources and f in targets}
            columns = (column.tolist() for column in case.problem.candidates["map"].table.columns)
            expected, present = expected + len(cells), present + len(known)
            lost += len(known.difference(zip(*columns, strict=True)))
        yield f"| {name} | {expected} | {present} | {lost} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tracks", type=Path, help="a folder with a folder for each track")
    rules = load_rules("default")
    grounded = ground_all(parser.parse_args().tracks, rules)
    for table in (
        calibration(grounded, rules),
        shortlist_losses(grounded),
        ablation(grounded, rules),
    ):
        for line in (*table, ""):
            print(line, flush=True)
