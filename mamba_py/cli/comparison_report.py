"""A comparison as text, which `align --compare` may have to send to standard error."""

from collections.abc import Iterable, Sequence
from io import StringIO
from itertools import groupby

from rich import box

from mamba_py.cli.terminal import new_table, wide_console
from mamba_py.comparison.model import Comparison, Ranked, VotedPair
from mamba_py.printable import plain

_DISPUTED = 10
_LEAST_CERTAIN = 3
_OTHER_PREDICTORS = {
    "bmm": "BMM",
    "lmm": "LMM",
    "maximum": "Max",
    "stdev": "STDEV",
    "average": "Avg",
    "dominants": "Dominants",
    "lc": "LC",
}
_WORDS = {"alignment", "source", "target", "found by"}


def report(comparison: Comparison) -> str:
    sections = (_ranking, _predictors, _agreement, _disputed, _least_certain)
    return "\n\n".join(filter(None, (section(comparison) for section in sections)))


def _ranking(comparison: Comparison) -> str:
    def row(alignment: Ranked) -> list[object]:
        precision, recall, f1 = alignment.estimate
        mcd, mwbm, q = (alignment.predictors[name] for name in ("mcd", "mwbm", "q"))
        scores = f1, precision, recall, mcd, f"{mwbm:.1f}", q, *(alignment.true or ())
        return [alignment.name, alignment.size, *scores]

    true = ["true P", "true R", "true F1"] if comparison.alignments[0].true else []
    return _table(
        "Ranked by estimated F1. MCD is a sign of precision, and MWBM of recall.",
        ["#", "alignment", "size", "est. F1", "est. P", "est. R", "MCD", "MWBM", "Q", *true],
        ([place, *row(each)] for place, each in enumerate(comparison.alignments, 1)),
    )


def _predictors(comparison: Comparison) -> str:
    return _table(
        f"Other predictors on the {comparison.matcher} matrix",
        ["#", *_OTHER_PREDICTORS.values()],
        (
            [place, *(f"{each.predictors[name]:#.3g}" for name in _OTHER_PREDICTORS)]
            for place, each in enumerate(comparison.alignments, 1)
        ),
    )


def _agreement(comparison: Comparison) -> str:
    agreed = len(comparison.agreed)
    places = range(1, len(comparison.alignments) + 1)
    return _table(
        f"Cells in common. All agree on {agreed} of {agreed + len(comparison.disputed)}.",
        ["#", *(f"#{place}" for place in places), "unique"],
        ([place, *each.shared, each.unique] for place, each in enumerate(comparison.alignments, 1)),
    )


def _disputed(comparison: Comparison) -> str:
    return _table(
        "Most disputed cells",
        ["source", "target", "probability", "similarity", "found by"],
        ([*_cell(cell), _places(cell.found_by)] for cell in comparison.disputed[:_DISPUTED]),
    )


def _least_certain(comparison: Comparison) -> str:
    return _table(
        "Least certain cells of each",
        ["#", "source", "target", "probability", "similarity"],
        (
            ["" if at else place, *_cell(cell)]
            for place, each in enumerate(comparison.alignments, 1)
            for at, cell in enumerate(each.least_certain[:_LEAST_CERTAIN])
        ),
    )


def _cell(cell: VotedPair) -> list[object]:
    return [cell.label1, cell.label2, cell.probability, cell.similarity]


def _places(positions: Sequence[int]) -> str:
    """Ranks, with runs shortened: `1-4, 7`."""
    groups = groupby(enumerate(positions), lambda item: item[1] - item[0])
    runs = ([position + 1 for _, position in run] for _, run in groups)
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def _table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Nothing, if there are no rows."""
    table = new_table(box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0))
    for heading in headings:
        table.add_column(heading, justify="left" if heading in _WORDS else "right")
    for row in rows:
        table.add_row(*(f"{x:.3f}" if isinstance(x, float) else plain(str(x)) for x in row))
    if not table.row_count:
        return ""
    text = StringIO()
    wide_console(file=text, color_system=None).print(table)
    heading, rule, *lines = map(str.rstrip, text.getvalue().splitlines())
    # A plain rule needs no knowledge of the encoding of the stream that this goes to.
    return "\n".join([title, heading, "-" * len(rule), *lines])
