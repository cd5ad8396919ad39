"""Cells as text, so that one table has the same values in every format."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from numbers import Integral, Real
from uuid import UUID

LONGEST_VALUE = 1000
"""Characters. A longer cell is cut."""

_LARGEST_EXACT_FLOAT = 2**53


def cell_text(cell: object) -> str:
    """Empty for a cell that is missing, binary or no plain value."""
    match cell:
        case str():
            text = cell.strip().rstrip("\0").replace("\r\n", "\n")[:LONGEST_VALUE].rstrip()
            # JSON and Python allow half a surrogate pair, which no output can hold.
            return text if text.isascii() else text.encode(errors="replace").decode()
        case None:
            return ""
        case bool():
            return "true" if cell else "false"
        case int() | Integral() | UUID() | timedelta():
            return str(cell)[:LONGEST_VALUE]
        case Decimal():
            return f"{cell:f}"[:LONGEST_VALUE] if cell.is_finite() else ""
        case float() | Real():
            return _number_text(float(cell))
        case datetime():
            return cell.isoformat(" ").removesuffix(" 00:00:00")
        case date() | time():
            return cell.isoformat()
    return ""


def column_name(key: object) -> str:
    """A name on one line. That of a frame's column may be a number, or a tuple of levels."""
    parts = key if isinstance(key, tuple) else (key,)
    texts = (cell_text(part) or ("" if part is None else str(part)) for part in parts)
    return " ".join(" ".join(texts).split())


def count_cells(cells: Iterable[object]) -> dict[str, int]:
    """How many of the cells have each value."""
    return dict(Counter(filter(None, map(cell_text, cells))))


def tidy_counts(counts: Mapping[str, int]) -> dict[str, int]:
    """Like `count_cells`, and faster, for text that has been counted as it stands."""
    tidy: dict[str, int] = {}
    for cell, count in counts.items():
        if text := cell_text(cell):
            tidy[text] = tidy.get(text, 0) + count
    return tidy


def _number_text(number: float) -> str:
    """Many formats store whole numbers as floats, if only because some are missing."""
    if math.isnan(number):
        return ""
    is_whole = number.is_integer() and abs(number) <= _LARGEST_EXACT_FLOAT
    return str(int(number)) if is_whole else repr(number)
