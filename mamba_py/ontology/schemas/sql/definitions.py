"""What a script's statements declare: tables, columns, types, keys and comments."""

from dataclasses import dataclass, field

from mamba_py.ontology.schemas.columns import DataType
from mamba_py.ontology.schemas.sql.tokens import (
    Clause,
    Term,
    after,
    first_list,
    listed_names,
    listed_strings,
    split_name,
    starts,
    without,
)
from mamba_py.ontology.schemas.sql.types import sql_type

Name = tuple[str, ...]
"""The parts of a dotted name."""

_VERBS = {"ADD", "DROP", "MODIFY", "CHANGE", "RENAME", "ALTER"}
_CONSTRAINTS = {"CONSTRAINT", "PRIMARY", "FOREIGN", "UNIQUE", "CHECK", "LIKE"}
# In most dialects a column may have one of these names too.
_OTHER_ENTRIES = {"KEY", "INDEX", "FULLTEXT", "SPATIAL", "EXCLUDE", "PERIOD", "SUPPLEMENTAL"}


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
    foreign_keys: list[tuple[list[str], Name, list[str]]] = field(default_factory=list)
    is_dropped: bool = False

    def column(self, name: str) -> SqlColumn | None:
        return self.columns.get(name.lower())


class Definitions:
    """The tables as the statements so far have left them."""

    def __init__(self) -> None:
        self._tables: dict[str, list[SqlTable]] = {}
        self._types: dict[str, SqlColumn] = {}
        self._database: Name = ()

    @property
    def tables(self) -> list[SqlTable]:
        """A script that ends by dropping all that it made, as a migration may, still means them."""
        made = [table for namesakes in self._tables.values() for table in namesakes]
        return [table for table in made if not table.is_dropped] or made

    def table(self, name: Name) -> SqlTable | None:
        """A name may be given with or without its schema."""
        namesakes = self._tables.get(name[-1].lower(), []) if name else []
        name = (*self._database, *name)
        fitting = [table for table in namesakes if _schema(table.name) == _schema(name)]
        fitting += [table for table in namesakes if not (_schema(table.name) and _schema(name))]
        return fitting[0] if fitting else None

    def full_name(self, table: SqlTable) -> str:
        """With its schema only where another table has its name."""
        is_shared = len(self._tables[table.name[-1].lower()]) > 1
        return ".".join(table.name[-2:]) if is_shared else table.name[-1]

    def create_table(self, clauses: list[list[Term]]) -> None:
        name, rest = split_name(without(after(clauses[0], "TABLE"), "IF NOT EXISTS"))
        if not starts(rest, "("):
            return  # A copy or a partition of another table, or the result of a query.
        if name[-1].startswith("sqlite_"):
            return
        table = SqlTable((*self._database, *name), comment=_comment(rest[1:]) or _remarks(rest[:1]))
        for entry in first_list(rest):
            self._add(table, entry)
        for parent in first_list(after(rest, "INHERITS")):
            if inherited := self.table(split_name(parent)[0]):
                columns = inherited.columns.items()
                copies = {
                    key: SqlColumn(c.name, c.type, c.comment, c.allowed) for key, c in columns
                }
                table.columns = copies | table.columns
        self._register(table)

    def create_type(self, clauses: list[list[Term]]) -> None:
        name, rest = split_name(after(clauses[0], "TYPE") or after(clauses[0], "DOMAIN"))
        if name:
            self._types[name[-1].lower()] = self._column(name[-1], without(rest, "AS", "FROM"))

    def alter_table(self, clauses: list[list[Term]]) -> None:
        name, first = split_name(without(after(clauses[0], "TABLE"), "IF EXISTS", "ONLY"))
        if not (table := self.table(name)):
            return
        verb = ""
        for action in filter(None, (without(first, "WITH CHECK", "WITH NOCHECK"), *clauses[1:])):
            if action[0].keyword in _VERBS:
                verb, action = action[0].keyword, action[1:]
            elif not (action[0].keyword in _CONSTRAINTS or self._column("", action[1:]).type):
                continue  # An option. SQL Server says ADD only once for a list of entries.
            action = without(action, "COLUMN", "IF NOT EXISTS", "IF EXISTS")
            for entry in filter(None, first_list(action) if starts(action, "(") else [action]):
                self._alter(table, verb, entry)

    def drop_table(self, clauses: list[list[Term]]) -> None:
        for clause in (without(after(clauses[0], "TABLE"), "IF EXISTS"), *clauses[1:]):
            if table := self.table(split_name(clause)[0]):
                table.is_dropped = True

    def use(self, clauses: list[list[Term]]) -> None:
        """A dump of several MySQL databases names each once, before its tables."""
        self._database = split_name(clauses[0][1:])[0]

    def comment_on(self, clauses: list[list[Term]]) -> None:
        name, rest = split_name(clauses[0][3:])
        text = "".join(term.text for term in rest if term.is_string)
        if starts(clauses[0][2:], "TABLE"):
            self._describe(name, "", text)
        elif name:
            self._describe(name[:-1], name[-1], text)

    def extended_property(self, clauses: list[list[Term]]) -> None:
        """SQL Server's comment: a property, its text, and kinds and names from the schema down."""
        given = [clause[-1].text for clause in clauses if clause]
        if len(given) >= 6 and given[0] == "MS_Description":
            levels = dict(zip(map(str.upper, given[2::2]), given[3::2], strict=False))
            if "TABLE" in levels and (len(levels) == 2 or "COLUMN" in levels):
                self._describe((given[3], levels["TABLE"]), levels.get("COLUMN", ""), given[1])

    def _register(self, table: SqlTable) -> None:
        namesakes = self._tables.setdefault(table.name[-1].lower(), [])
        namesakes[:] = [*(t for t in namesakes if _schema(t.name) != _schema(table.name)), table]

    def _describe(self, name: Name, column: str, text: str) -> None:
        if (table := self.table(name)) and (owner := table.column(column) if column else table):
            owner.comment = text

    def _alter(self, table: SqlTable, verb: str, entry: Clause) -> None:
        column, new_name = table.column(entry[0].text), after(entry, "TO")
        if verb == "ADD" and not starts(entry, "DEFAULT"):
            self._add(table, entry)
        elif verb == "RENAME" and starts(entry, "TO") and new_name:
            self._tables[table.name[-1].lower()].remove(table)
            table.name = (*table.name[:-1], split_name(new_name)[0][-1])
            self._register(table)
        elif column and verb == "DROP":
            del table.columns[column.name.lower()]
        elif column and verb == "RENAME" and new_name:
            _rename(table, column, new_name[0].text)
        elif column and verb in ("MODIFY", "CHANGE", "ALTER") and len(entry) > 1:
            if verb == "CHANGE":
                entry = entry[1:]
                _rename(table, column, entry[0].text)
            changed = self._column(column.name, without(entry[1:], "SET DATA", "TYPE"))
            if not starts(entry[1:], "SET") or starts(entry[1:], "SET", "DATA"):
                column.type = changed.type or column.type
            column.comment = _comment(entry[1:]) or column.comment

    def _add(self, table: SqlTable, entry: Clause) -> None:
        if self._is_column(entry):
            column = self._column(entry[0].text, entry[1:])
            column.comment = _comment(entry[1:]) or _remarks(entry)
            table.columns[column.name.lower()] = column
            primary_key = foreign_key = [column.name]
        else:
            primary_key = listed_names(after(entry, "PRIMARY", "KEY"))
            foreign_key = listed_names(after(entry, "FOREIGN", "KEY"))
        if starts(after(entry, "PRIMARY"), "KEY"):
            table.primary_key = primary_key
        if reference := after(entry, "REFERENCES"):
            target, rest = split_name(reference)
            table.foreign_keys.append((foreign_key, target, listed_names(rest[:1])))
        for check in first_list(after(entry, "CHECK")):
            if starts(check[1:], "IN") and (checked := table.column(check[0].text)):
                checked.allowed = list(listed_strings(check))

    def _is_column(self, entry: Clause) -> bool:
        if entry[0].keyword not in _OTHER_ENTRIES:
            return entry[0].keyword not in _CONSTRAINTS
        # `key varchar(9)` is a column, and `KEY date (date)` an index.
        sizes = listed_names(entry[2:3])
        is_typed = len(entry) == 1 or self._column("", entry[1:]).type is not None
        return is_typed and all(size.isdigit() or size.upper() == "MAX" for size in sizes)

    def _column(self, name: str, declaration: Clause) -> SqlColumn:
        type_name, rest = split_name(declaration)
        if not type_name:
            return SqlColumn(name)
        if defined := self._types.get(type_name[-1].lower()):
            return SqlColumn(name, defined.type, allowed=defined.allowed)
        if starts(rest, "("):
            details = f"({','.join(listed_names(rest))})"
        else:
            details = "".join(f" {term.text}" for term in rest[:2])
        allowed = list(listed_strings(rest[:1])) if type_name[-1].upper() in ("ENUM", "SET") else []
        return SqlColumn(name, sql_type(type_name[-1] + details), allowed=allowed)


def _rename(table: SqlTable, column: SqlColumn, name: str) -> None:
    def renamed(names: list[str]) -> list[str]:
        return [name if table.column(each) is column else each for each in names]

    table.primary_key = renamed(table.primary_key)
    table.foreign_keys = [(renamed(own), to, targets) for own, to, targets in table.foreign_keys]
    column.name = name
    table.columns = {each.name.lower(): each for each in table.columns.values()}


def _schema(name: Name) -> str:
    return name[-2].lower() if len(name) > 1 else ""


def _comment(clause: Clause) -> str:
    """The text of MySQL's `COMMENT`, or of BigQuery's `OPTIONS (description = ...)`."""
    options = [after(option, "DESCRIPTION") for option in first_list(after(clause, "OPTIONS"))]
    texts = (without(given, "=") for given in (after(clause, "COMMENT"), *options))
    return next((text[0].text for text in texts if text and text[0].is_string), "")


def _remarks(clause: Clause) -> str:
    """The `--` and `/* */` comments, without MySQL's `/*! */`, which are code."""
    comments = (text for term in clause for text in term.comments if not text.startswith("!"))
    return " ".join(" ".join(comments).split())
