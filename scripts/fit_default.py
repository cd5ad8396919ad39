"""Fit the weights of rules/default.mln to all tracks at once, or measure how well that transfers.

    python scripts/fit_default.py TRACKS                        rewrite its weights
    python scripts/fit_default.py TRACKS --held-out [TRACK...]  F1 when a fit does not see a track

With --embeddings, the rules on embeddings are fitted too, after the others and with those fixed.
Every fit starts from the weights' signs alone, so nothing that an earlier fit saw carries over.
"""

import argparse
import multiprocessing
from pathlib import Path

from mamba_py.evaluation.fitting import Fitting
from mamba_py.evaluation.learn import ground_tracks
from mamba_py.logic.program import Program
from mamba_py.matching.rules import load_rules
from mamba_py.options import check_options

FIXED = (
    "same_iri",
    "other_capitals",
    "inflected_acronym",
    "homonym",
    "second_partner_elsewhere",
    "head_and_modifier_exchanged",
    "abbreviations_alone",
    "named_like_a_relative",
    "place_rejected",
    "given_as_certain",
    "suggestion",
    "asserted_equivalence",
    "ignored_modifier",
    "word_not_ignored",
    "opposite_meaning",
    "opposite_direction",
)
PARTIAL = ("commonkg",)
"""Tracks whose references are known to be incomplete."""

_program = load_rules("default")
_plain: Fitting
_embedded: Fitting | None


def ground_all(folder: Path, program: Program, *, embeddings: bool = False) -> Fitting:
    tracks = sorted(path for path in folder.iterdir() if path.is_dir())
    partial = [track for track in tracks if track.name in PARTIAL]
    settings = check_options({"embeddings": embeddings})
    grounded = ground_tracks(tracks, program, settings, partial).tracks
    return Fitting({Path(name).name: cases for name, cases in grounded.items()})


def section(program: Program, title: str) -> list[str]:
    """The rules under a `// ---- title ----` line."""
    lines = program.text.splitlines()
    starts = [at for at, line in enumerate(lines, 1) if line.startswith("// ----")]
    start = lines.index(f"// ---- {title} ----") + 1
    end = next((at for at in starts if at > start), len(lines) + 1)
    return [rule.name for rule in program.rules if start < rule.place.line < end]


def _fit(left_out: str | None) -> Program:
    program, on_embeddings = _program, section(_program, "Embeddings")
    others = [rule.name for rule in program.rules if rule.name not in on_embeddings]
    for fitting, keep in ((_plain, [*FIXED, *on_embeddings]), (_embedded, others)):
        if fitting:
            seen = Fitting({name: c for name, c in fitting.tracks.items() if name != left_out})
            program = seen.fit(seen.neutral(program, keep), keep).program
    return program


def _held_out(name: str) -> str:
    track = Fitting({name: (_embedded or _plain).tracks[name]})
    fitted, unseen = (track.measure(program).scores[name] for program in (_program, _fit(name)))
    figures = fitted.precision, fitted.recall, fitted.f1, unseen.f1
    return f"| {name} | {' | '.join(f'{figure:.3f}' for figure in figures)} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tracks", type=Path, help="a folder with a folder for each track")
    parser.add_argument("--held-out", nargs="*", metavar="TRACK", help="all if none is named")
    parser.add_argument("--embeddings", action="store_true")
    given = parser.parse_args()
    _plain = ground_all(given.tracks, _program)
    _embedded = ground_all(given.tracks, _program, embeddings=True) if given.embeddings else None
    if given.held_out is None:
        Path(_program.file).write_text(_fit(None).text, encoding="utf-8")
    else:
        print("| track | P | R | F1 | F1, left out of the fitting |\n|---|---|---|---|---|")
        # Forked workers share the grounded problems.
        with multiprocessing.get_context("fork").Pool() as pool:
            for row in pool.imap(_held_out, given.held_out or _plain.tracks):
                print(row, flush=True)
