"""A tree as a table with the columns `id`, `parent_id`, `name` and `label`."""

import re
from collections.abc import Sequence

from mamba_py.errors import FileError
from mamba_py.ontology.schemas.nodes import MAX_DEPTH, Node
from mamba_py.tables import DelimitedTable, Row, column_key, decode, parse_table

_COLUMNS = ("id", "parent_id", "name", "label")
# Spreadsheets quote the cells of TSV, but programs do not, and a label may start with a quote.
_BARE_QUOTE = re.compile(r'(?<=\t)(?!"(?:[^"\t]|"")*+"(?:[\t\r\n]|\Z))"[^\t\r\n]*')


def is_tree_header(cells: Sequence[str]) -> bool:
    """With any further column it is a table of data, whose header is the schema."""
    return sorted(column_key(cell) for cell in cells if cell) == sorted(map(column_key, _COLUMNS))


def parse_tree(content: bytes, file: str) -> dict[str, Node]:
    """The nodes by id, level by level."""
    text = decode(content, file)
    text = _BARE_QUOTE.sub(lambda cell: '"' + cell[0].replace('"', '""') + '"', text)
    table = parse_table(text, file, is_tree_header)
    if table is None:
        raise FileError(file, "not a tree: no line has the columns id, parent_id, name and label")
    return _nodes(table)


def _nodes(table: DelimitedTable) -> dict[str, Node]:
    own, parent, name, label = map(table.column, _COLUMNS)
    rows: dict[str, Row] = {}
    children: dict[str, list[str]] = {}
    parents = {row.cell(parent) for row in table.rows}
    for row in table.rows:
        key = row.cell(own)
        if len(row.cells) == 1 and key not in parents:
            continue  # A note below the table.
        if not key:
            raise FileError(table.file, "the row has no id", row.line)
        if key in rows:
            cause = f"line {rows[key].line} has the id {key[:40]!r} already"
            raise FileError(table.file, cause, row.line)
        rows[key] = row
        children.setdefault(row.cell(parent), []).append(key)
    for key, (child, *_) in children.items():
        if key and key not in rows:
            raise FileError(table.file, f"no row has the id {key[:40]!r}", rows[child].line)

    nodes: dict[str, Node] = {}
    level: list[tuple[str, int | None]] = [(key, None) for key in children.get("", ())]
    for _depth in range(MAX_DEPTH):
        below: list[tuple[str, int | None]] = []
        for key, above in level:
            below += ((child, len(nodes)) for child in children.get(key, ()))
            nodes[key] = Node(rows[key].cell(name), above, rows[key].cell(label))
        level = below
    if level:
        cause = f"the tree is more than {MAX_DEPTH} levels deep, which is the limit"
        raise FileError(table.file, cause, rows[level[0][0]].line)
    if stray := next((row for key, row in rows.items() if key not in nodes), None):
        raise FileError(table.file, "the row's parents form a cycle", stray.line)
    return nodes
