"""Fit one section of rules/default.mln that uses a language model, rewrite it, and print figures.

    python scripts/fit_embeddings.py MATERIAL Languages|Embeddings [--measure] [--model NAME]

material.py describes MATERIAL. The other weights stay as they are, so run fit_default.py first.
With --measure nothing is rewritten. --model measures another model than those of --embeddings.
"""

import argparse
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

from fit_default import FEW_CELLS, ROUNDS, fitted_from_signs, kept_when_fitting
from language_cases import write_track
from markdown_tables import header, row
from material import Unit, ground_units, tracks_in

from mamba_py.evaluation.fitting import judged_cells
from mamba_py.evaluation.regression import JudgedCells
from mamba_py.evaluation.scores import Score, micro_average
from mamba_py.logic.program import Program
from mamba_py.matching.rules import load_rules
from mamba_py.ontology.languages import main_languages
from mamba_py.options import Options

IMPORTANCE = {"languages": 30, "splits": 60, "domains": 100, "tracks": 300, "tables": 90}
"""Of a unit, by its folder."""


class SectionFit:
    """The weights of one section, fitted from their signs alone to the units or to some of them."""

    def __init__(self, program: Program, title: str, units: Sequence[Unit], rounds: int) -> None:
        self._kept = kept_when_fitting(program, title)
        self.program, self.units = program, units
        self._cells = [judged_cells(unit.cases, program) for unit in units]
        for _ in range(rounds):
            self.program = self.without([])
            self._cells = [judged_cells(unit.cases, self.program) for unit in units]

    def without(self, left_out: Sequence[Unit]) -> Program:
        cells: list[JudgedCells] = []
        importance = []
        for unit, own in zip(self.units, self._cells, strict=True):
            if not any(unit is other for other in left_out):
                cells.append(own)
                full = IMPORTANCE[unit.folder]
                importance.append(full * own.expected / (own.expected + FEW_CELLS))
        return fitted_from_signs(self.program, cells, importance, self._kept)


def ground(material: Path, title: str, program: Program, model: str | None) -> list[Unit]:
    """Across languages, each case is there with a model and without."""
    options: Options = {"solver": "highs", "embeddings": model or True}
    if title == "Embeddings":
        tracks = [material / "tracks" / "conference", *tracks_in(material / "domains")]
        tracks += tracks_in(material / "tables")
        return ground_units(material, tracks, program, options)
    with tempfile.TemporaryDirectory() as scratch:
        splits = Path(scratch, "splits", "thesauri")
        write_track(material / "tracks" / "dh", splits)
        tracks = [*tracks_in(material / "languages"), splits]
        return [
            *ground_units(material, tracks, program, options),
            *ground_units(material, tracks, program, {"solver": "highs"}),
        ]


def across_languages(fit: SectionFit) -> Iterator[str]:
    """Micro averages. A language is left out with every case that has it on either side."""
    yield header("track", "`--embeddings`", "language", "P", "R", "F1", "F1, left out")
    spoken = sorted({language for unit in fit.units for language in _languages(unit)})
    without = {x: fit.without([u for u in fit.units if x in _languages(u)]) for x in spoken}
    for track, has_model in dict.fromkeys((unit.track, _has_model(unit)) for unit in fit.units):
        units = [x for x in fit.units if (x.track, _has_model(x)) == (track, has_model)]
        seen = [unit.score(fit.program) for unit in units]
        groups: dict[str, tuple[list[Score], list[Score]]] = {"all": (seen, [])}
        for language in spoken:
            own = [at for at, unit in enumerate(units) if language in _languages(unit)]
            unseen = [units[at].score(without[language]) for at in own]
            groups["all"][1].extend(unseen)
            if own and has_model:
                groups[language] = [seen[at] for at in own], unseen
        for language, (seen, unseen) in groups.items():
            score = micro_average(seen)
            scores = score.precision, score.recall, score.f1, micro_average(unseen).f1
            yield row(track, "yes" if has_model else "no", language, *scores)


def within_a_language(fit: SectionFit) -> Iterator[str]:
    """A case is left out with its whole track."""
    yield header("case", "F1", "left out")
    domains = []
    for track in dict.fromkeys(unit.track for unit in fit.units):
        units = [unit for unit in fit.units if unit.track == track]
        programs = fit.program, fit.without(units)
        for unit in units:
            scores = [unit.score(program).f1 for program in programs]
            domains += [scores] if unit.folder == "domains" else []
            yield row(unit.name, *scores)
    yield row("mean of the domains", *map(fmean, zip(*domains, strict=True)))


def _languages(unit: Unit) -> set[str]:
    return {x for side in unit.cases[0].task.symbols.sides for x in main_languages(side.ontology)}


def _has_model(unit: Unit) -> bool:
    return bool(unit.cases[0].task.settings.embeddings)


FIGURES = {"Languages": across_languages, "Embeddings": within_a_language}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("material", type=Path)
    parser.add_argument("section", choices=FIGURES)
    parser.add_argument("--measure", action="store_true")
    parser.add_argument("--model")
    given = parser.parse_args()
    rules = load_rules("default")
    material = ground(given.material, given.section, rules, given.model)
    rounds = 0 if given.measure or given.model else ROUNDS
    fitted = SectionFit(rules, given.section, material, rounds)
    if rounds:
        Path(rules.file).write_text(fitted.program.text, encoding="utf-8")
    for line in FIGURES[given.section](fitted):
        print(line, flush=True)
