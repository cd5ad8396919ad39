"""Text for a terminal."""

import json
import re
import sys

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """The text with its control codes spelt out, so that a label cannot steer the terminal."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def show(text: str) -> None:
    """Print a result."""
    print(plain(text))


def show_json(content: object) -> None:
    print(json.dumps(content, indent=2))


def tell(message: str) -> None:
    """Print progress, a warning or a summary, apart from the results."""
    print(plain(message), file=sys.stderr)


def outcome(objective: float, optimal: bool, gap: float) -> str:
    if optimal:
        return f"objective {objective:.10g}, proved optimal"
    return (
        f"objective {objective:.10g}; stopped at the time limit with a gap of {gap:.6g} "
        f"(no valid alignment scores above {objective + gap:.10g})"
    )
