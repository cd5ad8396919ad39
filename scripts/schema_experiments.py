"""Redo the experiments of Gal, Roitman and Sagi, and print the tables of schema-experiments.md.

From the project's root: python -m scripts.schema_experiments DATA/schemas
"""

import random
import sys
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy import stats

from mamba_py.aligner import align
from mamba_py.alignment.content import Correspondence
from mamba_py.arrays import Floats, Mask
from mamba_py.comparison.matrices import similarity_matrix
from mamba_py.evaluation.references import read_cells
from mamba_py.evaluation.scores import Score
from mamba_py.evaluation.tracks import read_track
from mamba_py.matching.rules import load_rules
from mamba_py.matrix.model import Match, Values
from mamba_py.matrix.predictors import ENTRY_PREDICTORS, MATCH_PREDICTORS
from mamba_py.matrix.select import select
from mamba_py.ontology.model import Ontology
from mamba_py.ontology.reader import read_ontology

PAPER = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
SETS = ("webform", "thalia", "university", "purchase-order")
SAMPLED_PAIRS = 30
BETAS = tuple(step / 10 for step in range(1, 10))
THRESHOLDS = tuple(step / 20 for step in range(1, 20))
CLASSIC = ("term", "token-path", "wordnet")
MATCHERS = (*CLASSIC, "mamba")
SELECTORS = ("threshold", "max-delta", "dominants", "stable-marriage", "mwbm", "exact")
TUNED = "mwbm, tuned threshold"
ENTRIES = ("delta", "crv", "nnv", "val")


@dataclass(frozen=True, eq=False)
class Task:
    source: Ontology
    target: Ontology
    truth: Mask

    def score(self, match: Match) -> Score:
        return Score(len(match[0]), int(self.truth.sum()), int(self.truth[match].sum()))


def main(folder: Path) -> None:
    sets = {name: read_tasks(folder / name) for name in SETS}
    sampled = {
        name: random.Random(0).sample(tasks, SAMPLED_PAIRS)
        for name, tasks in sets.items()
        if name != "thalia"
    }
    one_to_one = {name: sets[name] for name in ("webform", "thalia")}
    one_to_many = {name: sampled[name] for name in ("university", "purchase-order")}
    match_predictors(sampled)
    entry_predictors(sets["webform"])
    selectors(one_to_one)
    beta_curve(one_to_one)
    max_delta(one_to_many)
    aligner(one_to_one | one_to_many)


def read_tasks(folder: Path) -> list[Task]:
    read, tasks = cache(read_ontology), []
    for case in read_track(folder):
        source, target = read(case.source), read(case.target)
        truth = np.zeros((len(source.entities), len(target.entities)), np.bool_)
        truth[_places(read_cells(case.reference, case.source, case.target), source, target)] = True
        tasks.append(Task(source, target, truth))
    return tasks


def match_predictors(sets: dict[str, list[Task]]) -> None:
    def measure(tasks: list[Task]) -> Floats:
        rows = []
        for task in tasks:
            for values in (_values(task, matcher) for matcher in CLASSIC):
                for method in ("max-delta", "threshold", "mwbm", "stable-marriage"):
                    match = select(values, method, threshold=0.5, delta=0.1).match
                    score = task.score(match)
                    predicted = (MATCH_PREDICTORS[name](values, match) for name in PAPER["table4"])
                    rows.append([score.precision, score.recall, *predicted])
        return np.array(rows)

    measured = {name: measure(tasks) for name, tasks in sets.items()}
    samples = np.concatenate(list(measured.values())), measured["webform"]
    _head("Table 4", "predictor", "paper P, R", "three sets P, R", "web forms P, R")
    for at, (name, printed) in enumerate(PAPER["table4"].items(), 2):
        tests = ([stats.pearsonr(rows[:, at], rows[:, by]) for by in (0, 1)] for rows in samples)
        cells = (" ".join(f"{r:.2f}{_star(p)}" for r, p in both) for both in tests)
        _row(name, printed, *cells)


def entry_predictors(tasks: list[Task]) -> None:
    _head("Table 5", "matcher", *(f"{name} (paper)" for name in ENTRIES))
    truth = np.concatenate([task.truth.ravel() for task in tasks])
    for matcher in MATCHERS:
        cells = []
        for at, name in enumerate(ENTRIES):
            predicted = np.concatenate(
                [ENTRY_PREDICTORS[name](_values(t, matcher), _everywhere(t)) for t in tasks]
            )
            printed = f" ({PAPER['table5'][matcher][at]})" if matcher in CLASSIC else ""
            cells.append(f"{gamma(predicted, truth):.3f}{printed}")
        _row(matcher, *cells)


