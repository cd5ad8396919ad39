"""The tables of a script as its statements leave them, and how they are found by name."""

from dataclasses import dataclass, field
from typing import NamedTuple

from mamba_py.ontology.schemas.columns import DataType

Name = tuple[str, ...]
"""The parts of a dotted name."""


class SqlForeignKey(NamedTuple):
    columns: list[str]
    table: Name
    targets: list[str]


@dataclass(eq=False)
class SqlColumn:
    name: str
    type: DataType | None = None
    comment: str = ""
    allowed: list[str] = field(default_factory=list, repr=False)


@dataclass(eq=False)
class SqlTable:
    name: Name
    columns: dict[str, SqlColumn] = field(default_factory=dict)
    """By their names in lower case."""
    comment: str = ""
    primary_key: list[str] = field(default_factory=list)
    foreign_keys: list[SqlForeignKey] = field(default_factory=list)
    is_dropped: bool = False

    def column(self, name: str) -> SqlColumn | None:
        return self.columns.get(name.lower())

    def rename_column(self, column: SqlColumn, name: str) -> None:
        def renamed(names: list[str]) -> list[str]:
            return [name if self.column(each) is column else each for each in names]

        self.primary_key = renamed(self.primary_key)
        self.foreign_keys = [
            key._replace(columns=renamed(key.columns)) for key in self.foreign_keys
        ]
        column.name = name
        self.columns = {each.name.lower(): each for each in self.columns.values()}


class Catalog:
    def __init__(self) -> None:
        self._tables: dict[str, list[SqlTable]] = {}
        """By the last part of their names, in lower case."""
        self.database: Name = ()
        """That of the latest `USE`, in which a bare name lies."""

    @property
    def tables(self) -> list[SqlTable]:
        """A script that ends by dropping all that it made, as a migration may, still means them."""
        made = [table for namesakes in self._tables.values() for table in namesakes]
        return [table for table in made if not table.is_dropped] or made

    def table(self, name: Name) -> SqlTable | None:
        """A name may be given with or without its schema."""
        namesakes = self._tables.get(name[-1].lower(), []) if name else []
        name = (*self.database, *name)
        fitting = [table for table in namesakes if _schema(table.name) == _schema(name)]
        fitting += [table for table in namesakes if not (_schema(table.name) and _schema(name))]
        return fitting[0] if fitting else None

    def full_name(self, table: SqlTable) -> str:
        """With its schema only where another table has its name."""
        is_shared = len(self._tables[table.name[-1].lower()]) > 1
        return ".".join(table.name[-2:]) if is_shared else table.name[-1]

    def add(self, table: SqlTable) -> None:
        """It replaces a table of that name in its schema."""
        namesakes = self._tables.setdefault(table.name[-1].lower(), [])
        namesakes[:] = [*(t for t in namesakes if _schema(t.name) != _schema(table.name)), table]

    def rename(self, table: SqlTable, name: str) -> None:
        self._tables[table.name[-1].lower()].remove(table)
        table.name = (*table.name[:-1], name)
        self.add(table)


def _schema(name: Name) -> str:
    return name[-2].lower() if len(name) > 1 else ""
