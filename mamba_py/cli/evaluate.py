"""The `evaluate` command."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mamba_py.cli.options import JsonOption, PartialOption, solving
from mamba_py.cli.terminal import new_table, show_json, show_table
from mamba_py.printable import optimality, plain

if TYPE_CHECKING:
    from mamba_py.evaluation.evaluate import CaseEvaluation, Evaluation
    from mamba_py.evaluation.scores import Average, Score
    from mamba_py.options import Options

_NUMBER_COLUMNS = ("P", "R", "F1", "correct", "found", "expected", "seconds")


@solving
def evaluate_command(
    track: Annotated[
        str,
        typer.Argument(
            metavar="TRACK",
            help="A folder of test cases, or conference or anatomy to download that OAEI track.",
        ),
    ],
    alignments: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="Score the files in DIR named CASE.rdf, CASE.tsv, ... instead of aligning.",
        ),
    ] = None,
    partial: PartialOption = False,
    as_json: JsonOption = False,
    *,
    options: "Options",
) -> None:
    """Give precision, recall and F1 on a track, per case and overall."""
    from mamba_py.evaluation.evaluate import evaluate

    evaluation = evaluate(track, alignments=alignments, partial=partial, **options)
    if as_json:
        show_json(_evaluation_json(evaluation))
    else:
        _print_table(evaluation)


def _evaluation_json(evaluation: "Evaluation") -> dict[str, object]:
    macro_by_kind = evaluation.macro_by_kind
    return {
        "micro": _score_json(evaluation.micro),
        "macro": evaluation.macro._asdict(),
        **{
            kind: {"micro": _score_json(micro), "macro": macro_by_kind[kind]._asdict()}
            for kind, micro in evaluation.micro_by_kind.items()
        },
        "seconds": evaluation.seconds,
        "cases": [_case_json(case) for case in evaluation.cases],
    }


def _case_json(case: "CaseEvaluation") -> dict[str, object]:
    return {
        "name": case.name,
        **_score_json(case.score),
        **{kind: _score_json(score) for kind, score in case.by_kind.items()},
        "seconds": case.seconds,
        "optimal": case.optimal,
        # JSON has no infinity, which is the gap of a search that stopped before it had a bound.
        "gap": case.gap if case.gap is not None and math.isfinite(case.gap) else None,
    }


def _score_json(score: "Score") -> dict[str, float]:
    return {"precision": score.precision, "recall": score.recall, "f1": score.f1, **vars(score)}


def _print_table(evaluation: "Evaluation") -> None:
    table = new_table("case", padding=(0, 1, 0, 0))
    for heading in _NUMBER_COLUMNS:
        table.add_column(heading, justify="right")
    solved = evaluation.cases[0].optimal is not None
    if solved:
        table.add_column("solution")
    for case in evaluation.cases:
        proof = [optimality(bool(case.optimal), case.gap or 0, digits=3)] if solved else []
        table.add_row(plain(case.name), *_cells(case.score), f"{case.seconds:.2f}", *proof)
    table.add_section()
    table.add_row("micro", *_cells(evaluation.micro), f"{evaluation.seconds:.2f}", style="bold")
    table.add_row("macro", *_measures(evaluation.macro))
    for kind, score in evaluation.micro_by_kind.items():
        if score.found or score.expected:
            table.add_row(f"{kind}, micro", *_cells(score))
    show_table(table)


def _cells(score: "Score") -> list[str]:
    return [*_measures(score), str(score.correct), str(score.found), str(score.expected)]


def _measures(score: "Score | Average") -> list[str]:
    return [f"{measure:.3f}" for measure in (score.precision, score.recall, score.f1)]
