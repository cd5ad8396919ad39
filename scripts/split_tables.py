"""Make tracks with exact references by dealing real tables out to two sides.

    python scripts/split_tables.py TABLES OUT [--seed N]

TABLES is a folder of tracks. For each, OUT gets a track of the same name from its CSV files. Three
columns in five go to both sides, which share all, half or none of their rows. The target's names
are kept, shortened, prefixed or mere numbers. A table against one of another track has no cells.
"""

import argparse
import csv
import gzip
import random
import re
from collections.abc import Callable, Sequence
from itertools import cycle
from pathlib import Path

from mamba_py.lexicon.wordnet import read_wordnet

Rows = Sequence[Sequence[str]]
Namer = Callable[[str, int, random.Random], str]

MOST_COLUMNS = 30
MOST_ROWS = 600
FEWEST_ROWS = 60
CASES_PER_TRACK = 18
NOUNS = [word for word in read_wordnet().lemmas() if word.isalpha() and 3 < len(word) < 9][::50]
UNRELATED = {"gdc": "sakila", "inventory": "gdc", "sakila": "gdc"}
"""For each track, one that is about something else."""


def shortened(name: str, _: int, chance: random.Random) -> str:
    def cut(word: str) -> str:
        return chance.choice([word, word[:3], word[:4], word[0] + re.sub("[aeiou]", "", word[1:])])

    return "_".join(map(cut, re.findall(r"[^\W_]+", name.lower())))


def reworded(name: str, _: int, chance: random.Random) -> str:
    """As another designer might call it: with a word less, or one or two more."""
    words = re.findall(r"[^\W_]+", name.lower())
    if len(words) > 1 and chance.random() < 0.5:
        del words[chance.randrange(len(words))]
    for word in chance.sample(NOUNS, chance.choice([0, 1, 1, 2])):
        words.insert(chance.choice([0, len(words)]), word)
    return "_".join(words)


def enciphered(text: str) -> str:
    """As if in another language."""
    return text.lower().translate(str.maketrans("aeiotnsrlc", "uoaikmzlrv"))


def recoded(values: Sequence[str], chance: random.Random) -> list[str]:
    """As another system might keep them: with a word more, in other words, or not at all."""
    if not all(re.search("[a-z]", value, re.IGNORECASE) for value in values if value):
        return chance.choice([list(values), list(values), [""] * len(values)])
    word = chance.choice(NOUNS)
    ways = [str.upper, f"{{}} ({word})".format, f"{word} {{}}".format, enciphered, enciphered]
    recode = chance.choice(ways)
    return [value and recode(value) for value in values]


NAMERS: dict[str, Namer] = {
    "kept": lambda name, *_: name,
    "shortened": shortened,
    "reworded": reworded,
    "recoded": reworded,
    "shortened-recoded": shortened,
    "numbered": lambda _, at, __: f"c{at + 1}",
    "run-together": lambda name, *_: "T_" + re.sub(r"[\W_]", "", name).upper(),
    "enciphered": lambda name, *_: enciphered(name),
    "both-numbered": lambda _, at, __: f"c{at + 1}",
}


def read(path: Path) -> list[list[str]]:
    """Its header and first rows, without the columns that are empty or repeat another."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        rows = [row for row, _ in zip(csv.reader(file), range(MOST_ROWS), strict=False)]
    columns = {column[1:]: column for column in zip(*rows, strict=False) if any(column[1:])}
    return [list(row) for row in zip(*columns.values(), strict=True)]


def write(path: Path, rows: Rows) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t" if path.suffix == ".tsv" else ",").writerows(rows)


def deal(
    case: Path, tables: tuple[Rows, Rows], naming: str, shared_rows: float, chance: random.Random
) -> None:
    are_one = tables[0] is tables[1]
    columns = [
        sorted(chance.sample(range(len(x[0])), min(len(x[0]), MOST_COLUMNS))) for x in tables
    ]
    if are_one:
        lots = {at: chance.choice([(0, 1), (0, 1), (0, 1), (0,), (1,)]) for at in columns[0]}
        columns = [[at for at, lot in lots.items() if side in lot] for side in (0, 1)]
    if chance.random() < 0.6:
        chance.shuffle(columns[1])
    namers = NAMERS[naming if naming == "both-numbered" else "kept"], NAMERS[naming]
    names = []
    seed = chance.random()
    for side, (table, own, namer) in enumerate(zip(tables, columns, namers, strict=True)):
        header, *rows = table
        random.Random(seed).shuffle(rows)
        size = int(len(rows) / (2 - shared_rows))
        rows = rows[-size:] if side else rows[:size]
        named = {namer(header[at], place, chance): at for place, at in enumerate(own)}
        kept = ([row[at] for row in rows] for at in named.values())
        cells = zip(
            *(recoded(x, chance) if side and "recoded" in naming else x for x in kept), strict=True
        )
        write(case / ("target.csv" if side else "source.csv"), [list(named), *cells])
        names.append({at: " ".join(name.split()) for name, at in named.items()})
    pairs = [(name, names[1][at]) for at, name in names[0].items() if are_one and at in names[1]]
    write(case / "reference.tsv", [("source", "target"), *pairs])


def tables_of(track: Path) -> list[Rows]:
    """Those with rows enough, and each of them once. A list of allowed values is no table."""
    found = {tuple(x[0]): x for x in map(read, sorted(track.glob("*/source.csv*"))) if x}
    return [x for x in found.values() if len(x) > FEWEST_ROWS and len(x[0]) > 5]


def main(folder: Path, out: Path, seed: int) -> None:
    chance = random.Random(seed)
    tables = {track: tables_of(folder / track) for track in UNRELATED}
    for track, own in tables.items():
        for number, table, naming in zip(range(CASES_PER_TRACK), cycle(own), cycle(NAMERS)):
            shared = chance.choice([0, 0.5, 1])
            deal(
                out / track / f"{number}-{naming}-{shared}", (table, table), naming, shared, chance
            )
        for naming in ("kept", "numbered", "enciphered", "both-numbered"):
            both = chance.choice(own), chance.choice(tables[UNRELATED[track]])
            deal(out / track / f"unrelated-{naming}", both, naming, 1, chance)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    main(given.tables, given.out, given.seed)
