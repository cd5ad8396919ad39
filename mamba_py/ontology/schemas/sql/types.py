"""The names that databases give to types. SQLite takes those of every dialect."""

import re
from collections.abc import Iterable

from mamba_py.ontology.schemas.columns import DataType
from mamba_py.ontology.schemas.values import count_cells

_NAMES = {
    DataType.BINARY: r"\w*blob|(var)?binary(?! *_)|bytea|bytes|image|(long )?raw|bfile",
    DataType.BOOLEAN: r"bool(ean)?|bit(?! *(\( *([2-9]|\d\d)|varying))|tinyint *\( *1 *\)",
    DataType.INTEGER: (
        r"(unsigned )?(tiny|small|medium|big|big |huge|byte|u)?(int(eger)?|serial)\d*|year"
        r"|(number|numeric|decimal) *\( *(\d+|[\d*]+ *, *0) *\)"
    ),
    DataType.NUMBER: r"number|(big)?numeric|dec(imal)?|(binary_)?(float\d*|double)|real|\w*money",
    DataType.DATE: r"date\d*|(small)?datetime\w*|timestamp\w*",
    DataType.TIME: r"time(tz)?",
    DataType.TEXT: r"\w*(char2?|character|text|clob)|national|string|enum|set|uuid|uniquei\w+",
}
_TRUTH: dict[object, bool] = dict.fromkeys((1, "1", "t"), True) | dict.fromkeys(
    (0, "0", "f"), False
)
_PATTERNS = {kind: re.compile(rf"(?:{names})(?!\w)", re.I) for kind, names in _NAMES.items()}


def sql_type(declaration: str) -> DataType | None:
    """For a type as it is written, such as `NUMBER(10, 0)`. None if it is of no known kind."""
    return next((kind for kind, names in _PATTERNS.items() if names.match(declaration)), None)


def count_typed(cells: Iterable[object], declared: DataType | None) -> dict[str, int]:
    """Like `count_cells`, for a database's ways to store truth and bytes."""
    if declared is DataType.BOOLEAN:
        cells = (_TRUTH.get(cell, cell) for cell in cells)
    return count_cells(() if declared is DataType.BINARY else cells)
