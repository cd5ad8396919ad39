"""The cells of rows, as `INSERT ... VALUES` and `COPY` write them."""

import re
from collections.abc import Iterator

ESCAPED_STRING = r"'(?:[^'\\]++|\\.|'')*+'"
MYSQL_STRING = ESCAPED_STRING + "|" + ESCAPED_STRING.replace("'", '"')
_STANDARD_STRING = rf"(?<=[Ee]){ESCAPED_STRING}|'(?:[^']++|'')*+'"
_ESCAPE = re.compile(r"\\(.)", re.S)
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "0": "", "Z": ""}
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_CONVERSION = re.compile(r"(?:CAST|TO_DATE|TO_TIMESTAMP\w*)\s*\(\s*", re.I)
_BEFORE_STRING = re.compile(
    r"(?:[NEB]|_(?!binary)\w+\s*|(?:DATE|TIME|TIMESTAMP)\s*)?(?=['\"])", re.I
)


class ValuesSyntax:
    """What follows `VALUES` in one dialect."""

    def __init__(self, dialect: str) -> None:
        self._is_mysql = dialect == "mysql"
        string = MYSQL_STRING if self._is_mysql else _STANDARD_STRING
        self._string = re.compile(string, re.S)
        inside = rf"""[^'"()]++|{string}|\""""
        nested = rf"\((?:{inside}|\((?:{inside}|\((?:{inside})*+\))*+\))*+\)"
        comments = r"(?:\s++|--[^\n]*+|/\*.*?\*/)*+"
        self._opening = re.compile(rf"{comments},?{comments}\(", re.S)
        self._cell = re.compile(rf"""{comments}((?:[^'"(),]++|{string}|{nested})*+)([,)])""", re.S)

    def rows(self, text: str) -> Iterator[list[str]]:
        at = 0
        while found := self._opening.match(text, at):
            row = []
            while found := self._cell.match(text, found.end()):
                row.append(self._literal(found[1].rstrip()))
                if found[2] == ")":
                    break
            if not found:
                return
            at = found.end()
            yield row

    def _literal(self, expression: str) -> str:
        """Empty for NULL, and for what would have to be computed."""
        if _NUMBER.fullmatch(expression):
            return expression
        if expression.lower() in ("true", "false"):
            return expression.lower()
        conversion = _CONVERSION.match(expression)
        at = conversion.end() if conversion else 0
        prefix = _BEFORE_STRING.match(expression, at)
        found = (
            self._string.match(expression, prefix.end())
            if prefix
            else _NUMBER.match(expression, at)
        )
        if not found or not re.match(r"\s*(?:$|::|,|\)|AS\s)", expression[found.end() :], re.I):
            return ""
        if not prefix:
            return found[0]
        quote, text = found[0][0], found[0][1:-1]
        if self._is_mysql or prefix[0] in ("E", "e"):
            text = _unescaped(text)
        return text.replace(2 * quote, quote)


def copied_rows(text: str) -> Iterator[list[str]]:
    """Each row follows a line break and ends with one, unless it is cut off."""
    for row in re.finditer(r"(?<=\n)([^\n]*+)\n", text):
        cells = row[1].split("\t")
        yield ["" if cell == r"\N" else _unescaped(cell) for cell in cells]


def _unescaped(text: str) -> str:
    return (
        _ESCAPE.sub(lambda found: _ESCAPED.get(found[1], found[1]), text) if "\\" in text else text
    )
