"""Print how well `compare` ranks archived and degraded alignments, as Markdown tables.

python scripts/measure_compare.py DATA

DATA holds tracks/, schemas/ and peers/<track>/<system>/<case>.rdf.
"""

import argparse
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import fmean

import numpy as np
from markdown_tables import header, row
from scipy.stats import spearmanr

from mamba_py.aligner import align
from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.model import Alignment
from mamba_py.comparison.grid import Grid
from mamba_py.comparison.model import Origin, Ranked
from mamba_py.comparison.ranking import beliefs
from mamba_py.comparison.weighted_vote import IriPair, IriPairs, weighted_vote
from mamba_py.errors import MambaWarning
from mamba_py.evaluation.compare import Alignments, compare_result
from mamba_py.evaluation.evaluate import with_ontologies
from mamba_py.evaluation.references import read_cells
from mamba_py.evaluation.scores import Judgement, judge
from mamba_py.evaluation.tracks import read_track
from mamba_py.matching.given_alignment import fitted
from mamba_py.matrix.cells import MatrixCells
from mamba_py.matrix.methods import Method
from mamba_py.matrix.select import select
from mamba_py.ontology.model import Ontology
from mamba_py.settings import ReadOptions

DRAWS = 10
SIMPLE_MATCHERS = {"term": 0.7, "token-path": 0.6, "wordnet": 0.8}
"""Each with the least similarity of a cell that is kept."""


@dataclass(frozen=True)
class Trial:
    """One solved case, on which any number of sets of alignments can be judged."""

    grid: Grid
    beliefs: dict[IriPair, float]
    own: IriPairs
    reference: IriPairs
    ranked: list[Ranked]
    """The archived alignments, or else those of simple matchers, compared all together."""

    def f1(self, links: IriPairs) -> float:
        return Judgement(links, self.reference).score.f1

    def peers(self, count: int, random: Random) -> list[IriPairs]:
        by_name = sorted(self.ranked, key=lambda each: each.name)
        return [each.links for each in random.sample(by_name, count)]

    def degraded(
        self, links: IriPairs, keep: float, add: float, random: Random, *, alike: bool = False
    ) -> IriPairs:
        """Keep a share of the cells, and add so many times as many, at random or `alike`."""
        cells, count = MatrixCells.from_matrix(self.grid.matrix), round(add * len(links))
        if alike:
            noisy = cells.values * [random.uniform(0.7, 1) for _ in cells.values]
            extra = self.grid.links(cells.match((-noisy).argsort(kind="stable")[:count]))
        else:
            rows, columns = (np.array(random.choices(range(n), k=count), int) for n in cells.shape)
            extra = self.grid.links((rows, columns))
        return frozenset(link for link in sorted(links) if random.random() < keep).union(extra)


Draw = Callable[[Trial, Random], list[IriPairs]]


def trials(track: Path, peers: Path | None = None, rules: str = "default") -> Iterator[Trial]:
    for case, source, target in with_ontologies(read_track(track), ReadOptions()):
        result, grid = align(source, target, rules=rules), Grid(source, target, "mamba", None)
        cells = read_cells(case.reference, case.source, case.target)
        reference = fitted(cells, source, target, case.name)
        given: Alignments
        if peers:
            given = sorted(peers.glob(f"*/{case.name.lower()}.rdf"))
        else:
            given = {name: simple_alignment(source, target, name) for name in SIMPLE_MATCHERS}
        found = compare_result(result, given, reference=reference).alignments
        ranked = [each for each in found if each.origin is Origin.GIVEN]
        judgement = judge(result.alignment, reference)
        yield Trial(grid, beliefs(result, grid), judgement.found, judgement.expected, ranked)


def simple_alignment(source: Ontology, target: Ontology, matcher: str) -> Alignment:
    grid = Grid(source, target, matcher, None)
    selection = select(grid.matrix, Method.STABLE_MARRIAGE)
    cells = zip(grid.links(selection.match), selection.values, strict=True)
    least = SIMPLE_MATCHERS[matcher]
    return Alignment(tuple(Correspondence(*link) for link, value in cells if value >= least))


def everyone(trial: Trial, _: Random) -> list[IriPairs]:
    return [each.links for each in trial.ranked]


def some(count: int) -> Draw:
    return lambda trial, random: trial.peers(count, random)


