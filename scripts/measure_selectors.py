"""Time `exact` and CESM, and compare their Q, as a Markdown table.

python scripts/measure_selectors.py DATA
"""

import argparse
import time
from pathlib import Path

import numpy as np
from markdown_tables import header, row

import mamba_py
from mamba_py.evaluation.tracks import read_track
from mamba_py.matrix.model import SimilarityMatrix


def measure(matrix: SimilarityMatrix) -> tuple[float, float, float]:
    """The CPU seconds of `exact` and of CESM, and CESM's share of the proved Q."""
    times, found = [], []
    for method in ("exact", "cesm"):
        started = time.process_time()
        found.append(mamba_py.select(matrix, method))
        times.append(time.process_time() - started)
    if not found[0].optimal or found[1].q > found[0].q + 1e-9:
        raise SystemExit("exact did not prove the optimum")
    return times[0], times[1], found[1].q / found[0].q if found[0].q else 1.0


def print_row(name: str, exact: float, cesm: float, share: float) -> None:
    print(row(name, f"{1000 * exact:.0f} ms", f"{cesm:.2f} s", f"{share:.1%}"), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with schemas/ and tracks/")
    data = parser.parse_args().data
    names = tuple(map(str, range(40)))
    uniform = SimilarityMatrix(np.random.default_rng(0).random((40, 39)), names, names[:39])
    mamba_py.select(uniform, "exact")
    print(header("matrix", "`exact`", "`cesm`", "`cesm`'s share of the best Q"))
    print_row("40×39, uniform random", *measure(uniform))
    cases = read_track(data / "schemas/webform")
    forms = np.array(
        [measure(mamba_py.similarity_matrix(c.source, c.target, "term")) for c in cases]
    )
    print_row(f"{len(cases)} web-form pairs, `term` matcher: median", *np.median(forms, axis=0))
    print_row("the same: worst", forms[:, 0].max(), forms[:, 1].max(), forms[:, 2].min())
    (anatomy,) = read_track(data / "tracks/anatomy")
    print_row(
        "anatomy, `mamba` matcher",
        *measure(mamba_py.similarity_matrix(anatomy.source, anatomy.target)),
    )
