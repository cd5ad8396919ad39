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
from markdown_tables import header, row
from material import Unit, ground

from mamba_py.evaluation.fitting import judged_cells
from mamba_py.evaluation.scores import Score, judge, micro_average
from mamba_py.logic.program import Program
from mamba_py.matching.rules import load_rules

BANDS = (0, 0.6, 0.7, 0.8, 0.9, 1.01)
FORBIDDING = -1000.0


def fitted_without_each_family(program: Program, units: Sequence[Unit]) -> dict[str, Program]:
    fitted = [(unit, judged_cells(unit.cases, program)) for unit in units if unit.is_fitted]
    programs = {}
    for family in {unit.family for unit in units}:
        others, cells = zip(*(each for each in fitted if each[0].family != family), strict=True)
        programs[family] = regress(program, others, cells, fixed_rules(program))
    return programs


def accuracy(
    program: Program, units: Sequence[Unit], left_out: dict[str, Program]
) -> Iterator[str]:
    yield header("", "P", "R", "F1", "true", "false", "F1, left out", "true", "false")
    for unit in units:
        seen, unseen = unit.score(program), unit.score(left_out[unit.family])
        counts = [(score.correct, score.found - score.correct) for score in (seen, unseen)]
        name = ", ".join(dict.fromkeys((unit.folder, unit.track, unit.name)))
        yield row(name, seen.precision, seen.recall, seen.f1, *counts[0], unseen.f1, *counts[1])


def calibration(units: Sequence[Unit], left_out: dict[str, Program]) -> Iterator[str]:
    folders: dict[str, list[tuple[float, bool]]] = {}
    for unit in _measured(units):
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


def no_candidates(units: Sequence[Unit]) -> Iterator[str]:
    yield header("track", "reference cells", "with both entities present", "of those, no candidate")
    for unit in (unit for unit in units if unit.folder == "tracks"):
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


def _with_weight(program: Program, names: Collection[str], value: float) -> Program:
    assert set(names) <= {rule.name for rule in program.rules}, names
    return program.reweighted(
        value if rule.name in names else part.value
        for rule in program.rules
        for part in rule.weight
    )


def _measured(units: Sequence[Unit]) -> list[Unit]:
    return [x for x in units if x.folder in ("tracks", "domains") or not x.is_fitted]


def ablation(program: Program, units: Sequence[Unit], material: Path) -> Iterator[str]:
    folders = dict.fromkeys(unit.folder for unit in units)

    def means(name: str, scores: Sequence[Score]) -> str:
        scored = list(zip(units, scores, strict=True))
        return row(name, *(fmean(s.f1 for u, s in scored if u.folder == x) for x in folders))

    related = [rule.name for rule in program.rules if rule.best_of]
    variants = {
        "all rules": program,
        "no related words": _with_weight(program, related, FORBIDDING),
        "no dropped words": _with_weight(program, section(program, "Dropped words"), FORBIDDING),
        "no synonyms": _with_weight(program, ["by_synonym"], FORBIDDING),
        "no further partner": _with_weight(program, ["further_partner"], FORBIDDING),
    } | {
        f"no rules on {title.lower()}": _with_weight(program, section(program, title), 0)
        for title in ("Main names", "Rivals", "Structure", "Properties")
    }
    yield header("model", *folders)
    for name, variant in variants.items():
        yield means(name, [unit.score(variant) for unit in units])

    incoherent = [
        unit._replace(
            cases=[
                replace(c, problem=replace(c.problem, conflicts=lambda _: [])) for c in unit.cases
            ]
        )
        for unit in units
    ]
    yield means("no coherence", [unit.score(program) for unit in incoherent])

    (price,) = (rule.weight[0].value for rule in program.rules if rule.name == "further_partner")
    alone = _measured(ground(material, greedy.one_at_a_time(program)))
    scores = [micro_average(greedy.choose(case, price) for case in unit.cases) for unit in alone]
    yield means("greedy choice", scores)


def main(material: Path) -> None:
    program = load_rules("default")
    units = ground(material, program)
    left_out = fitted_without_each_family(program, units)
    for table in (
        accuracy(program, units, left_out),
        calibration(units, left_out),
        no_candidates(units),
        ablation(program, _measured(units), material),
    ):
        for line in chain(table, [""]):
            print(line, flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("material", type=Path)
    main(parser.parse_args().material)
