"""What a table or database holds and declares for a column, beyond its name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class DataType(StrEnum):
    """A declared type, as coarse as it must be to mean the same in every format and dialect."""

    TEXT = "text"
    INTEGER = "integer"
    NUMBER = "number"
    """It may have decimals."""
    BOOLEAN = "boolean"
    DATE = "date"
    """With or without a time of day."""
    TIME = "time"
    BINARY = "binary"


@dataclass(frozen=True)
class Column:
    """A column of a table, or a field of records that holds plain values."""

    values: Mapping[str, int] = field(default_factory=dict, repr=False)
    """How many of the sampled rows have each value, as text. An empty cell is no value."""
    rows: int = 0
    """How many rows were sampled. A format without rows has 0, even if it lists allowed values."""
    declared_type: DataType | None = None
    is_key: bool = False
    """Whether it is declared as its table's primary key, or a part of that."""
    references: int | None = None
    """For a foreign key, the position among the schema's nodes of the column that it refers to."""
