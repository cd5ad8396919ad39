"""An alignment as a table that names things as their owner does: CSV, or a data frame."""

import csv
import io
from typing import TYPE_CHECKING
from urllib.parse import unquote

from mamba_py.alignment.content import AlignmentContent, Correspondence
from mamba_py.alignment.prefixes import SCHEMA, PrefixMap, namespace
from mamba_py.errors import needing_extra
from mamba_py.tables import escape_formula, escape_text

if TYPE_CHECKING:
    from pandas import DataFrame

_COLUMNS = ("source", "target", "relation", "confidence")
_LABELS = ("source_label", "target_label")


class OwnerNames:
    """A column as `name` or `table.name`, a node of a tree by its path, an entity by its CURIE."""

    def __init__(self, alignment: AlignmentContent) -> None:
        self._alignment = alignment
        # The table declares no prefix, so it has only those that its inputs can account for.
        declared = alignment.provenance or alignment
        self._prefixes = PrefixMap(preferred=declared.prefixes)

    def of(self, iri: str) -> str:
        if node := self._alignment.nodes.get(iri):
            return node.name
        if iri in self._alignment.name_lines:
            return iri
        start = namespace(iri)
        local = iri[len(start) :]
        if not local or start == iri.partition(":")[0] + ":":
            return iri
        if SCHEMA.match(iri):
            return unquote(local)
        curie = self._prefixes.compress(iri)
        # Unlike SSSOM, a table takes a local name in any script.
        return f"{self._prefixes.prefix(start)}:{local}" if curie.endswith(":") else curie


def listed_cells(alignment: AlignmentContent) -> list[Correspondence]:
    """All but the pairs of tables, which show in the names of their columns."""
    tables = alignment.tables
    return [cell for cell in alignment if not tables.issuperset(cell[:2])]


def to_csv(alignment: AlignmentContent) -> bytes:
    """In UTF-8 without a byte order mark, which most programs would take for part of `source`."""
    header, rows = _table(alignment)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(header)
    # A spreadsheet takes `=` for a formula only if something follows it.
    writer.writerows(
        [_as_text(x) if isinstance(x, str) and x != "=" else x for x in r] for r in rows
    )
    return text.getvalue().encode()


def _as_text(cell: str) -> str:
    """Where lists are separated by semicolons, a spreadsheet starts a cell after each."""
    first, *rest = escape_text(cell).split(";")
    return ";".join([first, *map(escape_formula, rest)])


def to_pandas(alignment: AlignmentContent) -> "DataFrame":
    with needing_extra("a result as a DataFrame", "pandas"):
        from pandas import DataFrame
    header, rows = _table(alignment)
    return DataFrame(rows, columns=header).astype({"confidence": float})


def _table(alignment: AlignmentContent) -> tuple[list[str], list[list[str | float]]]:
    """Labels would only repeat the names of columns, so two tables get none."""
    names, cells = OwnerNames(alignment), listed_cells(alignment)
    nodes, entities = alignment.nodes, alignment.entities
    has_labels = any(iri not in nodes or not nodes[iri].is_column for c in cells for iri in c[:2])
    rows = []
    for one, other, relation, confidence in cells:
        row: list[str | float] = [names.of(one), names.of(other), relation, float(confidence)]
        if has_labels:
            row += (entities[iri].label if iri in entities else "" for iri in (one, other))
        rows.append(row)
    return [*_COLUMNS, *_LABELS * has_labels], rows
