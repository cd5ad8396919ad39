"""The alignment that programs get: its content, which it can show and write."""

from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING

from mamba_py.alignment.content import AlignmentContent

if TYPE_CHECKING:
    from pandas import DataFrame

_SHOWN = 200


@dataclass(frozen=True)
class Alignment(AlignmentContent):
    """Correspondences from the ontology with the IRI `source` to the one with the IRI `target`."""

    def _repr_html_(self) -> str:
        """How a notebook shows it."""
        from html import escape

        def entity(iri: str) -> str:
            label = self.entities[iri].label if iri in self.entities else ""
            if iri in self.nodes and self.nodes[iri].is_column:
                label = self.nodes[iri].name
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
        # The formats are slow to import, and many programs write nothing.
        from mamba_py.alignment.output import write_alignment

        write_alignment(self, path)

    def to_pandas(self) -> "DataFrame":
        """The rows and columns of the `.csv` format."""
        from mamba_py.alignment.name_table import to_pandas

        return to_pandas(self)
