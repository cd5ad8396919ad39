"""Print the figures of the default model as Markdown tables.

    python scripts/measure_default.py MATERIAL

They are its accuracy, its precision by confidence, the reference cells that are no candidates, and
the ablation. material.py describes MATERIAL.
"""

import argparse
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from pathlib import Path
from statistics import fmean

import greedy
from fit_default import fixed_rules, regress, section
from material import Unit, ground

from mamba_py.evaluation.fitting import judged_cells
from mamba_py.evaluation.scores import Score, judge, micro_average
from mamba_py.logic.program import Program
from mamba_py.matching.rules import load_rules

BANDS = (0, 0.6, 0.7, 0.8, 0.9, 1.01)
FORBIDDING = -1000.0

_program = load_rules("default")
_units: list[Unit]


def row(*cells: object) -> str:
    return f"| {' | '.join(f'{x:.3f}' if isinstance(x, float) else str(x) for x in cells)} |"


def header(*names: str) -> str:
    return f"{row(*names)}\n{'|---' * len(names)}|"


def fitted_without_each_family() -> dict[str, Program]:
    fitted = [(unit, judged_cells(unit.cases, _program)) for unit in _units if unit.is_fitted]
    programs = {}
    for family in {unit.family for unit in _units}:
        units, cells = zip(*(each for each in fitted if each[0].family != family), strict=True)
        programs[family] = regress(_program, units, cells, fixed_rules(_program))
    return programs


def accuracy(left_out: dict[str, Program]) -> Iterator[str]:
    yield header("", "P", "R", "F1", "true", "false", "F1, left out", "true", "false")
    for unit in _units:
        seen, unseen = unit.score(_program), unit.score(left_out[unit.family])
        counts = [(score.correct, score.found - score.correct) for score in (seen, unseen)]
        name = ", ".join(dict.fromkeys((unit.folder, unit.track, unit.name)))
        yield row(name, seen.precision, seen.recall, seen.f1, *counts[0], unseen.f1, *counts[1])


def calibration(left_out: dict[str, Program]) -> Iterator[str]:
    folders: dict[str, list[tuple[float, bool]]] = {}
    for unit in _measured(_units):
        for case in unit.cases:
            result = case.solve(left_out[unit.family])
            judged = case.judge(result)
            folders.setdefault(unit.folder, []).extend(
                (cell.confidence, cell[:2] in judged.expected)
                for cell in result.alignment
                if cell[:2] in judged.found
            )
    yield header("confidence", *folders)
    for low, high in pairwise(BANDS):
        bands = [[right for c, right in cells if low <= c < high] for cells in folders.values()]
        shares = (f"{fmean(band):.3f} of {len(band):,}" if band else "none" for band in bands)
        yield row(f"{low} to {min(high, 1)}", *shares)


def no_candidates() -> Iterator[str]:
    yield header("track", "reference cells", "with both entities present", "of those, no candidate")
    for unit in (unit for unit in _units if unit.folder == "tracks"):
        expected = present = lost = 0
        for case in unit.cases:
            symbols = case.task.symbols
            sources, targets = symbols.source.entity_constants, symbols.target.entity_constants
            cells = judge(case.reference, case.reference).expected
            known = {(sources[e], targets[f]) for e, f in cells if e in sources and f in targets}
            columns = (column.tolist() for column in case.problem.candidates["map"].table.columns)
            expected, present = expected + len(cells), present + len(known)
            lost += len(known.difference(zip(*columns, strict=True)))
        yield row(unit.name, expected, present, lost)


def _with_weight(names: Collection[str], value: float) -> Program:
    assert set(names) <= {rule.name for rule in _program.rules}, names
    return _program.reweighted(
        value if rule.name in names else part.value
        for rule in _program.rules
        for part in rule.weight
    )


def _measured(units: Sequence[Unit]) -> list[Unit]:
    return [x for x in units if x.folder in ("tracks", "domains") or not x.is_fitted]


def ablation(material: Path) -> Iterator[str]:
    units = _measured(_units)
    folders = dict.fromkeys(unit.folder for unit in units)

    def means(name: str, scores: Sequence[Score]) -> str:
        scored = list(zip(units, scores, strict=True))
        return row(name, *(fmean(s.f1 for u, s in scored if u.folder == x) for x in folders))

    related = [rule.name for rule in _program.rules if rule.best_of]
    dropped = ("word_dropped", "implied_by_hierarchy", "implied_by_domain_or_range")
    variants = {
        "all rules": _program,
        "no related words": _with_weight(related, FORBIDDING),
        "no dropped words": _with_weight(dropped, FORBIDDING),
        "no synonyms": _with_weight(["by_synonym"], FORBIDDING),
        "no further partner": _with_weight(["further_partner"], FORBIDDING),
    } | {
        f"no rules on {title.lower()}": _with_weight(section(_program, title), 0)
        for title in ("Main names", "Rivals", "Structure", "Properties")
    }
    yield header("model", *folders)
    for name, program in variants.items():
        yield means(name, [unit.score(program) for unit in units])

    incoherent = [
        unit._replace(
            cases=[
                replace(c, problem=replace(c.problem, conflicts=lambda _: [])) for c in unit.cases
            ]
        )
        for unit in units
    ]
    yield means("no coherence", [unit.score(_program) for unit in incoherent])

    (price,) = (rule.weight[0].value for rule in _program.rules if rule.name == "further_partner")
    alone = _measured(ground(material, greedy.one_at_a_time(_program)))
    scores = [micro_average(greedy.choose(case, price) for case in unit.cases) for unit in alone]
    yield means("greedy choice", scores)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("material", type=Path)
    folder = parser.parse_args().material
    _units = ground(folder, _program)
    unseen = fitted_without_each_family()
    for table in (accuracy(unseen), calibration(unseen), no_candidates(), ablation(folder)):
        for line in chain(table, [""]):
            print(line, flush=True)
