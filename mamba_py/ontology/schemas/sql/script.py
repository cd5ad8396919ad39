"""The tables that a SQL script makes. Nothing in it is run."""

import re
from functools import lru_cache

from sqlglot.errors import TokenError

from mamba_py.errors import FileError
from mamba_py.ontology.schemas.columns import Column
from mamba_py.ontology.schemas.databases import ForeignKey, Table, database_nodes
from mamba_py.ontology.schemas.encodings import Encoding
from mamba_py.ontology.schemas.headers import HEADER_BYTES, sample_text
from mamba_py.ontology.schemas.nodes import Node
from mamba_py.ontology.schemas.sampling import row_limit
from mamba_py.ontology.schemas.sql.definitions import Definitions
from mamba_py.ontology.schemas.sql.rows import Rows
from mamba_py.ontology.schemas.sql.statements import StatementReader, guess_dialect
from mamba_py.ontology.schemas.sql.tables import Catalog, SqlTable
from mamba_py.ontology.schemas.sql.tokens import (
    Term,
    listed_names,
    parse_clauses,
    split_name,
)
from mamba_py.ontology.schemas.sql.types import count_typed
from mamba_py.sources import LazySource

_DECLARATIONS = {
    r"CREATE\s+(OR\s+REPLACE\s+)?((UNLOGGED|EXTERNAL|FOREIGN|TRANSIENT|COLUMN|CACHED|MEMORY"
    r"|MULTISET|SET)\s+)?TABLE\b(?!\s*\[?#)": Definitions.create_table,
    r"CREATE\s+(TYPE|DOMAIN)\b": Definitions.create_type,
    r"ALTER\s+TABLE\b": Definitions.alter_table,
    r"DROP\s+TABLE\b": Definitions.drop_table,
    r"USE\s+`": Definitions.use,
    r"COMMENT\s+ON\s+(TABLE|COLUMN)\b": Definitions.comment_on,
    r"EXEC(UTE)?\s+\S*sp_addextendedproperty\b": Definitions.extended_property,
}
_INSERT = re.compile(
    r"(?:INSERT|REPLACE)\s+(?:(?:IGNORE|OR\s+\w+|INTO)\s+)*+([^';]+?)(?<=[\s)])VALUES?(?=\s*\()",
    re.I,
)
_COPY = re.compile(r"COPY\s+([^';]+?)\sFROM\s+stdin", re.I)
_LONGEST_OPENING = 100_000


def sql_nodes(source: LazySource, file: str) -> list[Node]:
    start = source.start(HEADER_BYTES)
    encoding, dialect = Encoding(start, file), guess_dialect(sample_text(start).replace("\r", "\n"))
    decoded = encoding.decoded_chunks(source.chunks())
    script, catalog, rows = StatementReader(decoded, dialect, file), Catalog(), Rows(dialect)
    definitions = Definitions(catalog)

    @lru_cache(maxsize=16)  # A dump may name a table and its columns again for each row.
    def parse(text: str) -> list[list[Term]]:
        return parse_clauses(encoding.mended(text), dialect)

    for line, text in script:
        try:
            if found := _INSERT.match(text, 0, _LONGEST_OPENING) or _COPY.match(text):
                name, rest = split_name(parse(found[1])[0])
                is_copied = found.re is _COPY
                given = script.rows_of_copy() if is_copied else text[found.end() :]
                table = catalog.table(name)
                if table and not rows.is_full(table):
                    rows.keep(table, listed_names(rest), encoding.mended(given), is_copied)
                elif table and not is_copied:
                    script.skip_repeats(found[0])
            for opening, declare in () if found else _DECLARATIONS.items():
                if re.match(opening, text, re.I):
                    declare(definitions, parse(text))
        except (TokenError, ValueError):
            cause = "a quote or parenthesis in the statement that starts here is not closed"
            raise FileError(file, cause, line) from None
    if not (tables := catalog.tables):
        raise FileError(file, "it has no CREATE TABLE statement that lists columns")
    return database_nodes([_table(table, catalog, rows, len(tables)) for table in tables])


def _table(table: SqlTable, catalog: Catalog, rows: Rows, tables: int) -> Table:
    count, cells = rows.sample(table, row_limit(len(table.columns), tables))
    nodes = []
    for column in table.columns.values():
        values = count_typed(cells[column] if count else column.allowed, column.type)
        held = Column(values, count, column.type)
        nodes.append(Node(column.name, definition=column.comment, column=held))
    foreign_keys = [
        ForeignKey(columns, catalog.full_name(target), targets)
        for columns, name, targets in table.foreign_keys
        if (target := catalog.table(name))
    ]
    name = catalog.full_name(table)
    return Table(name, nodes, table.comment, table.primary_key, foreign_keys)
