"""The tables that a SQL script makes. Nothing in it is run."""

import codecs
import re

from sqlglot.errors import TokenError

from mamba_py.errors import FileError
from mamba_py.ontology.schemas.columns import Column
from mamba_py.ontology.schemas.databases import ForeignKey, Table, database_nodes
from mamba_py.ontology.schemas.encodings import Encoding
from mamba_py.ontology.schemas.headers import HEADER_BYTES, sample_text
from mamba_py.ontology.schemas.nodes import Node
from mamba_py.ontology.schemas.sql.definitions import Definitions, SqlTable
from mamba_py.ontology.schemas.sql.statements import Script, guess_dialect
from mamba_py.ontology.schemas.sql.tokens import parse_clauses
from mamba_py.ontology.schemas.values import count_cells
from mamba_py.sources import LazySource

_DECLARATIONS = {
    r"CREATE\s+(OR\s+REPLACE\s+)?((UNLOGGED|EXTERNAL|FOREIGN|TRANSIENT|COLUMN|CACHED|MEMORY"
    r"|MULTISET|SET)\s+)?TABLE\b(?!\s*\[?#)": Definitions.create_table,
    r"CREATE\s+(TYPE|DOMAIN)\b": Definitions.create_type,
    r"ALTER\s+TABLE\b": Definitions.alter_table,
    r"COMMENT\s+ON\s+(TABLE|COLUMN)\b": Definitions.comment_on,
    r"EXEC(UTE)?\s+\S*sp_addextendedproperty\b": Definitions.extended_property,
}


def sql_nodes(source: LazySource, file: str) -> list[Node]:
    start = source.start(HEADER_BYTES)
    encoding, dialect = Encoding(start, file), guess_dialect(sample_text(start))
    chunks = codecs.iterdecode(source.chunks(), encoding.name, encoding.errors)
    script, definitions = Script(chunks, dialect, file), Definitions()
    for line, text in script:
        if re.match(r"COPY\s.*\sFROM\s+stdin", text, re.I | re.S):
            script.copied_lines(0)
        for opening, declare in _DECLARATIONS.items():
            if re.match(opening, text, re.I):
                try:
                    clauses = parse_clauses(encoding.mended(text), dialect)
                except (TokenError, ValueError):
                    cause = "a quote or parenthesis in the statement that starts here is not closed"
                    raise FileError(file, cause, line) from None
                declare(definitions, clauses)
    if not definitions.tables:
        raise FileError(file, "it has no CREATE TABLE statement that lists columns")
    return database_nodes([_table(table, definitions) for table in definitions.tables])


def _table(table: SqlTable, definitions: Definitions) -> Table:
    nodes = []
    for column in table.columns.values():
        values = count_cells(column.cells if table.rows else column.allowed)
        held = Column(values, table.rows, column.type)
        nodes.append(Node(column.name, definition=column.comment, column=held))
    foreign_keys = [
        ForeignKey(columns, definitions.full_name(target), targets)
        for columns, name, targets in table.foreign_keys
        if (target := definitions.table(name))
    ]
    return Table(
        definitions.full_name(table), nodes, table.comment, table.primary_key, foreign_keys
    )
