"""The confidences that matchers write after a division by zero, or for a missing value."""

import math
import warnings

from mamba_py.errors import MambaWarning
from mamba_py.tables import DelimitedTable, Row

# As Java, JavaScript, Python, R and XML Schema spell them.
_MISSING = ("nan", "-nan", "na", "null", "none", "undefined")
_NO_NUMBERS = {
    **dict.fromkeys((*_MISSING, "-inf", "-infinity"), 0.0),
    **dict.fromkeys(("inf", "+inf", "infinity", "+infinity"), 1.0),
}


def is_missing(text: str) -> bool:
    return text.lower() in _MISSING


def _stand_in(text: str, file: str) -> float | None:
    """None unless the text is such a value. An unknown confidence must not pass for certainty."""
    value = _NO_NUMBERS.get(text.strip().lower())
    if value is not None:
        message = f"{file}: the confidence {text.strip()} is read as {value:g}"
        warnings.warn(message, MambaWarning, stacklevel=2)
    return value


def confidence_in(table: DelimitedTable, row: Row, column: int | None) -> float:
    """1 if the row gives none."""
    value = _stand_in(row.cell(column), table.file)
    return table.number(row, column, 1.0) if value is None else value


def parse_confidence(text: str, file: str) -> float | None:
    """Any number: some matchers write one above 1, or in their locale. None if it is no number."""
    if (value := _stand_in(text, file)) is not None:
        return value
    try:
        value = float(text.replace(",", ".") or 1)
    except ValueError:
        return None
    return value if math.isfinite(value) else _stand_in(str(value), file)
