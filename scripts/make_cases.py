"""Write large test cases, each a folder with source.obo, target.obo and reference.rdf.

    python scripts/make_cases.py releases OLD.obo.gz NEW.obo.gz OUT
    python scripts/make_cases.py generated CLASSES OUT

`releases` renames the identifiers of the old release; those that were equal are the reference.
"""

import argparse
import gzip
import random
import re
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path

from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.model import Alignment
from mamba_py.ontology.model import Kind
from mamba_py.ontology.reader import read_ontology
from mamba_py.ontology.vocabulary import OBO


def releases(old: Path, new: Path, folder: Path) -> None:
    texts = [gzip.decompress(path.read_bytes()).decode() for path in (old, new)]
    prefix = re.findall(r"^id: (\w+):\d+$", texts[0], re.MULTILINE)[0]
    identifier = re.compile(rf"\b{prefix}:(\d+)")
    numbers = sorted(set(identifier.findall(texts[0])))
    renamed = dict(zip(numbers, random.Random(0).sample(numbers, len(numbers)), strict=True))
    source = identifier.sub(lambda found: f"OLD:{renamed[found[1]]}", texts[0])
    (folder / "source.obo").write_text(source, encoding="utf-8")
    (folder / "target.obo").write_text(texts[1], encoding="utf-8")
    sources, targets = (
        {e.iri for e in read_ontology(folder / name).entities if e.kind is Kind.CLASS}
        for name in ("source.obo", "target.obo")
    )
    pairs = ((f"{OBO}OLD_{renamed[number]}", f"{OBO}{prefix}_{number}") for number in numbers)
    _write_reference(((e, f) for e, f in pairs if e in sources and f in targets), folder)


def generated(size: int, folder: Path) -> None:
    """Two noisy views of one taxonomy, each with a fifth of its classes to itself.

    Words follow Zipf's law, a name often ends like its parent's, and siblings near the top are
    disjoint. The noise is typos, other word orders, dropped words, synonyms and misplaced classes.
    """
    rng = random.Random(size)
    syllables = [c + v for c in "bcdfghklmnprstvz" for v in "aeiou"]
    words = sorted({"".join(rng.choices(syllables, k=rng.randint(3, 5))) for _ in range(size // 3)})
    rng.shuffle(words)
    frequencies = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    total = size * 6 // 5
    parents = [
        rng.randrange(max(1, at // 8), max(2, at // 3)) if at > 8 else 0 for at in range(total)
    ]
    names: list[list[str]] = []
    for at in range(total):
        inherited = names[parents[at]][-2:] if at and rng.random() < 0.6 else []
        names.append(rng.choices(words, cum_weights=frequencies, k=rng.randint(2, 3)) + inherited)
    leaves = sorted(set(range(total)) - set(parents))
    own = rng.sample(leaves, 2 * (total - size))
    for side, prefix, absent in (("source", "A", set(own[::2])), ("target", "B", set(own[1::2]))):
        numbers = rng.sample(range(total), total)
        stanzas = ["format-version: 1.2\n"]
        for at in sorted(set(range(total)) - absent):
            stanza = f"[Term]\nid: {prefix}:{numbers[at]}\nname: {_noisy(names[at], words, rng)}\n"
            if rng.random() < 0.4:
                stanza += f'synonym: "{_noisy(names[at], words, rng, 0.8)}" EXACT []\n'
            if at:
                is_misplaced = at > 1000 and rng.random() < 0.002
                stanza += (
                    f"is_a: {prefix}:{numbers[rng.randrange(9) if is_misplaced else parents[at]]}\n"
                )
            if 1 < at < 1000:
                siblings = [other for other in range(1, at) if parents[other] == parents[at]]
                stanza += "".join(
                    f"disjoint_from: {prefix}:{numbers[s]}\n" for s in siblings if s not in absent
                )
            stanzas.append(stanza)
        (folder / f"{side}.obo").write_text("\n".join(stanzas), encoding="utf-8")
        if side == "source":
            source_numbers = numbers
    shared = sorted(set(range(total)).difference(own))
    _write_reference(
        ((f"{OBO}A_{source_numbers[at]}", f"{OBO}B_{numbers[at]}") for at in shared), folder
    )


def _noisy(name: list[str], words: list[str], rng: random.Random, rate: float = 0.15) -> str:
    name, at = list(name), rng.randrange(len(name))
    if rng.random() < rate:
        match rng.randrange(4):
            case 0:
                name[at] = name[at][:-1] + "x"
            case 1:
                name = [*name[1:], "of", name[0]]
            case 2 if len(name) > 3:
                del name[at]
            case _:
                name[at] = random.Random(name[at]).choice(words)
    return " ".join(name)


def _write_reference(pairs: Iterable[tuple[str, str]], folder: Path) -> None:
    Alignment(tuple(Correspondence(*pair) for pair in pairs)).write(folder / "reference.rdf")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["releases", "generated"])
    parser.add_argument("inputs", nargs="+")
    parser.add_argument("out", type=Path)
    given = parser.parse_args()
    given.out.mkdir(parents=True, exist_ok=True)
    if given.kind == "releases":
        releases(Path(given.inputs[0]), Path(given.inputs[1]), given.out)
    else:
        generated(int(given.inputs[0]), given.out)
