"""Fit the weights of rules/default.mln on schemas and values, rewrite them, and print figures.

    python scripts/fit_schemas.py MATERIAL [--measure]

MATERIAL has the folders `tables` and `schemas`, each of tracks. More cases are dealt out from the
tables. The other weights stay as they are, so run fit_default.py first. With --measure nothing is
rewritten.
"""

import argparse
import random
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

import split_tables
from fit_default import ON_SCHEMAS, fit, kept_when_fitting, regress
from markdown_tables import header, row
from material import Unit

from mamba_py.errors import MambaWarning
from mamba_py.evaluation.fitting import judged_cells
from mamba_py.evaluation.learn import ground_cases
from mamba_py.evaluation.scores import Score
from mamba_py.evaluation.tracks import read_track
from mamba_py.logic.program import Program
from mamba_py.matching.rules import load_rules
from mamba_py.options import check_options

CASES = {"webform": 60, "thalia": 17, "university": 4, "purchase-order": 5}
"""How many of each set of schemas are drawn."""


def ground(material: Path, program: Program) -> list[Unit]:
    warnings.simplefilter("ignore", MambaWarning)
    settings, units = check_options({"solver": "highs"}), []
    with tempfile.TemporaryDirectory() as scratch:
        splits = Path(scratch, "table-splits")
        split_tables.main(material / "tables", splits, seed=1)
        tracks = [x for folder in (material / "tables", splits) for x in sorted(folder.iterdir())]
        for track in (*filter(Path.is_dir, tracks), *(material / "schemas" / x for x in CASES)):
            cases = read_track(track)
            if track.name in CASES:
                cases = tuple(random.Random(1).sample(cases, CASES[track.name]))
            examples = ground_cases(cases, program, settings)
            units.append(Unit(track.parent.name, track.name, track.name, examples))
    return units


def figures(program: Program, units: Sequence[Unit]) -> Iterator[str]:
    """Means over the cases. A track is left out together with what is dealt out from it."""
    yield header("", "P", "R", "F1", "F1, left out", "cells between unrelated tables")
    cells = [judged_cells(unit.cases, program) for unit in units]
    kept = kept_when_fitting(program, *ON_SCHEMAS)
    for unit in units:
        others = [at for at, other in enumerate(units) if other.track != unit.track]
        without = regress(program, [units[at] for at in others], [cells[at] for at in others], kept)
        seen, unseen = (_scores(unit, weights) for weights in (program, without))
        related = [score for score in seen if score.expected]
        yield row(
            f"{unit.folder}, {unit.track}",
            *(fmean(getattr(x, name) for x in related) for name in ("precision", "recall", "f1")),
            fmean(score.f1 for score in unseen if score.expected),
            sum(score.found for score in seen if not score.expected),
        )


def _scores(unit: Unit, program: Program) -> list[Score]:
    return [case.judge(case.solve(program)).score for case in unit.cases]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("material", type=Path)
    parser.add_argument("--measure", action="store_true")
    given = parser.parse_args()
    rules = load_rules("default")
    material = ground(given.material, rules)
    if not given.measure:
        rules = fit(rules, material, kept_when_fitting(rules, *ON_SCHEMAS))
        Path(rules.file).write_text(rules.text, encoding="utf-8")
    for line in figures(rules, material):
        print(line, flush=True)
