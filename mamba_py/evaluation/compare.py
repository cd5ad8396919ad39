"""Comparing alignments: read them, rank them with no reference, and score them if there is one."""

import time
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import NamedTuple, TypeAlias, Unpack

from mamba_py.aligner import align
from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.formats import read_alignment
from mamba_py.alignment.model import Alignment
from mamba_py.comparison.model import Comparison, Ranked, TrueScore
from mamba_py.comparison.ranking import rank
from mamba_py.comparison.weighted_vote import IriPairs
from mamba_py.credentials import without_credentials
from mamba_py.errors import MambaWarning
from mamba_py.evaluation.references import read_cells
from mamba_py.evaluation.scores import Judgement, judge
from mamba_py.matching.given_alignment import AlignmentInput, fitted
from mamba_py.matching.inference import in_time
from mamba_py.matching.owner_names import with_iris
from mamba_py.matrix.methods import DEFAULT_BETA
from mamba_py.memory import collector_paused
from mamba_py.ontology.reader import OntologyInput, read_pair
from mamba_py.option_checks import check_at_least, check_choice, check_share
from mamba_py.options import Options, already_read, check_options
from mamba_py.result import Result
from mamba_py.settings import Matcher

Alignments: TypeAlias = AlignmentInput | Iterable[AlignmentInput] | Mapping[str, AlignmentInput]


class _NamedAlignment(NamedTuple):
    name: str
    alignment: Alignment


def compare(
    source: OntologyInput,
    target: OntologyInput,
    alignments: Alignments = (),
    *,
    matcher: Matcher | str = "mamba",
    reference: AlignmentInput | None = None,
    beta: float = DEFAULT_BETA,
    seed: int = 0,
    **options: Unpack[Options],
) -> Comparison:
    """Rank alignments by estimated F1, beside the MAP alignment and CESM's.

    They may have any format and either direction, and only their `=` cells count. A file is named
    by its path, unless a mapping gives the names. `matcher` makes the matrix of the predictors and
    CESM. A `reference` adds the true scores and has no say in the ranking.
    """
    settings = check_options(options)
    _check_early(matcher, beta, seed)
    # The small files come first, so that a bad one stops the run before any long work.
    given, truth = _read_all(alignments, reference, source, target)
    source, target = read_pair(source, target, settings.reading)
    options |= already_read(settings)
    result = align(source, target, **options)
    return _compare(result, given, truth, matcher, beta, seed, result.task.started)


def compare_result(
    result: Result,
    alignments: Alignments = (),
    *,
    matcher: Matcher | str = "mamba",
    reference: AlignmentInput | None = None,
    beta: float = DEFAULT_BETA,
    seed: int = 0,
) -> Comparison:
    """`compare` for a pair that `align` has already solved. Its time limit counts afresh."""
    _check_early(matcher, beta, seed)
    sides = result.symbols.source.ontology, result.symbols.target.ontology
    given, truth = _read_all(alignments, reference, *sides)
    return _compare(result, given, truth, matcher, beta, seed, time.monotonic())


def _check_early(matcher: str, beta: float, seed: int) -> None:
    """The matrix and CESM would refuse these too, but only after MAP inference."""
    check_choice("matcher", matcher, Matcher)
    check_share("beta", beta)
    check_at_least("seed", seed, 0)


def _read_all(
    alignments: Alignments,
    reference: AlignmentInput | None,
    source: OntologyInput,
    target: OntologyInput,
) -> tuple[list[_NamedAlignment], _NamedAlignment | None]:
    def read(given: AlignmentInput, fallback: str) -> _NamedAlignment:
        if isinstance(given, Alignment):
            return _NamedAlignment(fallback, given)
        if isinstance(source, str | PathLike) and isinstance(target, str | PathLike):
            return _NamedAlignment(without_credentials(given), read_cells(given, source, target))
        return _NamedAlignment(without_credentials(given), read_alignment(given))

    if isinstance(alignments, Mapping):
        named = [read(given, name)._replace(name=name) for name, given in alignments.items()]
    else:
        listed = [alignments] if isinstance(alignments, str | PathLike | Alignment) else alignments
        named = [read(given, f"alignment {at}") for at, given in enumerate(listed, 1)]
    return named, None if reference is None else read(reference, "the reference")


def _compare(
    result: Result,
    given: Sequence[_NamedAlignment],
    reference: _NamedAlignment | None,
    matcher: Matcher | str,
    beta: float,
    seed: int,
    started: float,
) -> Comparison:
    source, target = result.symbols.source.ontology, result.symbols.target.ontology

    def in_scope(judgement: Judgement) -> Judgement:
        return judgement.by_kind(source, target)[result.only] if result.only else judgement

    def links(name: str, alignment: Alignment) -> IriPairs:
        cells = _equivalences(with_iris(alignment, source, target, name), name)
        turned = fitted(cells, source, target, name)
        return in_scope(judge(result.task.scope.limit(turned), Alignment(()))).found

    def scored(ranked: Ranked, truth: Alignment) -> Ranked:
        score = in_scope(judge(_from_links(ranked.links), truth)).score
        return replace(ranked, true=TrueScore(score.precision, score.recall, score.f1))

    limit = result.task.settings.time_limit
    with collector_paused(), in_time(started, limit, "make the similarity matrix"):
        comparison = rank(
            result, [(each.name, links(*each)) for each in given], matcher, beta, seed
        )
    if reference is None:
        return comparison
    truth = result.task.scope.limit(fitted(reference.alignment, source, target, reference.name))
    return replace(comparison, alignments=tuple(scored(a, truth) for a in comparison.alignments))


def _equivalences(alignment: Alignment, name: str) -> Alignment:
    """The cells that a score would count."""
    if others := sum(cell.relation != "=" for cell in alignment):
        message = f"{name}: left out {others} of {len(alignment)} cells, whose relation is not ="
        warnings.warn(message, MambaWarning, stacklevel=2)
    return _from_links(judge(alignment, Alignment(())).found)


def _from_links(links: IriPairs) -> Alignment:
    return Alignment(tuple(Correspondence(*link) for link in sorted(links)))
