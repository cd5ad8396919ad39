"""Compare `check` and `repair` with HermiT on archived conference alignments.

From the project's root: python -m scripts.measure_coherence DATA
"""

import sys
import warnings
from functools import cache
from pathlib import Path

from mamba_py.alignment.formats import read_alignment
from mamba_py.coherence.check import check
from mamba_py.coherence.repair import repair
from mamba_py.errors import MambaWarning
from mamba_py.ontology.reader import read_ontology
from tests.hermit import UNDECIDED, confirms, unsatisfiable_in_each

_COLUMNS = (
    "incoherent",
    "missed",
    "conflicts",
    "false",
    "cells",
    "removed",
    "incoherent after",
    "undecided",
)


def main(data: Path) -> None:
    track = data / "tracks" / "conference"
    ontologies = {path.stem.lower(): path for path in (track / "ontologies").iterdir()}
    print(f"| alignments | {' | '.join(_COLUMNS)} |\n|{'---|' * (len(_COLUMNS) + 1)}")
    rows = []
    for folder in (*sorted((data / "peers" / "conference").iterdir()), track / "references"):
        rows.append(_measure(folder, ontologies))
        print(f"| {folder.name} | {' | '.join(map(str, rows[-1]))} |", flush=True)
    print(f"| all | {' | '.join(str(sum(column)) for column in zip(*rows, strict=True))} |")


def _measure(folder: Path, ontologies: dict[str, Path]) -> tuple[int, ...]:
    """HermiT takes minutes on some incoherent alignments, so it gets their conflicts instead."""
    read = cache(read_ontology)
    claims, repaired, passed, cells = [], [], [], 0
    for file in sorted(folder.glob("*.rdf")):
        source, target = (ontologies[name] for name in file.stem.lower().split("-"))
        inputs = read(source), read(target), read_alignment(file)
        found = check(*inputs)
        claims += [
            (source, target, list(found.correspondences(conflict)), conflict.entity)
            for conflict in found.conflicts
            if conflict.is_class
        ]
        kept = repair(*inputs).alignment
        assert (kept == inputs[2]) == found.coherent
        repaired.append((source, target, kept))
        passed.append(found.coherent)
        cells += len(inputs[2])
    verdicts = unsatisfiable_in_each(repaired)
    remains = [bool(classes - {UNDECIDED}) for classes in verdicts]
    missed = sum(ours and theirs for ours, theirs in zip(passed, remains, strict=True))
    removed = cells - sum(len(kept) for _, _, kept in repaired)
    false = confirms(claims).count(False)
    incoherent, undecided = passed.count(False) + missed, verdicts.count({UNDECIDED})
    return incoherent, missed, len(claims), false, cells, removed, sum(remains), undecided


if __name__ == "__main__":
    warnings.simplefilter("ignore", MambaWarning)
    main(Path(sys.argv[1]))
