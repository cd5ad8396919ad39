"""The symbols of units of measure."""

import re

SI_UNIT = "(?:[glmsvw]|hz|mol|pa)"
UNIT = f"(?:[kmcdunµμ]?{SI_UNIT}|mcg|h|min|t|iu)"
"""Patterns for the symbol of a unit in small letters, without and with a prefix."""
_UNIT = re.compile(UNIT)

# Grams, litres and metres are left out of mega: MG, ML and MM are mostly milli in capitals.
_MEGA_OR_MILLI = ("W", "Wh", "V", "A", "J", "N", "Hz", "Pa", "Ω", "Bq", "eV")
SMALL_UNITS = {
    *(f"m{unit}" for unit in _MEGA_OR_MILLI),
    *(prefix + unit for prefix in "KMGT" for unit in ("b", "bps")),
    *(f"{prefix}m" for prefix in "mnuµμ"),
    *("ms", "Pa"),
}
"""Those that a capital would make another unit."""
CAPITAL_UNITS = {
    *(f"M{unit}" for unit in _MEGA_OR_MILLI),
    *(prefix + unit for prefix in "kKMGT" for unit in ("B", "Bps")),
    *(f"{prefix}M" for prefix in "mnuµμ"),
    *("mS", "pA"),
}
"""Those other units."""


def is_unit(token: str) -> bool:
    return _UNIT.fullmatch(token) is not None
