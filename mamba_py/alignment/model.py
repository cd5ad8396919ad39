"""Correspondences, and alignments as sets of them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from os import PathLike
from typing import NamedTuple

_SHOWN = 200


class Correspondence(NamedTuple):
    """Two IRIs and their relation: `=`, `<` (the first is narrower), `>`, `?` or another."""

    entity1: str
    entity2: str
    relation: str = "="
    confidence: float = 1.0


class Described(NamedTuple):
    """An entity's label, and its kind: class, object property, data property or concept."""

    label: str
    kind: str


@dataclass(frozen=True)
class Alignment:
    """Correspondences from the ontology with the IRI `source` to the one with the IRI `target`.

    `entities` describes entities by IRI, for the formats that hold labels or depend on kinds.
    """

    correspondences: tuple[Correspondence, ...]
    source: str = ""
    target: str = ""
    entities: Mapping[str, Described] = field(default_factory=dict, compare=False, repr=False)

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
