"""The ways to select a match, and their defaults. Cheap to import."""

from enum import StrEnum

DEFAULT_BETA = 0.6
DEFAULT_THRESHOLD = 0.5
DEFAULT_DELTA = 0.1
DEFAULT_SAMPLES = 10_000


class Method(StrEnum):
    CESM = "cesm"
    EXACT = "exact"
    MCD = "mcd"
    MWBM = "mwbm"
    STABLE_MARRIAGE = "stable-marriage"
    DOMINANTS = "dominants"
    THRESHOLD = "threshold"
    MAX_DELTA = "max-delta"
    MAX_DELTA_MCD = "max-delta-mcd"