def selectors(sets: dict[str, list[Task]]) -> None:
    gains = []
    for name, tasks in sets.items():
        cells: dict[str, list[str]] = {}
        for matcher in MATCHERS:
            scores = {method: selected(tasks, matcher, method) for method in SELECTORS}
            cut, scores[TUNED] = _tuned_mwbm(tasks, matcher)
            # On the web forms CESM takes a minute for each matcher.
            if name == "thalia" or matcher == "term":
                scores["cesm"] = selected(tasks, matcher, "cesm")
            best = "cesm" if "cesm" in scores else "exact"
            rivals = (_gain(scores[best], scores[rival]) for rival in ("mwbm", TUNED))
            gains.append((name, matcher, best, *rivals, f"{cut:.2f}"))
            for method in (*SELECTORS, "cesm", TUNED):
                printed = PAPER["table6"][name].get(matcher, {}).get(method)
                cells.setdefault(method, []).append(_summary(scores.get(method), printed))
        _head(f"Table 6, {name}", "selector", *MATCHERS)
        for method, row in cells.items():
            _row(method, *row)
    _head("Gain in F1", "set", "matcher", "of", "over MWBM", "over tuned MWBM", "its threshold")
    for gain in gains:
        _row(*gain)


def beta_curve(sets: dict[str, list[Task]]) -> None:
    _head("Precision and recall by β", "set", "matcher", *map(str, BETAS), "R² of P")
    for name, tasks in sets.items():
        for matcher in MATCHERS:
            means = [_means(selected(tasks, matcher, "exact", beta=beta)) for beta in BETAS]
            fit = stats.pearsonr(BETAS, [precision for precision, _, _ in means])[0] ** 2
            _row(name, matcher, *(_figures(mean[:2]) for mean in means), f"{fit:.2f}")


def max_delta(sets: dict[str, list[Task]]) -> None:
    _head("Table 7", "set", "matcher", "with MCD", "plain", "gain in F1")
    for name, tasks in sets.items():
        for matcher in MATCHERS:
            both = [selected(tasks, matcher, method) for method in ("max-delta-mcd", "max-delta")]
            printed = PAPER["table7"][name].get(matcher, (None, None))
            _row(name, matcher, *map(_summary, both, printed), _gain(*both))


def aligner(sets: dict[str, list[Task]]) -> None:
    rules = load_rules("default")

    def score(task: Task, one_to_one: bool) -> Score:
        result = align(task.source, task.target, rules=rules, one_to_one=one_to_one)
        return task.score(_places(result.alignment, task.source, task.target))

    _head("align", "set", "align", "align --one-to-one")
    for name, tasks in sets.items():
        _row(name, *(_summary([score(task, flag) for task in tasks]) for flag in (False, True)))


def selected(tasks: list[Task], matcher: str, method: str, beta: float = 0.6) -> list[Score]:
    """With the settings of the paper's Table 6."""
    found = (select(_values(task, matcher), method, beta=beta, threshold=0.85) for task in tasks)
    return [task.score(selection.match) for task, selection in zip(tasks, found, strict=True)]


def gamma(predicted: Floats, truth: Mask) -> float:
    """Goodman and Kruskal's, over all pairs of a true and a false cell. Ties are ignored."""
    false = np.sort(predicted[~truth])
    concordant = np.searchsorted(false, predicted[truth]).sum()
    discordant = (len(false) - np.searchsorted(false, predicted[truth], "right")).sum()
    return float((concordant - discordant) / (concordant + discordant))


def robustness_index(gains: Sequence[float]) -> float:
    """The share of pairs that improved less the share that got worse."""
    return float(np.sign(gains).mean())


@cache
def _values(task: Task, matcher: str) -> Values:
    return similarity_matrix(task.source, task.target, matcher).values


def _tuned_mwbm(tasks: list[Task], matcher: str) -> tuple[float, list[Score]]:
    """MWBM without its cells below the threshold that is best on these very tasks."""
    found = [select(_values(task, matcher), "mwbm") for task in tasks]

    def scores(cut: float) -> list[Score]:
        kept = (np.array(selection.values) >= cut for selection in found)
        matches = ((s.match[0][k], s.match[1][k]) for s, k in zip(found, kept, strict=True))
        return list(map(Task.score, tasks, matches))

    best = max(THRESHOLDS, key=lambda cut: _means(scores(cut))[2])
    return best, scores(best)


def _places(cells: Iterable[Correspondence], source: Ontology, target: Ontology) -> Match:
    rows, columns = ({e.iri: at for at, e in enumerate(o.entities)} for o in (source, target))
    places = [(rows[cell.entity1], columns[cell.entity2]) for cell in cells]
    i, j = np.array(places, np.int64).reshape(-1, 2).T
    return i, j


def _everywhere(task: Task) -> Match:
    rows, columns = np.indices(task.truth.shape).reshape(2, -1)
    return rows, columns


def _means(scores: list[Score]) -> list[float]:
    return [fmean(getattr(s, name) for s in scores) for name in ("precision", "recall", "f1")]


def _gain(ours: list[Score], theirs: list[Score]) -> str:
    gains = [one.f1 - other.f1 for one, other in zip(ours, theirs, strict=True)]
    p = stats.ttest_1samp(gains, 0, alternative="greater").pvalue
    return f"{fmean(gains):+.3f}{_star(p)}, RI {robustness_index(gains):.2f}"


def _summary(scores: list[Score] | None, printed: str | None = None) -> str:
    return (_figures(_means(scores)) if scores else "not run") + (
        f" ({printed})" if printed else ""
    )


def _figures(shares: Iterable[float]) -> str:
    return " ".join(f"{share:.2f}".removeprefix("0") for share in shares)


def _star(p: float) -> str:
    return "†" if p < 0.05 else ""


def _head(title: str, *columns: str) -> None:
    print(f"\n## {title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")


def _row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
