"""What a script's statements declare: tables, columns, types, keys and comments."""

from dataclasses import replace

from mamba_py.ontology.schemas.sql.tables import Catalog, Name, SqlColumn, SqlForeignKey, SqlTable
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

_VERBS = {"ADD", "DROP", "MODIFY", "CHANGE", "RENAME", "ALTER"}
_CONSTRAINTS = {"CONSTRAINT", "PRIMARY", "FOREIGN", "UNIQUE", "CHECK", "LIKE"}
# In most dialects a column may have one of these names too.
_OTHER_ENTRIES = {"KEY", "INDEX", "FULLTEXT", "SPATIAL", "EXCLUDE", "PERIOD", "SUPPLEMENTAL"}


class Definitions:
    """A method for each kind of statement, which changes the catalog as a database would."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._types: dict[str, SqlColumn] = {}

    def create_table(self, clauses: list[list[Term]]) -> None:
        name, rest = split_name(without(after(clauses[0], "TABLE"), "IF NOT EXISTS"))
        if not starts(rest, "("):
            return  # A copy or a partition of another table, or the result of a query.
        if name[-1].startswith("sqlite_"):
            return
        table = SqlTable(
            (*self._catalog.database, *name),
            comment=_declared_comment(rest[1:]) or _comments_in_code(rest[:1]),
        )
        for entry in first_list(rest):
            self._add_entry(table, entry)
        for parent in first_list(after(rest, "INHERITS")):
            if inherited := self._catalog.table(split_name(parent)[0]):
                copies = {key: replace(column) for key, column in inherited.columns.items()}
                table.columns = copies | table.columns
        self._catalog.add(table)

    def create_type(self, clauses: list[list[Term]]) -> None:
        name, rest = split_name(after(clauses[0], "TYPE") or after(clauses[0], "DOMAIN"))
        if name:
            self._types[name[-1].lower()] = self._typed_column(
                name[-1], without(rest, "AS", "FROM")
            )

    def alter_table(self, clauses: list[list[Term]]) -> None:
        name, first = split_name(without(after(clauses[0], "TABLE"), "IF EXISTS", "ONLY"))
        if not (table := self._catalog.table(name)):
            return
        verb = ""
        for action in filter(None, (without(first, "WITH CHECK", "WITH NOCHECK"), *clauses[1:])):
            if action[0].keyword in _VERBS:
                verb, action = action[0].keyword, action[1:]
            elif not (action[0].keyword in _CONSTRAINTS or self._typed_column("", action[1:]).type):
                continue  # An option. SQL Server says ADD only once for a list of entries.
            action = without(action, "COLUMN", "IF NOT EXISTS", "IF EXISTS")
            for entry in filter(None, first_list(action) if starts(action, "(") else [action]):
                self._alter(table, verb, entry)

    def drop_table(self, clauses: list[list[Term]]) -> None:
        for clause in (without(after(clauses[0], "TABLE"), "IF EXISTS"), *clauses[1:]):
            if table := self._catalog.table(split_name(clause)[0]):
                table.is_dropped = True

    def use(self, clauses: list[list[Term]]) -> None:
        """A dump of several MySQL databases names each once, before its tables."""
        self._catalog.database = split_name(clauses[0][1:])[0]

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

    def _describe(self, name: Name, column: str, text: str) -> None:
        if (table := self._catalog.table(name)) and (
            owner := table.column(column) if column else table
        ):
            owner.comment = text

    def _alter(self, table: SqlTable, verb: str, entry: Clause) -> None:
        column, new_name = table.column(entry[0].text), after(entry, "TO")
        if verb == "ADD" and not starts(entry, "DEFAULT"):
            self._add_entry(table, entry)
        elif verb == "RENAME" and starts(entry, "TO") and new_name:
            self._catalog.rename(table, split_name(new_name)[0][-1])
        elif column and verb == "DROP":
            del table.columns[column.name.lower()]
        elif column and verb == "RENAME" and new_name:
            table.rename_column(column, new_name[0].text)
        elif column and verb in ("MODIFY", "CHANGE", "ALTER") and len(entry) > 1:
            if verb == "CHANGE":
                entry = entry[1:]
                table.rename_column(column, entry[0].text)
            changed = self._typed_column(column.name, without(entry[1:], "SET DATA", "TYPE"))
            if not starts(entry[1:], "SET") or starts(entry[1:], "SET", "DATA"):
                column.type = changed.type or column.type
            column.comment = _declared_comment(entry[1:]) or column.comment

    def _add_entry(self, table: SqlTable, entry: Clause) -> None:
        """A column with its constraints, or a constraint on the table."""
        if self._is_column(entry):
            column = self._typed_column(entry[0].text, entry[1:])
            column.comment = _declared_comment(entry[1:]) or _comments_in_code(entry)
            table.columns[column.name.lower()] = column
            primary_key = foreign_key = [column.name]
        else:
            primary_key = listed_names(after(entry, "PRIMARY", "KEY"))
            foreign_key = listed_names(after(entry, "FOREIGN", "KEY"))
        if starts(after(entry, "PRIMARY"), "KEY"):
            table.primary_key = primary_key
        if reference := after(entry, "REFERENCES"):
            target, rest = split_name(reference)
            table.foreign_keys.append(SqlForeignKey(foreign_key, target, listed_names(rest[:1])))
        for check in first_list(after(entry, "CHECK")):
            if starts(check[1:], "IN") and (checked := table.column(check[0].text)):
                checked.allowed = list(listed_strings(check))

    def _is_column(self, entry: Clause) -> bool:
        if entry[0].keyword not in _OTHER_ENTRIES:
            return entry[0].keyword not in _CONSTRAINTS
        # `key varchar(9)` is a column, and `KEY date (date)` an index.
        sizes = listed_names(entry[2:3])
        is_typed = len(entry) == 1 or self._typed_column("", entry[1:]).type is not None
        return is_typed and all(size.isdigit() or size.upper() == "MAX" for size in sizes)

    def _typed_column(self, name: str, declaration: Clause) -> SqlColumn:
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


def _declared_comment(clause: Clause) -> str:
    """The text of MySQL's `COMMENT`, or of BigQuery's `OPTIONS (description = ...)`."""
    options = [after(option, "DESCRIPTION") for option in first_list(after(clause, "OPTIONS"))]
    texts = (without(given, "=") for given in (after(clause, "COMMENT"), *options))
    return next((text[0].text for text in texts if text and text[0].is_string), "")


def _comments_in_code(clause: Clause) -> str:
    """The `--` and `/* */` comments, without MySQL's `/*! */`, which are code."""
    comments = (text for term in clause for text in term.comments if not text.startswith("!"))
    return " ".join(" ".join(comments).split())