def with_poor(trial: Trial, random: Random) -> list[IriPairs]:
    *sound, first, second, third, fourth = trial.peers(7, random)
    return [
        *sound,
        trial.degraded(first, 1, 9, random),
        trial.degraded(second, 1, 9, random, alike=True),
        trial.degraded(third, 0.2, 0, random),
        trial.degraded(fourth, 0.2, 0.8, random),
    ]


def with_copies(trial: Trial, random: Random) -> list[IriPairs]:
    worst = min(everyone(trial, random), key=trial.f1)
    return [*trial.peers(3, random), *(trial.degraded(worst, 0.95, 0.05, random) for _ in range(6))]


def from_reference(trial: Trial, random: Random) -> list[IriPairs]:
    return [
        trial.degraded(trial.reference, random.uniform(0.2, 1), add, random, alike=alike)
        for add, alike in ((0, False), (0.3, True), (1, False), (9, random.random() < 0.5))
    ]


def gains(cases: Sequence[Trial], draw: Draw) -> list[str]:
    random, rows = Random(0), []
    for trial in cases:
        for _ in range(1 if draw is everyone else DRAWS):
            given = draw(trial, random)
            estimates = weighted_vote(trial.beliefs, trial.own, given).estimates
            guess = {links: estimate.f1 for links, estimate in estimates.items()}
            true = {links: trial.f1(links) for links in guess}
            mean = fmean(true[links] for links in given)
            best = max(true[links] for links in given)
            first = max(given, key=guess.__getitem__)
            error = fmean(guess[links] - true[links] for links in given)
            own_error = guess[trial.own] - true[trial.own]
            wins = guess[trial.own] > guess[first], true[trial.own] > best
            loss = max(true.values()) - true[trial.own if wins[0] else first]
            rows.append((true[first] - mean, best - mean, error, own_error, loss, *wins))
    means = list(map(fmean, zip(*rows, strict=True)))
    return [*(f"{x:+.3f}" for x in means[:4]), f"{means[4]:.3f}", *(f"{x:.0%}" for x in means[5:])]


def correlation(cases: Sequence[Trial], predictor: str, measure: str) -> str:
    """Spearman's ρ within each case, averaged over the cases in which it is defined."""
    found = []
    for trial in cases:
        scores = [each.as_json() for each in trial.ranked]
        xs, ys = ([score[key] for score in scores] for key in (predictor, measure))
        if len(set(xs)) > 1 and len(set(ys)) > 1:
            found.append(spearmanr(xs, ys).statistic)
    return f"{fmean(found):.2f}"


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(header(*headings), *(row(*cells) for cells in rows), "", sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    warnings.simplefilter("ignore", MambaWarning)
    tracks = {
        name: list(trials(data / "tracks" / name, data / "peers" / name))
        for name in ("conference", "anatomy")
    }
    measures = {"P": "precision", "R": "recall", "F1": "f1"}
    predictors = [f"estimated_{measure}" for measure in ("f1", "precision", "recall")]
    predictors += tracks["anatomy"][0].ranked[0].predictors
    columns = [(name, short) for name in tracks for short in measures]
    print_table(
        ["score", *(f"{name} {short}" for name, short in columns)],
        (
            [f"`{p}`", *(correlation(tracks[name], p, measures[short]) for name, short in columns)]
            for p in predictors
        ),
    )

    draws: dict[str, Draw] = {
        "all systems": everyone,
        "4 systems": some(4),
        "2 systems": some(2),
        "1 system": some(1),
        "3 systems, 4 spoilt": with_poor,
        "3 systems, 6 near copies of the worst": with_copies,
        "4 spoilt references": from_reference,
    }
    rows = [
        [name, title, *gains(cases, draw)]
        for name, cases in tracks.items()
        for title, draw in draws.items()
    ]
    weak = list(trials(data / "tracks/conference", data / "peers/conference", "paper"))
    for title in ("all systems", "2 systems"):
        rows.append(["conference, `--rules paper`", title, *gains(weak, draws[title])])
    for folder in ("tracks/benchmark", "tracks/dh", "schemas/thalia", "schemas/webform"):
        name, cases = Path(folder).name, list(trials(data / folder))
        rows.append([name, "3 simple matchers", *gains(cases, everyone)])
        rows.append([name, "4 spoilt references", *gains(cases, from_reference)])
    headings = ["gain", "best gain", "bias", "bias on MAP", "loss", "MAP first", "MAP best"]
    print_table(["track", "given", *headings], rows)


if __name__ == "__main__":
    main()
