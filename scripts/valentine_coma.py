"""Match two CSV files with Valentine's COMA, as a peer for benchmark.py.

    python scripts/valentine_coma.py SOURCE.csv TARGET.csv OUT.csv

It needs `pip install valentine` in an environment of its own, and NLTK's English stop words, which
Valentine downloads if they are missing. COMA compares the names and the values of the first rows.
"""

import argparse
import csv
from pathlib import Path

import pandas
from valentine import valentine_match
from valentine.algorithms import Coma


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for name in ("source", "target", "output"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--rows", type=int, default=1000, help="of each table; 1000 by default")
    parser.add_argument("--threshold", type=float, default=0.3, help="0.3 by default")
    arguments = parser.parse_args()

    files = arguments.source, arguments.target
    tables = [pandas.read_csv(file, nrows=arguments.rows) for file in files]
    scores = valentine_match(tables, Coma(use_instances=True), instance_sample_size=arguments.rows)
    chosen = scores.one_to_one_hungarian(threshold=arguments.threshold)
    with arguments.output.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["source", "target", "relation", "confidence"])
        for pair, score in chosen.items():
            writer.writerow([pair.source_column, pair.target_column, "=", score])


if __name__ == "__main__":
    main()
