"""Correspondences, and alignments as sets of them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from os import PathLike
from typing import NamedTuple

from mamba_py.alignment.prefixes import BUILT_IN_PREFIXES

_SHOWN = 200


class Correspondence(NamedTuple):
    """Two IRIs and their relation: `=`, `<` (the first is narrower), `>`, `?` or another."""

    entity1: str
    entity2: str
    relation: str = "="
    confidence: float = 1.0


class Described(NamedTuple):
    """An entity's label, and its kind: class, concept, property, object or data property."""

    label: str
    kind: str


class Record(NamedTuple):
    """A SSSOM row's values by slot, and the cell of the alignment that it states, if any."""

    slots: Mapping[str, str]
    cell: Correspondence | None


@dataclass(frozen=True)
class MappingSet:
    """What someone wrote in a SSSOM file, which holds far more than correspondences do."""

    records: tuple[Record, ...] = ()
    columns: tuple[str, ...] = ()
    metadata: Mapping[str, object] = field(default_factory=dict)
    metadata_lines: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By key, the YAML as it was written."""
    is_oriented: bool = False
    """True if every subject is known to be of the source, and every object of the target."""

    @property
    def curie_map(self) -> dict[str, str]:
        declared = self.metadata.get("curie_map")
        return declared if isinstance(declared, dict) else {}

    def expand(self, curie: str) -> str:
        """The IRI, if the prefix is declared or built in, or else the text as it is."""
        prefix, colon, local = curie.partition(":")
        start = BUILT_IN_PREFIXES.get(prefix) or self.curie_map.get(prefix)
        return start + local if colon and start else curie


@dataclass(frozen=True)
class Alignment:
    """Correspondences from the ontology with the IRI `source` to the one with the IRI `target`.

    `entities` describes entities by IRI, for the formats that hold labels or depend on kinds.
    `mapping_set` has the SSSOM rows behind the cells. A row is written as long as its cell is in
    `correspondences`, and always if it has none.
    """

    correspondences: tuple[Correspondence, ...]
    source: str = ""
    target: str = ""
    entities: Mapping[str, Described] = field(default_factory=dict, compare=False, repr=False)
    mapping_set: MappingSet | None = field(default=None, compare=False, repr=False)

    def __len__(self) -> int:
        return len(self.correspondences)

    def __iter__(self) -> Iterator[Correspondence]:
        return iter(self.correspondences)

    def _repr_html_(self) -> str:
        """How a notebook shows it."""
        from html import escape

        def entity(iri: str) -> str:
            label = self.entities[iri].label if iri in self.entities else ""
            return f'<td title="{escape(iri)}">{escape(label or iri)}</td>'

        rows = "".join(
            f"<tr>{entity(one)}<td>{escape(relation)}</td>{entity(other)}<td>{confidence:.3f}</td></tr>"
            for one, other, relation, confidence in self.correspondences[:_SHOWN]
        )
        part = f"The first {_SHOWN} of " * (len(self) > _SHOWN)
        head = "".join(f"<th>{name}</th>" for name in ("source", "", "target", "confidence"))
        caption = f"<caption>{part}{len(self):,} correspondences</caption>"
        return f"<table>{caption}<thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>"

    def write(self, path: str | PathLike[str]) -> None:
        """Write the file whose extension names the format, replacing it whole or not at all."""
        # The formats import this module.
        from mamba_py.alignment.formats import write_alignment

        write_alignment(self, path)
