"""Print what the bounds on cost change: each track's F1 with them, and with all ten times as high.

python scripts/measure_bounds.py TRACKS... [--bound NAME]
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from unittest.mock import patch

from markdown_tables import header, row
from material import PARTIAL_TRACKS, tracks_in

from mamba_py import align, bounds
from mamba_py.evaluation.evaluate import with_ontologies
from mamba_py.evaluation.references import read_cells
from mamba_py.evaluation.scores import judge, micro_average
from mamba_py.evaluation.tracks import read_track
from mamba_py.matching.given_alignment import fitted
from mamba_py.settings import ReadOptions

FACTOR = 10
BOUNDS = {name: value for name, value in vars(bounds).items() if name.isupper()}


def compared(track: Path, names: Sequence[str]) -> str:
    raised = {name: FACTOR * BOUNDS[name] for name in names}
    scores, differing = [], 0
    for case, source, target in with_ontologies(read_track(track), ReadOptions()):
        cells = read_cells(case.reference, case.source, case.target)
        reference = fitted(cells, source, target, str(case.reference))
        usual = align(source, target).alignment
        with patch.multiple(bounds, **raised):
            freer = align(source, target).alignment
        differing += len({cell[:2] for cell in usual} ^ {cell[:2] for cell in freer})
        scores.append(
            [
                judge(x, reference, partial=track.name in PARTIAL_TRACKS).score
                for x in (usual, freer)
            ]
        )
    before, after = (micro_average(column).f1 for column in zip(*scores, strict=True))
    return row(track.name, before, after, differing)


def table(folders: Sequence[Path], names: Sequence[str]) -> Iterator[str]:
    yield header("track", "F1", f"F1 with bounds {FACTOR} times as high", "cells that differ")
    for folder in folders:
        yield from (compared(track, names) for track in tracks_in(folder))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tracks", type=Path, nargs="+", help="folders with a folder for each track")
    parser.add_argument("--bound", action="append", choices=BOUNDS, help="raise only this one")
    arguments = parser.parse_args()
    for line in table(arguments.tracks, arguments.bound or list(BOUNDS)):
        print(line, flush=True)
