"""Running a track: align each case, or read its given alignment, and score it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from time import perf_counter
from typing import Unpack

from mamba_py.aligner import align
from mamba_py.alignment.model import Alignment
from mamba_py.curation.selection import scope_of
from mamba_py.evaluation.case_suggestions import files_by_case, suggestions_by_case
from mamba_py.evaluation.download import locate_track
from mamba_py.evaluation.references import read_cells
from mamba_py.evaluation.scores import Average, Score, judge, macro_average, micro_average
from mamba_py.evaluation.tracks import Case, read_track
from mamba_py.matching.given_alignment import fitted
from mamba_py.matching.rules import load_rules
from mamba_py.ontology.model import Ontology
from mamba_py.ontology.reader import read_ontology
from mamba_py.options import Options, check_options
from mamba_py.settings import Only, ReadOptions


@dataclass(frozen=True)
class CaseEvaluation:
    """The scores of one case. `optimal` and `gap` are None for an alignment that was given.

    `seconds` covers aligning, and reading the ontologies that no earlier case has read.
    """

    name: str
    score: Score
    by_kind: Mapping[Only, Score]
    seconds: float
    optimal: bool | None
    gap: float | None


@dataclass(frozen=True)
class Evaluation:
    """The scores of a track. `seconds` covers the whole run except for a download."""

    cases: tuple[CaseEvaluation, ...]
    seconds: float

    @property
    def micro(self) -> Score:
        return micro_average(case.score for case in self.cases)

    @property
    def macro(self) -> Average:
        return macro_average(case.score for case in self.cases)

    @property
    def micro_by_kind(self) -> Mapping[Only, Score]:
        return {kind: micro_average(case.by_kind[kind] for case in self.cases) for kind in Only}

    @property
    def macro_by_kind(self) -> Mapping[Only, Average]:
        return {kind: macro_average(case.by_kind[kind] for case in self.cases) for kind in Only}


def evaluate(
    track: str | PathLike[str],
    *,
    alignments: str | PathLike[str] | None = None,
    partial: bool = False,
    **options: Unpack[Options],
) -> Evaluation:
    """Align every case of a track, and score the results against its references.

    `track` is a folder, or `conference` or `anatomy` to download. `time_limit` holds for each
    case. With `alignments`, the files named `<case>` in that folder are scored and nothing is
    aligned; they and the references may have any format and either direction. `only`, prefixes and
    branches restrict the references too.
    `partial` is for an incomplete reference: it judges only cells that share
    an entity with it. A folder among the `suggestions` has a file named `<case>` for each case.
    """
    settings = check_options(options, many_pairs=True)
    kind = settings.only
    folder = locate_track(track)
    began = perf_counter()
    # The small files come first, so that a bad one stops the run before any long work.
    cases = read_track(folder)
    references = {case: read_cells(case.reference, case.source, case.target) for case in cases}
    given = {} if alignments is None else _read_given(Path(alignments), cases)
    program = load_rules(options.get("rules", "default")) if alignments is None else None
    suggestions = suggestions_by_case(settings, [case.name for case in cases])

    evaluated = []
    case_began = perf_counter()
    for case, source, target in with_ontologies(cases, settings.reading):
        scope = scope_of(source, target, settings)
        reference = scope.limit(fitted(references[case], source, target, str(case.reference)))
        if program is None:
            file, cells = given[case]
            alignment, optimal, gap = fitted(cells, source, target, str(file)), None, None
        else:
            read_once = Options(
                rules=program,
                decisions=settings.decisions,
                background=settings.background,
                suggestions=suggestions[case.name],
            )
            result = align(source, target, **(options | read_once))
            alignment, optimal, gap = result.alignment, result.optimal, result.gap
            del result
        seconds = perf_counter() - case_began
        judgement = judge(scope.limit(alignment), reference, partial=partial)
        by_kind = {
            part: judged.score if kind in (None, part) else Score(0, 0, 0)
            for part, judged in judgement.by_kind(source, target).items()
        }
        score = judgement.score if kind is None else by_kind[kind]
        evaluated.append(CaseEvaluation(case.name, score, by_kind, seconds, optimal, gap))
        # Otherwise these would stay in memory while the next two are read.
        del source, target, alignment
        case_began = perf_counter()
    return Evaluation(tuple(evaluated), perf_counter() - began)


def with_ontologies(
    cases: Sequence[Case], reading: ReadOptions
) -> Iterator[tuple[Case, Ontology, Ontology]]:
    """Read each ontology when a case first needs it, and let it go after the last one."""
    last_use = {file: case for case in cases for file in (case.source, case.target)}
    held: dict[Path, Ontology] = {}
    for case in cases:
        for file in (case.source, case.target):
            if file not in held:
                held[file] = read_ontology(file, reading)
        yield case, held[case.source], held[case.target]
        held = {file: ontology for file, ontology in held.items() if last_use[file] != case}


def _read_given(folder: Path, cases: Sequence[Case]) -> dict[Case, tuple[Path, Alignment]]:
    files = files_by_case(folder, [case.name for case in cases], "counts as an empty alignment")
    return {
        case: (file, read_cells(file, case.source, case.target))
        if (file := files.get(case.name))
        else (folder, Alignment(()))
        for case in cases
    }
