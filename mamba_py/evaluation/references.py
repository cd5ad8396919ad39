"""An alignment of a test case, which may pair the ids of two schema trees in place of IRIs."""

import re
import warnings

from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.formats import parse_alignment
from mamba_py.alignment.model import Alignment
from mamba_py.credentials import without_credentials
from mamba_py.errors import FileError, MambaWarning
from mamba_py.ontology.schemas.headers import sample_text
from mamba_py.ontology.schemas.reader import read_tree_iris
from mamba_py.sources import Location, local_path, read_source
from mamba_py.tables import DelimitedTable, decode, headed_by, parse_table

_HEADER = re.compile(r"left[ _-]?id\b", re.IGNORECASE)
_HEAD_BYTES = 4096


def read_cells(location: Location, source: Location, target: Location) -> Alignment:
    """Any alignment file, or a table of `left_id` and `right_id` in the trees given."""
    file, content = without_credentials(location), read_source(location)
    # Other formats may be large, and XML may be in any encoding.
    if _HEADER.search(sample_text(content[:_HEAD_BYTES])) and (
        table := parse_table(decode(content, file), file, headed_by("left_id", "right_id"))
    ):
        lefts, rights = _iris(table, "left_id", source), _iris(table, "right_id", target)
        return Alignment(tuple(map(Correspondence, lefts, rights)))
    alignment = parse_alignment(content, file, local_path(location))
    if len(alignment) and all(cell.relation != "=" for cell in alignment):
        message = (
            f"{file}: none of its {len(alignment)} cells has the relation =, so none is scored"
        )
        warnings.warn(message, MambaWarning, stacklevel=2)
    return alignment


def _iris(table: DelimitedTable, name: str, tree: Location) -> list[str]:
    iris, column = read_tree_iris(tree), table.column(name)
    for row in table.rows:
        if row.cell(column) not in iris:
            cause = f"{without_credentials(tree)} has no node with the id {row.cell(column)[:40]!r}"
            raise FileError(table.file, cause, row.line)
    return [iris[row.cell(column)] for row in table.rows]
