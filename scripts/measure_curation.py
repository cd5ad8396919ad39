"""Print what a few decisions gain, and how long one takes to answer, as Markdown tables.

    python scripts/measure_curation.py TRACKS [gains|times]

The reference stands in for the curator, who says yes or no to the pair that is shown.
"""

import argparse
import random
import resource
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from markdown_tables import header, row

from mamba_py.aligner import align
from mamba_py.curation.decision_file import DecisionFile
from mamba_py.curation.review_order import review_order, rivals
from mamba_py.errors import DecisionError
from mamba_py.evaluation.learn import ground_tracks
from mamba_py.evaluation.scores import Judgement, Pair, Score, judge, micro_average
from mamba_py.matching.decisions import Decision, Subject
from mamba_py.matching.rules import load_rules
from mamba_py.options import check_options
from mamba_py.result import Result

BUDGETS = (0, 5, 10, 20)
RIVALS_SEEN = 8
SEEDS = range(3)


class Case(NamedTuple):
    result: Result
    expected: frozenset[Pair]

    def verdict(self, pair: Pair) -> Decision:
        return Decision(Subject.ENTITIES, *pair, pair in self.expected)

    def answered(self, shown: Sequence[Pair]) -> Result:
        """An answer that clashes with earlier ones is refused, and its turn is spent."""
        decisions = list(map(self.verdict, shown))
        while decisions:
            try:
                return self.result.resolve(decisions)
            except DecisionError as clash:
                decisions.remove([each for each in decisions if each in clash.decisions][-1])
        return self.result

    def score(self, result: Result) -> Score:
        return Judgement(frozenset(cell[:2] for cell in result.alignment), self.expected).score


def solved(track: Path) -> list[Case]:
    program = load_rules("default")
    (cases,) = ground_tracks([track], program, check_options({}), False).tracks.values()
    return [Case(c.solve(program), judge(c.reference, c.reference).expected) for c in cases]


def in_review_order(case: Case, rivals_seen: int = 0) -> Iterator[Score]:
    """The order is worked out again after each decision, as on the review page.

    If the pair is wrong and one of its first rivals is right, that takes its place in one step.
    """
    result = case.result
    shown: list[Pair] = []
    for turn in range(BUDGETS[-1] + 1):
        if turn in BUDGETS:
            yield case.score(result)
        waiting = [item[:2] for item in review_order(result) if item[:2] not in shown]
        if waiting and turn < BUDGETS[-1]:
            shown.append(pair := waiting[0])
            if pair not in case.expected:
                others = rivals(result, *pair)[:rivals_seen]
                shown += [x for x in others if x in case.expected and x not in shown][:1]
            result = case.answered(shown)


def in_fixed_order(case: Case, pairs: Sequence[Pair]) -> list[Score]:
    return [case.score(case.answered(pairs[:budget])) for budget in BUDGETS]


def gains(cases: Sequence[Case]) -> Iterator[str]:
    def f1(scores: Sequence[Sequence[Score]]) -> list[float]:
        return [micro_average(column).f1 for column in zip(*scores, strict=True)]

    def mean_row(name: str, *runs: list[float]) -> str:
        return row(name, *map(fmean, zip(*runs, strict=True)))

    def shuffled(seed: int) -> list[float]:
        sample = random.Random(seed).sample
        return f1([in_fixed_order(c, [i[:2] for i in sample(o, len(o))]) for c, o in listed])

    listed = [(case, review_order(case.result)) for case in cases]
    yield header("F1 after this many decisions a pair", *map(str, BUDGETS))
    yield mean_row("order of review", f1([list(in_review_order(case)) for case in cases]))
    with_rivals = f1([list(in_review_order(case, RIVALS_SEEN)) for case in cases])
    yield mean_row(f"the same, taking a right one of {RIVALS_SEEN} rivals instead", with_rivals)
    mapped = f1([in_fixed_order(c, [i[:2] for i in o if i.mapped]) for c, o in listed])
    yield mean_row("its first list, without the near misses", mapped)
    yield mean_row(f"its first list, shuffled (mean of {len(SEEDS)} seeds)", *map(shuffled, SEEDS))
    items = [(i.mapped, i[:2] in case.expected) for case, order in listed for i in order]
    misses = [is_right for is_mapped, is_right in items if not is_mapped]
    yield (
        f"\nThe first lists hold {len(items) - len(misses)} correspondences, of which "
        f"{items.count((True, False))} are wrong, and {len(misses)} near misses, of which "
        f"{sum(misses)} are right. The references have {sum(len(c.expected) for c in cases)} cells."
    )


def cpu_seconds(work: Callable[[], object]) -> float:
    """CBC runs in processes of its own, which count too."""

    def used() -> float:
        both = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return sum(usage.ru_utime + usage.ru_stime for usage in both)

    before = used()
    work()
    return used() - before


def timed(result: Result) -> Iterator[tuple[str, float]]:
    """Overrule the least certain correspondence, and the dearest decision on two words."""
    doubtful = next(item for item in review_order(result) if item.mapped)
    atoms = result.problem.candidates["equiv_t"].variables
    dearest = min(atoms[result.solution.state[atoms]], key=result.support.weights.__getitem__)
    one, other = (
        result.symbols[w].partition(":")[2] for w in result.problem.atom(dearest).arguments
    )
    for name, decision in {
        "reject two entities": Decision(Subject.ENTITIES, *doubtful[:2], False),
        "accept two entities": Decision(Subject.ENTITIES, *doubtful[:2]),
        "reject two words": Decision(Subject.WORDS, one, other, False),
        "accept two words": Decision(Subject.WORDS, one, other),
    }.items():
        yield name, cpu_seconds(lambda: result.resolve([decision]).alignment)  # noqa: B023
        check_against_fresh_run(result, decision)
    yield "order of review", cpu_seconds(lambda: review_order(result))


def check_against_fresh_run(result: Result, decision: Decision) -> None:
    with TemporaryDirectory() as folder:
        file = DecisionFile(Path(folder, "decisions.sssom.tsv"))
        file.record(decision)
        fresh = align(
            result.symbols.source.ontology, result.symbols.target.ontology, decisions=file.path
        )
    if fresh.alignment != result.resolve([decision]).alignment:
        raise SystemExit(f"a fresh run gives another alignment under: {decision}")


def times(conference: Sequence[Case], anatomy: Case) -> Iterator[str]:
    small = [dict(timed(case.result)) for case in conference]
    yield header("CPU seconds", "conference, median", "conference, slowest", "anatomy")
    for name, large in timed(anatomy.result):
        seconds = [case[name] for case in small]
        yield row(name, median(seconds), max(seconds), f"{large:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tracks", type=Path, help="a folder with conference/ and anatomy/")
    parser.add_argument("table", nargs="?", choices=("gains", "times"), help="only this one")
    arguments = parser.parse_args()
    pairs = solved(arguments.tracks / "conference")
    if arguments.table != "times":
        print(*gains(pairs), "", sep="\n", flush=True)
    if arguments.table != "gains":
        print(*times(pairs, *solved(arguments.tracks / "anatomy")), sep="\n")
