"""A picture of MCD against MWBM: the best that a 1:1 match can do, and each alignment."""

import warnings
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from mamba_py.alignment.output import check_no_decisions
from mamba_py.comparison.model import Comparison, Origin
from mamba_py.errors import FileError, MissingExtraError
from mamba_py.files import check_writable, replacing
from mamba_py.matrix.methods import Method
from mamba_py.matrix.model import SimilarityMatrix
from mamba_py.matrix.select import Selection, select

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

BETAS = tuple(step / 20 for step in range(21))
_SECONDS_PER_BETA = 1.0
_EXTENSIONS = (".png", ".svg", ".pdf")
_COLOURS = {Origin.GIVEN: "#0072b2", Origin.MAP: "#d55e00", Origin.CESM: "#009e73"}
_LEGEND_ROWS = 24
_LONGEST_NAME = 48


def check_plot(path: str | PathLike[str]) -> None:
    """Raise the error that `write_plot` would raise, before any long work."""
    if find_spec("matplotlib") is None:
        raise MissingExtraError("a plot", "plot")
    check_writable(path)
    check_no_decisions(path)
    if Path(path).suffix.lower() not in _EXTENSIONS:
        raise FileError(path, "unknown picture format: the name must end in .png, .svg or .pdf")


def write_plot(comparison: Comparison, path: str | PathLike[str]) -> None:
    """Write a PNG, SVG or PDF file. An existing one is replaced whole or not at all."""
    check_plot(path)
    figure = draw(comparison)
    with replacing(path) as draft, warnings.catch_warnings():
        # Matplotlib warns once for each letter of a name that its font lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(draft, dpi=150, bbox_inches="tight")


def front(matrix: SimilarityMatrix) -> dict[float, Selection]:
    """For each β the 1:1 match of greatest Q, or the best that a second of search finds."""
    return {
        beta: select(matrix, Method.EXACT, beta=beta, time_limit=_SECONDS_PER_BETA)
        for beta in BETAS
    }


def draw(comparison: Comparison) -> "Figure":
    """Each alignment is a dot with its rank in it."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 6))
    axes = figure.add_subplot()
    _draw_front(axes, front(comparison.matrix))
    for place, alignment in enumerate(comparison.alignments, 1):
        point = alignment.predictors["mwbm"], alignment.predictors["mcd"]
        name = alignment.name.encode("utf-8", "replace").decode()
        name = name if len(name) <= _LONGEST_NAME else f"…{name[-_LONGEST_NAME:]}"
        label = f"{place}. {name} ({alignment.estimate.f1:.2f})"
        # Where dots overlap, the better one is on top.
        layer = 3 + 1 / place
        colour = _COLOURS[alignment.origin]
        axes.plot(*point, "o", ms=13, color=colour, mec="white", zorder=layer, label=label)
        axes.text(*point, str(place), color="white", size=7, ha="center", va="center", zorder=layer)
    axes.set_xlabel("MWBM, a sign of recall")
    axes.set_ylabel("MCD, a sign of precision")
    axes.set_title(f"Alignments on the {comparison.matcher} matrix")
    axes.grid(alpha=0.25)
    legend = axes.legend(
        title="rank, name (estimated F1)",
        loc="upper left",
        bbox_to_anchor=(1.02, 1),
        ncols=1 + len(comparison.alignments) // _LEGEND_ROWS,
        fontsize=9,
        markerscale=0.7,
        frameon=False,
    )
    for text in legend.get_texts():
        text.set_parse_math(False)
    return figure


def _draw_front(axes: "Axes", matches: dict[float, Selection]) -> None:
    weights, deviations = zip(*((m.mwbm, m.mcd) for m in matches.values()), strict=True)
    proved = all(match.optimal for match in matches.values())
    label = "best 1:1 match for each β" if proved else "best 1:1 match found for each β"
    axes.plot(weights, deviations, ".-", color="grey", label=label)
    width, height = max(weights) or 1, max(deviations) - min(deviations) or 1
    last = None
    for beta, match in matches.items():
        # Many values of β share a match, or nearly so, and their labels would run together.
        at = complex(match.mwbm / width, match.mcd / height)
        if last is None or abs(at - last) > 0.1:
            point, last = (match.mwbm, match.mcd), at
            axes.annotate(
                f"β {beta:g}", point, (7, 7), textcoords="offset points", color="dimgrey", size=8
            )
    axes.margins(0.08)
