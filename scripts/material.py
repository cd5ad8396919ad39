"""The cases that the default weights are fitted to and measured on.

MATERIAL is a folder with these folders of tracks. docs/figures.md says what they hold.

    tracks/     OAEI tracks
    domains/    cases from other fields, with INDEX.tsv, which says which references are partial
    splits/     the tracks `fit` and `check`, of ontologies split in two
    languages/  tracks whose two sides share no language, for fit_embeddings.py
"""

import csv
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from label_cases import write_track

from mamba_py.errors import MambaWarning
from mamba_py.evaluation.fitting import Example
from mamba_py.evaluation.learn import ground_tracks
from mamba_py.evaluation.scores import Score, micro_average
from mamba_py.evaluation.tracks import read_track
from mamba_py.logic.program import Program
from mamba_py.options import Options, check_options

PARTIAL_TRACKS = {"commonkg"}
"""OAEI tracks whose references are known to be incomplete."""
_LABEL_PAIRS = Path(__file__).with_name("label_pairs")


class Unit(NamedTuple):
    """Cases that are scored as one: an OAEI track, a table of label pairs, or any other case."""

    folder: str
    track: str
    name: str
    cases: Sequence[Example]

    @property
    def is_fitted(self) -> bool:
        return self.track != "check"

    @property
    def family(self) -> str:
        """What is left out of a fit together."""
        return self.track if self.folder in ("tracks", "domains") else self.folder

    def score(self, program: Program) -> Score:
        return micro_average(case.judge(case.solve(program)).score for case in self.cases)


def ground(material: Path, program: Program) -> list[Unit]:
    with tempfile.TemporaryDirectory() as scratch:
        pairs = Path(scratch, "label pairs")
        for table in sorted(_LABEL_PAIRS.iterdir()):
            write_track(table, pairs / table.stem)
        folders = (material / "tracks", material / "domains", material / "splits", pairs)
        tracks = [track for folder in folders for track in tracks_in(folder)]
        return ground_units(material, tracks, program, {})


def tracks_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.is_dir())


def ground_units(
    material: Path, tracks: Sequence[Path], program: Program, options: Options
) -> list[Unit]:
    with (material / "domains" / "INDEX.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        partial = PARTIAL_TRACKS | {
            r["track"] for r in rows if r["reference"].startswith("partial")
        }
    # The material is known, and what is said of its files would hide the figures.
    warnings.simplefilter("ignore", MambaWarning)
    settings, units = check_options(options), []
    for track in tracks:
        folder = track.parent.name
        (cases,) = ground_tracks([track], program, settings, track.name in partial).tracks.values()
        if folder in ("domains", "splits", "languages"):
            named = zip(read_track(track), cases, strict=True)
            units += [Unit(folder, track.name, x.name, [case]) for x, case in named]
        else:
            units.append(Unit(folder, track.name, track.name, cases))
    return units
