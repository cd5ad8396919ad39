"""Precision, recall and F1 of an alignment against a reference, by the OAEI's conventions."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple, Self

from mamba_py.alignment.model import Alignment
from mamba_py.ontology.model import Kind, Ontology
from mamba_py.ontology.vocabulary import OBO_IN_OWL, OWL
from mamba_py.settings import Only

Pair = tuple[str, str]

_BUILT_INS = (OWL, OBO_IN_OWL)


@dataclass(frozen=True)
class Score:
    """How many cells were found, expected by the reference, and both. A share of nothing is 0."""

    found: int
    expected: int
    correct: int

    @property
    def precision(self) -> float:
        return self.correct / self.found if self.correct else 0.0

    @property
    def recall(self) -> float:
        return self.correct / self.expected if self.correct else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.correct / (self.found + self.expected) if self.correct else 0.0


class Average(NamedTuple):
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Judgement:
    """The entity pairs that count: those that an alignment has, and those that it should have."""

    found: frozenset[Pair]
    expected: frozenset[Pair]

    @property
    def score(self) -> Score:
        return Score(len(self.found), len(self.expected), len(self.found & self.expected))

    def by_kind(self, source: Ontology, target: Ontology) -> dict[Only, Self]:
        """Split into classes and properties, by a pair's first entity or else by its second.

        A pair of which neither ontology knows anything is in neither part.
        """
        sources, targets = _kinds(source), _kinds(target)

        def keep(pairs: frozenset[Pair], kind: Only) -> frozenset[Pair]:
            return frozenset(p for p in pairs if (sources.get(p[0]) or targets.get(p[1])) is kind)

        return {
            kind: type(self)(keep(self.found, kind), keep(self.expected, kind)) for kind in Only
        }


def judge(alignment: Alignment, reference: Alignment, *, partial: bool = False) -> Judgement:
    """Select the `=` cells that count, each once.

    Pairs that the reference marks `?` count for neither side, nor do pairs with a built-in.
    Two tables count only if the reference names a table: most pair columns alone.
    A `partial` reference judges only cells that share their first or second entity with it.
    """
    undecided = _pairs(reference, "?")
    expected = _pairs(reference, "=") - undecided
    found = _pairs(alignment, "=") - undecided
    tables = reference.tables
    if tables and tables.isdisjoint(iri for cell in reference for iri in cell[:2]):
        found = frozenset(pair for pair in found if not tables.issuperset(pair))
    if partial:
        sources, targets = {pair[0] for pair in expected}, {pair[1] for pair in expected}
        found = frozenset(pair for pair in found if pair[0] in sources or pair[1] in targets)
    return Judgement(found, expected)


def micro_average(scores: Iterable[Score]) -> Score:
    """The score of all cells together, in which a large case weighs more."""
    found = expected = correct = 0
    for score in scores:
        found += score.found
        expected += score.expected
        correct += score.correct
    return Score(found, expected, correct)


def macro_average(scores: Iterable[Score]) -> Average:
    """The mean of each measure, over the cases in which anything was found or expected."""
    judged = [score for score in scores if score.found or score.expected]
    if not judged:
        return Average(0.0, 0.0, 0.0)
    return Average(
        fmean(score.precision for score in judged),
        fmean(score.recall for score in judged),
        fmean(score.f1 for score in judged),
    )


def _pairs(alignment: Alignment, relation: str) -> frozenset[Pair]:
    return frozenset(
        (cell.entity1, cell.entity2)
        for cell in alignment
        if cell.relation == relation
        and not cell.entity1.startswith(_BUILT_INS)
        and not cell.entity2.startswith(_BUILT_INS)
    )


def _kinds(ontology: Ontology) -> Mapping[str, Only]:
    return {
        entity.iri: Only.CLASSES if entity.kind is Kind.CLASS else Only.PROPERTIES
        for entity in ontology.terms
    }
