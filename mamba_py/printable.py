"""Users' text made safe to print, and phrases that several messages share."""

import math
import re
from collections.abc import Sequence

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_LONGEST_CAUSE = 120


def brief(message: str, longest: int = _LONGEST_CAUSE) -> str:
    """Parsers quote the input, which may be long and hold anything."""
    text = " ".join("".join(c if c.isprintable() else " " for c in message[:1000]).split())
    return text if len(text) <= longest else text[:longest] + "..."


def plain(text: str) -> str:
    """The text with its control codes spelt out, so that a label cannot steer the terminal."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def counted(number: int, noun: str) -> str:
    """With the plural that an `s` makes.

    >>> counted(1, "pair"), counted(1200, "pair")
    ('1 pair', '1,200 pairs')
    """
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listed(texts: Sequence[str], conjunction: str = "and", most: int = 8) -> str:
    """As a sentence lists them.

    >>> listed("abc"), listed("abcde", "or", most=2)
    ('a, b and c', 'a, b or 3 more')
    """
    shown = [*texts[:most], f"{len(texts) - most} more"] if len(texts) > most + 1 else texts
    return f" {conjunction} ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))


def stopped_early(gap: float) -> str:
    """Of a run that was not proved optimal. The gap is infinite if simpler rules stood in.

    >>> stopped_early(0.25)
    'stopped at the time limit with a gap of 0.25'
    """
    how = "before all evidence was weighed" if math.isinf(gap) else f"with a gap of {gap:.6g}"
    return f"stopped at the time limit {how}"


def optimality(optimal: bool, gap: float, digits: int = 6) -> str:
    """Short enough for a table.

    >>> optimality(True, 0), optimality(False, 0.25), optimality(False, math.inf)
    ('optimal', 'gap 0.25', 'not proved optimal')
    """
    if optimal:
        return "optimal"
    return "not proved optimal" if math.isinf(gap) else f"gap {gap:.{digits}g}"
