"""Turn a table of label pairs into a track: a few pairs at a time, below a parent that both share.

    python scripts/label_cases.py PAIRS.tsv TRACK

The table has the columns left, right and verdict, which is `same` or `different`. The tables in
label_pairs/ are model-labelled. The default weights are fitted to fit.tsv, and never to check.tsv.
"""

import csv
import json
import random
import sys
from pathlib import Path

from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.model import Alignment

_BYSTANDERS = """
    lantern meadow biscuit harbour violin glacier saddle orchid anvil walrus chimney parsley canoe
    tweed abacus kettle lagoon marigold nutmeg otter pyramid quilt raft sonnet turnip umbrella
    volcano wagon yacht zebra
""".split()  # noqa: SIM905


def write_track(table: Path, track: Path) -> None:
    with table.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    chance = random.Random(0)
    chance.shuffle(rows)
    while rows:
        size = chance.randint(1, 9)
        shared = _BYSTANDERS[: chance.choice((2, 4, 8, len(_BYSTANDERS)))]
        _write_case(track / f"case-{len(rows)}", rows[:size], shared)
        rows = rows[size:]


def _write_case(folder: Path, rows: list[dict[str, str]], shared: list[str]) -> None:
    """The terms are a root, the pairs' parent, the pairs, and the bystanders below the root."""
    folder.mkdir(parents=True, exist_ok=True)
    for side, column in (("source", "left"), ("target", "right")):
        terms = [("thing", None), ("topic", 0), *((row[column], 1) for row in rows)]
        terms += [(name, 0) for name in shared]
        lines = [
            f"<{_iri(side, at)}> a owl:Class ; rdfs:label {json.dumps(label)}"
            + (" ." if parent is None else f" ; rdfs:subClassOf <{_iri(side, parent)}> .")
            for at, (label, parent) in enumerate(terms)
        ]
        prefixes = [
            "@prefix owl: <http://www.w3.org/2002/07/owl#> .",
            "@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .",
        ]
        (folder / f"{side}.ttl").write_text("\n".join([*prefixes, *lines, ""]), encoding="utf-8")
    # What is not a pair is left undecided, and so counts for nothing.
    verdicts = ["?", "?", *(row["verdict"] for row in rows), *["?"] * len(shared)]
    cells = tuple(
        Correspondence(_iri("source", at), _iri("target", at), "=" if verdict == "same" else "?")
        for at, verdict in enumerate(verdicts)
        if verdict != "different"
    )
    Alignment(cells).write(folder / "reference.rdf")


def _iri(side: str, number: int) -> str:
    return f"https://example.org/{side}#C{number:04}"


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    write_track(Path(sys.argv[1]), Path(sys.argv[2]))
