"""What changed from one alignment to another, as after a new release of an ontology."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.formats import read_alignment
from mamba_py.alignment.identity import lasting_name
from mamba_py.alignment.model import Alignment
from mamba_py.alignment.name_table import OwnerNames
from mamba_py.alignment.orientation import turned
from mamba_py.alignment.prefixes import SCHEMA, namespace
from mamba_py.matching.given_alignment import AlignmentInput


class Change(NamedTuple):
    """Two entities whose relation has changed. Both cells run in the same direction."""

    old: Correspondence
    new: Correspondence


@dataclass(frozen=True)
class Difference:
    """Cells run as those of the new alignment do, and are sorted."""

    added: tuple[Correspondence, ...]
    removed: tuple[Correspondence, ...]
    changed: tuple[Change, ...]
    unchanged: int
    labels: Mapping[str, str] = field(compare=False, repr=False)
    """By IRI, as far as the alignments give them."""
    prefixes: Mapping[str, str] = field(compare=False, repr=False)
    is_by_name: bool = False
    """Whether the cells have names in place of IRIs, as one of the alignments had."""

    def __bool__(self) -> bool:
        return bool(self.added or self.removed or self.changed)

    def as_json(self) -> dict[str, object]:
        def record(cell: Correspondence) -> dict[str, object]:
            ends = (("label1", cell.entity1), ("label2", cell.entity2))
            return cell._asdict() | {k: self.labels[iri] for k, iri in ends if iri in self.labels}

        return {
            "added": list(map(record, self.added)),
            "removed": list(map(record, self.removed)),
            "changed": [
                record(new) | {"old_relation": old.relation, "old_confidence": old.confidence}
                for old, new in self.changed
            ],
            "unchanged": self.unchanged,
        }


class _Term(NamedTuple):
    """An entity, by what stays the same when its file changes."""

    home: str
    name: str


_Pair: TypeAlias = tuple[_Term, _Term]


def diff(old: AlignmentInput, new: AlignmentInput) -> Difference:
    """The cells that two alignments, of any format and either direction, do not share.

    A cell has changed if its relation has. Another confidence is no change.
    """
    old, new = (x if isinstance(x, Alignment) else read_alignment(x) for x in (old, new))
    if is_by_name := bool(old.name_lines or new.name_lines):
        old, new = _by_name(old, new), _by_name(new, old)
    step = -1 if _run_opposite(old, new) else 1
    after = _by_pair(new.correspondences, {})
    before = _by_pair(tuple(cell if step > 0 else turned(cell) for cell in old), after)
    changed: list[Change] = []
    added, removed, unchanged = [], [], 0
    for pair in before.keys() | after.keys():
        was, now = before.get(pair, {}), after.get(pair, {})
        gone = [was[relation] for relation in sorted(was.keys() - now.keys())]
        come = [now[relation] for relation in sorted(now.keys() - was.keys())]
        unchanged += len(was.keys() & now.keys())
        changed += map(Change, gone, come)
        removed += gone[len(come) :]
        added += come[len(gone) :]
    labels = {iri: x.label for each in (old, new) for iri, x in each.entities.items() if x.label}
    prefixes = {p: iri for each in (old, new) for p, iri in each.prefixes.items()}
    return Difference(
        tuple(sorted(added)),
        tuple(sorted(removed)),
        tuple(sorted(changed, key=lambda change: change.new)),
        unchanged,
        labels,
        prefixes,
        is_by_name,
    )


def _by_name(alignment: Alignment, other: Alignment) -> Alignment:
    """With names in place of IRIs, spelt as in `other`, which is a table of names if this is not.

    IRIs alone do not show which prefixes their ontology declares, or which nodes are tables.
    """
    if alignment.name_lines:
        return alignment
    names = OwnerNames(alignment)
    pairs = [(names.of(cell.entity1), names.of(cell.entity2)) for cell in alignment]
    theirs = [(cell.entity1, cell.entity2) for cell in other]
    exact, bare = set(pairs), {(_bare(one), _bare(two)) for one, two in pairs}

    def agreement(step: int) -> tuple[int, int]:
        ends = [pair[::step] for pair in theirs]
        return len(exact.intersection(ends)), sum(tuple(map(_bare, pair)) in bare for pair in ends)

    step = max((1, -1), key=agreement)
    spellings = [_by_bare_name({pair[::step][at] for pair in theirs}) for at in (0, 1)]
    owners = {name.rpartition(".")[0] for name in other.name_lines} - other.name_lines.keys()
    cells, entities, tables = [], {}, alignment.tables
    for cell, pair in zip(alignment, pairs, strict=True):
        if tables.issuperset(cell[:2]) or owners.issuperset(pair):
            continue
        one, two = (
            name if name in other.name_lines else spelt.get(_bare(name), name)
            for spelt, name in zip(spellings, pair, strict=True)
        )
        cells.append(cell._replace(entity1=one, entity2=two))
        for name, iri in ((one, cell.entity1), (two, cell.entity2)):
            if iri in alignment.entities:
                entities[name] = alignment.entities[iri]
    return Alignment(tuple(cells), entities=entities)


def _bare(name: str) -> str:
    """Without a prefix, and with one kind of joint between the steps of a path."""
    return " ".join((name.partition(":")[2] or name).replace("/", ".").split())


def _by_bare_name(names: set[str]) -> dict[str, str]:
    uses = Counter(map(_bare, names))
    return {_bare(name): name for name in names if uses[_bare(name)] == 1}


def _by_pair(
    cells: tuple[Correspondence, ...], model: Mapping[_Pair, object]
) -> dict[_Pair, dict[str, Correspondence]]:
    """By their entities and relation. A pair runs as it does in `model`, or as first met."""
    found: dict[_Pair, dict[str, Correspondence]] = defaultdict(dict)
    for cell in cells:
        one, other = _pair(cell)
        # Within one namespace, as between two releases, a = b does not say that b = a.
        if one.home != other.home and ((other, one) in model or (other, one) in found):
            found[other, one].setdefault(turned(cell).relation, turned(cell))
        else:
            found[one, other].setdefault(cell.relation, cell)
    return dict(found)


def _run_opposite(old: Alignment, new: Alignment) -> bool:
    """By the pairs that they share, or else by their namespaces, or else by their headers."""
    pairs, olds = set(map(_pair, new)), list(map(_pair, old))
    homes = {(one.home, other.home) for one, other in pairs}

    def agreement(step: int) -> tuple[int, int, int]:
        ends = [pair[::step] for pair in olds]
        headers = zip((old.source, old.target)[::step], (new.source, new.target), strict=True)
        return (
            sum(pair in pairs for pair in ends),
            sum((one.home, other.home) in homes for one, other in ends),
            sum(bool(one) and one == other for one, other in headers),
        )

    return agreement(-1) > agreement(1)


def _pair(cell: Correspondence) -> _Pair:
    return _term(cell.entity1), _term(cell.entity2)


def _term(iri: str) -> _Term:
    """The IRI of a column changes with its table, and a relative one with its file's folder."""
    start = namespace(iri) if ":" in iri else ""
    is_of_a_file = SCHEMA.match(iri) or (iri.startswith("file:") and start.endswith("#"))
    return _Term(lasting_name(start) if is_of_a_file else start, iri[len(start) :])
