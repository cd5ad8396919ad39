"""Write large test cases, each a folder with source.obo, target.obo and reference.rdf.

    python scripts/make_cases.py releases OLD.obo.gz NEW.obo.gz OUT
    python scripts/make_cases.py generated CLASSES OUT
    python scripts/make_cases.py terminology MEGABYTES OUT

`releases` renames the identifiers of the old release; those that were equal are the reference.
`terminology` writes one file instead, terminology.owl, on which to measure reading.
"""

import argparse
import gzip
import random
import re
from collections.abc import Callable, Iterable
from itertools import accumulate, count
from pathlib import Path
from textwrap import indent

from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.model import Alignment
from mamba_py.ontology.model import Kind
from mamba_py.ontology.reader import read_ontology
from mamba_py.ontology.vocabulary import OBO, OWL, RDF, RDFS

_NCIT = "http://ncicb.nci.nih.gov/xml/owl/EVS/Thesaurus.owl#"
_RDF_START = f"""<?xml version="1.0"?>
<rdf:RDF xmlns="{_NCIT}" xmlns:owl="{OWL}" xmlns:rdf="{RDF}" xmlns:rdfs="{RDFS}">
<owl:Ontology rdf:about="{_NCIT[:-1]}"/>
"""
_RELATIONS = 100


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
    words = _invented_words(size // 3, rng)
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


def terminology(megabytes: int, folder: Path) -> None:
    """RDF/XML in the shape of NCIt: most of it is annotations, and annotations of those."""
    rng = random.Random(megabytes)
    words = _invented_words(40_000, rng)

    def phrase(fewest: int, most: int) -> str:
        return " ".join(rng.choices(words, k=rng.randint(fewest, most)))

    with (folder / "terminology.owl").open("w", encoding="utf-8") as file:
        size = file.write(_RDF_START)
        for number in range(_RELATIONS):
            opening = f'owl:ObjectProperty rdf:about="{_NCIT}R{number}"'
            size += file.write(_nested(opening, _text("rdfs:label", phrase(2, 4))))
        for number in count(1):
            if size >= megabytes * 10**6:
                break
            size += file.write(indent(_concept(number, phrase, rng), "    "))
        file.write("</rdf:RDF>\n")


def _concept(number: int, phrase: Callable[[int, int], str], rng: random.Random) -> str:
    """One class in eight is defined. Each synonym and definition has an axiom with its source."""

    def restriction() -> str:
        on = _link("owl:onProperty", f"R{rng.randrange(_RELATIONS)}")
        filler = _link("owl:someValuesFrom", f"C{rng.randint(1, number)}")
        return _nested("owl:Restriction", on, filler)

    code, name, parent = f"C{number}", phrase(2, 5), f"C{rng.randint(1, max(1, number - 1))}"
    parts = [_link("rdfs:subClassOf", parent)]
    parts += (_nested("rdfs:subClassOf", restriction()) for _ in range(rng.randint(0, 2)))
    if number % 8 == 0:
        restrictions = (restriction() for _ in range(rng.randint(1, 8)))
        genus = _link("rdf:Description", parent, "about")
        members = _nested('owl:intersectionOf rdf:parseType="Collection"', genus, *restrictions)
        parts.append(_nested("owl:equivalentClass", _nested("owl:Class", members)))
    subsets = (rng.randint(1, min(number, 2_000)) for _ in range(rng.randint(0, 4)))
    parts += (_link("A8", f"C{subset}") for subset in subsets)
    synonyms = [name, *(phrase(1, 5) for _ in range(rng.randint(1, 7)))]
    sourced = [*(("P90", synonym) for synonym in synonyms), ("P97", phrase(12, 45))]
    plain = {
        "rdfs:label": name,
        "NHC0": code,
        "P106": phrase(2, 3),
        "P108": name,
        "P207": f"C{rng.randrange(10**7):07}",
        "P322": "CDISC",
        "P366": name.replace(" ", "_"),
    }
    parts += (_text(tag, text) for tag, text in (*plain.items(), *sourced))
    axioms = (
        _nested(
            "owl:Axiom",
            _link("owl:annotatedSource", code),
            _link("owl:annotatedProperty", tag),
            _text("owl:annotatedTarget", text),
            _text("P383", "SY"),
            _text("P384", "NCI"),
        )
        for tag, text in sourced
    )
    return "".join([_nested(f'owl:Class rdf:about="{_NCIT}{code}"', *parts), *axioms])


def _nested(opening: str, *children: str) -> str:
    return f"<{opening}>\n{indent(''.join(children), '    ')}</{opening.split()[0]}>\n"


def _link(tag: str, name: str, attribute: str = "resource") -> str:
    return f'<{tag} rdf:{attribute}="{_NCIT}{name}"/>\n'


def _text(tag: str, text: str) -> str:
    return f"<{tag}>{text}</{tag}>\n"


def _invented_words(draws: int, rng: random.Random) -> list[str]:
    syllables = [c + v for c in "bcdfghklmnprstvz" for v in "aeiou"]
    words = sorted({"".join(rng.choices(syllables, k=rng.randint(3, 5))) for _ in range(draws)})
    rng.shuffle(words)
    return words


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
    parser.add_argument("kind", choices=["releases", "generated", "terminology"])
    parser.add_argument("inputs", nargs="+")
    parser.add_argument("out", type=Path)
    given = parser.parse_args()
    given.out.mkdir(parents=True, exist_ok=True)
    if given.kind == "releases":
        releases(Path(given.inputs[0]), Path(given.inputs[1]), given.out)
    elif given.kind == "generated":
        generated(int(given.inputs[0]), given.out)
    else:
        terminology(int(given.inputs[0]), given.out)
