"""What changed from one alignment to another, as after a new release of an ontology."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.formats import read_alignment
from mamba_py.alignment.identity import lasting_name
from mamba_py.alignment.model import Alignment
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
    )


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
    start = namespace(iri)
    is_of_a_file = SCHEMA.match(iri) or (iri.startswith("file:") and start.endswith("#"))
    return _Term(lasting_name(start) if is_of_a_file else start, iri[len(start) :])
