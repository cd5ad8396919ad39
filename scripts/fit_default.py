"""Fit the weights of rules/default.mln to all tracks at once, or measure how well that transfers.

    python scripts/fit_default.py TRACKS             rewrite the weights in rules/default.mln
    python scripts/fit_default.py TRACKS --held-out  F1 of each track when the fit does not see it

Every fit starts from the weights' signs alone, so nothing that an earlier fit saw carries over.
"""

import argparse
import multiprocessing
from pathlib import Path

from mamba_py.evaluation.fitting import Fitting
from mamba_py.evaluation.learn import ground_tracks
from mamba_py.logic.program import Program
from mamba_py.matching.options import Settings
from mamba_py.matching.rules import load_rules

FIXED = ("same_iri", "ignored_modifier", "word_not_ignored")
PARTIAL = ("commonkg",)
"""Tracks whose references are known to be incomplete."""

_program = load_rules("default")
_fitting: Fitting


def ground_all(folder: Path, program: Program, settings: Settings) -> Fitting:
    tracks = sorted(path for path in folder.iterdir() if path.is_dir())
    partial = [track for track in tracks if track.name in PARTIAL]
    grounded = ground_tracks(tracks, program, settings, partial).tracks
    return Fitting({Path(name).name: cases for name, cases in grounded.items()})


def _fit(left_out: str | None) -> Program:
    seen = Fitting({name: cases for name, cases in _fitting.tracks.items() if name != left_out})
    return seen.fit(seen.neutral(_program, FIXED), FIXED).program


def _held_out(name: str) -> str:
    track = Fitting({name: _fitting.tracks[name]})
    fitted, unseen = (track.measure(program).scores[name] for program in (_program, _fit(name)))
    return (
        f"| {name} | {fitted.precision:.3f} | {fitted.recall:.3f} | {fitted.f1:.3f} "
        f"| {unseen.f1:.3f} |"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tracks", type=Path, help="a folder with a folder for each track")
    parser.add_argument("--held-out", action="store_true")
    arguments = parser.parse_args()
    _fitting = ground_all(arguments.tracks, _program, Settings.from_options({}))
    if arguments.held_out:
        print("| track | P | R | F1 | F1, left out of the fitting |\n|---|---|---|---|---|")
        # Forked workers share the grounded problems.
        with multiprocessing.get_context("fork").Pool() as pool:
            for row in pool.imap(_held_out, _fitting.tracks):
                print(row, flush=True)
    else:
        Path(_program.file).write_text(_fit(None).text, encoding="utf-8")
