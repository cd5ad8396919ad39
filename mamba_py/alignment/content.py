"""What an alignment holds. The file formats read and write this."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from mamba_py.alignment.prefixes import BUILT_IN_PREFIXES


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


class NamedNode(NamedTuple):
    """A node of a schema. Its name is `column`, `table.column`, or its path in a tree."""

    name: str
    is_table: bool = False
    is_column: bool = False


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

    def with_metadata(self, metadata: Mapping[str, object]) -> "MappingSet":
        """The text of an entry that has changed must not be copied."""
        old = self.metadata
        lines = {k: v for k, v in self.metadata_lines.items() if metadata.get(k) == old.get(k)}
        return replace(self, metadata=metadata, metadata_lines=lines)

    def expand(self, curie: str) -> str:
        """The IRI, if the prefix is declared or built in, or else the text as it is."""
        prefix, colon, local = curie.partition(":")
        start = BUILT_IN_PREFIXES.get(prefix) or self.curie_map.get(prefix)
        return start + local if colon and start else curie


class Release(NamedTuple):
    """An ontology's IRI and version. Either may be unknown."""

    iri: str
    version: str = ""


class Justification(NamedTuple):
    """A kind of matching, the text that both entities have, and the properties that give it."""

    kind: str
    match_string: str = ""
    subject_match_field: str = ""
    object_match_field: str = ""


class Provenance(NamedTuple):
    """What the maker of an alignment knows about it beyond its cells."""

    releases: tuple[Release, Release]
    prefixes: Mapping[str, str]
    """Those that the two ontologies declare, the preferred ones first."""
    metadata: Mapping[str, object]
    """The SSSOM metadata that the user gave."""
    justify: Callable[[Correspondence], Justification]
    obsolete: tuple[Mapping[str, object], ...]
    """The cells and decisions on obsolete terms, as JSON."""
    files: tuple[Path, ...] = ()
    """The local files and folders that the ontologies and suggestions were read from."""


@dataclass(frozen=True)
class AlignmentContent:
    """Correspondences from the ontology with the IRI `source` to the one with the IRI `target`.

    `entities` describes entities by IRI, for the formats that hold labels or depend on kinds.
    `mapping_set` has the SSSOM rows behind the cells. A row is written as long as its cell is in
    `correspondences`, and always if it has none. `nodes` has the nodes of schemas, by IRI.

    A table of names is read with those in place of IRIs, until its two inputs are at hand.
    `name_lines` then has each name, with the line on which it first stands.
    """

    correspondences: tuple[Correspondence, ...]
    source: str = ""
    target: str = ""
    entities: Mapping[str, Described] = field(default_factory=dict, compare=False, repr=False)
    mapping_set: MappingSet | None = field(default=None, compare=False, repr=False)
    provenance: Provenance | None = field(default=None, compare=False, repr=False)
    nodes: Mapping[str, NamedNode] = field(default_factory=dict, compare=False, repr=False)
    name_lines: Mapping[str, int] = field(default_factory=dict, compare=False, repr=False)

    @property
    def tables(self) -> frozenset[str]:
        """The IRIs of the tables of those of its inputs that are databases."""
        return frozenset(iri for iri, node in self.nodes.items() if node.is_table)

    @property
    def prefixes(self) -> Mapping[str, str]:
        """Those that its mapping set or its ontologies declare, the preferred ones first."""
        own = self.mapping_set.curie_map if self.mapping_set else {}
        return own | dict(self.provenance.prefixes if self.provenance else {}) | own

    def __len__(self) -> int:
        return len(self.correspondences)

    def __iter__(self) -> Iterator[Correspondence]:
        return iter(self.correspondences)
