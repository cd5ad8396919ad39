"""Fit the weights of rules/default.mln, and rewrite them there.

    python scripts/fit_default.py MATERIAL

material.py describes MATERIAL. A fit starts from the weights' signs alone. The old weights only
decide which doubtful correspondences the first round gets to see.
"""

import argparse
from collections.abc import Collection, Sequence
from pathlib import Path

from material import Unit, ground

from mamba_py.evaluation.fitting import is_kept, judged_cells, weights_of
from mamba_py.evaluation.regression import JudgedCells, Regression
from mamba_py.evaluation.scores import judge
from mamba_py.logic.program import Program
from mamba_py.matching.rules import load_rules

ROUNDS = 3
IMPORTANCE = (
    {"domains": 100, "tracks": 250, "splits": 1100, "label pairs": 900}
    | dict.fromkeys(("anatomy", "conference", "largebio", "phenotype"), 1500)
    | {"tables": 90, "table-splits": 25, "schemas": 80, "university": 25, "purchase-order": 25}
)
"""Of a unit, by its track or else its folder. The references of the splits and the label pairs are
exact, and the four named tracks are those on which matchers are compared. Schemas count for little,
which holds their few weights near to neutral.
"""
ON_SCHEMAS = ("Schemas", "Values")
"""The sections that fit_schemas.py fits."""
ON_OUTSIDE = ("Background", "Suggestions")
"""The sections that fit_outside.py fits."""
FEW_CELLS = 30
"""A reference of this size has half its importance."""


def section(program: Program, title: str) -> list[str]:
    """The rules under a `// ---- title ----` line."""
    lines = program.text.splitlines()
    starts = [at for at, line in enumerate(lines, 1) if line.startswith("// ----")]
    start = lines.index(f"// ---- {title} ----") + 1
    end = next((at for at in starts if at > start), len(lines) + 1)
    return [rule.name for rule in program.rules if start < rule.place.line < end]


def marked_fixed(program: Program) -> list[str]:
    """Those with a comment `// fixed` at the end of their first line."""
    lines = program.text.splitlines()
    return [r.name for r in program.rules if lines[r.place.line - 1].endswith("// fixed")]


def fixed_rules(program: Program) -> list[str]:
    """Those that are marked, and those that are fitted afterwards."""
    titles = "Embeddings", "Languages", *ON_SCHEMAS, *ON_OUTSIDE
    later = (section(program, title) for title in titles)
    return [*marked_fixed(program), *(name for names in later for name in names)]


def kept_when_fitting(program: Program, *titles: str) -> set[str]:
    """The rules outside these sections, and those that are marked."""
    own = {name for title in titles for name in section(program, title)}
    return {rule.name for rule in program.rules}.difference(own).union(marked_fixed(program))


def regress(
    program: Program, units: Sequence[Unit], cells: Sequence[JudgedCells], keep: Collection[str]
) -> Program:
    importance, tracks = [], []
    for unit, (factors, is_right, expected) in zip(units, cells, strict=True):
        # Only in a split is every false cell surely an error, so there it counts thrice.
        again = ~is_right & (unit.folder == "splits")
        false_cells = JudgedCells(factors[again], is_right[again], 0)
        tracks.append(JudgedCells(factors, is_right, expected).plus(false_cells, false_cells))
        size = sum(len(judge(case.reference, case.reference).expected) for case in unit.cases)
        full = IMPORTANCE.get(unit.track, IMPORTANCE[unit.folder])
        importance.append(full * size / (size + FEW_CELLS))
    return fitted_from_signs(program, tracks, importance, keep)


def fitted_from_signs(
    program: Program,
    tracks: Sequence[JudgedCells],
    importance: Sequence[float],
    keep: Collection[str],
) -> Program:
    regression = Regression(tracks, importance, is_kept(program, keep))
    likeliest = regression.maximise_likelihood(regression.neutral(weights_of(program)))
    return program.reweighted(regression.maximise_f1(likeliest))


def fit(program: Program, units: Sequence[Unit], keep: Collection[str]) -> Program:
    earlier: list[JudgedCells] = []
    for _ in range(ROUNDS):
        latest = [judged_cells(unit.cases, program) for unit in units]
        program = regress(program, units, [*map(JudgedCells.plus, earlier or latest, latest)], keep)
        earlier = latest
    return program


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("material", type=Path)
    given = parser.parse_args()
    rules = load_rules("default")
    rules = fit(
        rules, [x for x in ground(given.material, rules) if x.is_fitted], fixed_rules(rules)
    )
    Path(rules.file).write_text(rules.text, encoding="utf-8")
