"""Fit the weights of rules/default.mln on backgrounds and suggestions, and print figures.

    python scripts/fit_outside.py MATERIAL Background|Suggestions [--measure]

MATERIAL has the folders `tracks` and `domains`, `background` with Uberon and MeSH, and `peers` with
a folder for each track and system. The other weights stay as they are, so run fit_default.py first.
With --measure nothing is rewritten.
"""

import argparse
import random
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, Unpack

from fit_default import ON_OUTSIDE, fitted_from_signs, kept_when_fitting
from markdown_tables import header, row

from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.model import Alignment
from mamba_py.errors import MambaWarning
from mamba_py.evaluation.fitting import Example, Fitting, judged_cells
from mamba_py.evaluation.learn import ground_cases
from mamba_py.evaluation.regression import JudgedCells
from mamba_py.evaluation.scores import Score
from mamba_py.evaluation.tracks import read_track
from mamba_py.logic.program import Program
from mamba_py.matching.outside import read_background
from mamba_py.matching.rules import load_rules
from mamba_py.ontology.model import Kind
from mamba_py.options import Options, check_options
from mamba_py.settings import ReadOptions

ROUNDS = 2
IMPORTANCE = 1000
BACKGROUNDS = (
    # The track, its case, the backgrounds, and whether the weights are fitted to it.
    ("tracks/anatomy", "mouse-human", ["uberon"], True),
    ("tracks/anatomy", "mouse-human", ["mesh"], True),
    ("tracks/phenotype", "hp-doid", ["mesh"], True),
    ("tracks/anatomy", "mouse-human", ["uberon", "mesh"], False),
    ("tracks/largebio", "fma-nci", ["uberon"], False),
    ("tracks/largebio", "fma-nci", ["mesh"], False),
    ("domains/cross-species", "zfa-xao", ["uberon"], False),
    ("domains/obo-bridges", "cl-fbbt", ["uberon"], False),
    ("domains/disease", "doid-ordo", ["mesh"], False),
    ("tracks/conference", "", ["uberon", "mesh"], False),
)
PARTIAL = {"zfa-xao"}
SYSTEMS = (
    # Those whose alignments are suggested together, and whether the weights are fitted to that.
    (["AML", "LogMap"], True),
    (["AML"], True),
    (["LogMap"], True),
    (["KEPLER"], True),
    (["Lily"], False),
    (["LogMapLt"], False),
    (["XMap", "SANOM", "FCAMapX"], False),
    (["all"], False),
    (["random"], False),
)


class Trial(NamedTuple):
    """Grounded cases with outside knowledge, and the same cases without."""

    track: str
    knowledge: str
    is_fitted: bool
    cases: Sequence[Example]
    plain: Sequence[Example]


def ground(track: Path, name: str, program: Program, **options: Unpack[Options]) -> list[Example]:
    """One case of the track, or with no name all."""
    cases = [case for case in read_track(track) if name in ("", case.name)]
    settings = check_options(Options(solver="highs") | options, many_pairs=True)
    return ground_cases(cases, program, settings, name in PARTIAL)


def with_backgrounds(material: Path, program: Program) -> Iterator[Trial]:
    read = cache(lambda x: read_background(next(material.glob(f"background/{x}*")), ReadOptions()))
    plain = cache(lambda track, name: ground(material / track, name, program))
    for track, name, backgrounds, is_fitted in BACKGROUNDS:
        cases = ground(material / track, name, program, background=list(map(read, backgrounds)))
        title = name or Path(track).name
        yield Trial(title, ", ".join(backgrounds), is_fitted, cases, plain(track, name))


def with_suggestions(material: Path, program: Program) -> Iterator[Trial]:
    for name in ("conference", "anatomy"):
        track = material / "tracks" / name
        plain = ground(track, "", program)
        with tempfile.TemporaryDirectory() as scratch:
            for case, example in zip(read_track(track), plain, strict=True):
                _random_cells(example).write(Path(scratch, f"{case.name}.rdf"))
            peers = material / "peers" / name
            named = {"random": [Path(scratch)], "all": sorted(peers.iterdir())}
            for systems, is_fitted in SYSTEMS:
                folders = [folder for x in systems for folder in named.get(x, [peers / x])]
                cases = ground(track, "", program, suggestions=folders)
                yield Trial(name, ", ".join(systems), is_fitted, cases, plain)


def _random_cells(example: Example) -> Alignment:
    """As many as the reference has, between classes, and each with a confidence of 1."""
    draw, ontologies = random.Random(1), example.task.ontologies
    sources, targets = (
        draw.choices([e.iri for e in x.entities if e.kind is Kind.CLASS], k=len(example.reference))
        for x in (ontologies.source, ontologies.target)
    )
    return Alignment(tuple(map(Correspondence, sources, targets)))


def fit(program: Program, trials: Sequence[Trial], title: str) -> Program:
    """The weights of one section, starting from their signs alone."""
    kept = kept_when_fitting(program, title)
    earlier: list[JudgedCells] = []
    for _ in range(ROUNDS):
        latest = [judged_cells(trial.cases, program) for trial in trials]
        tracks = [*map(JudgedCells.plus, earlier or latest, latest)]
        program = fitted_from_signs(program, tracks, [IMPORTANCE] * len(trials), kept)
        earlier = latest
    return program


def figures(program: Program, trials: Sequence[Trial], title: str) -> Iterator[str]:
    """A track is left out of the fit with all its trials."""
    yield header("", "with", "F1 without", "P", "R", "F1", "F1, left out")
    fitted = [trial for trial in trials if trial.is_fitted]
    left_out = {
        track: fit(program, [trial for trial in fitted if trial.track != track], title)
        for track in {trial.track for trial in fitted}
    }
    without: dict[str, float] = {}
    for track, knowledge, _, cases, plain in trials:
        if track not in without:
            without[track] = _score(plain, program).f1
        seen = _score(cases, program)
        unseen = _score(cases, left_out[track]) if track in left_out else seen
        yield row(track, knowledge, without[track], seen.precision, seen.recall, seen.f1, unseen.f1)


def _score(cases: Sequence[Example], program: Program) -> Score:
    return Fitting({"": cases}).measure(program).scores[""]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("material", type=Path)
    parser.add_argument("section", choices=ON_OUTSIDE)
    parser.add_argument("--measure", action="store_true")
    given = parser.parse_args()
    warnings.simplefilter("ignore", MambaWarning)
    rules = load_rules("default")
    grounder = with_backgrounds if given.section == "Background" else with_suggestions
    material = list(grounder(given.material, rules))
    if not given.measure:
        rules = fit(rules, [trial for trial in material if trial.is_fitted], given.section)
        Path(rules.file).write_text(rules.text, encoding="utf-8")
    for line in figures(rules, material, given.section):
        print(line, flush=True)
