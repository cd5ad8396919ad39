"""Choices and defaults that the library and its shells share. Cheap to import."""

from enum import StrEnum

DEFAULT_TIME_LIMIT = 300.0
"""Seconds that one MAP inference may take."""


class SolverName(StrEnum):
    CBC = "cbc"
    HIGHS = "highs"


class Only(StrEnum):
    CLASSES = "classes"
    PROPERTIES = "properties"
