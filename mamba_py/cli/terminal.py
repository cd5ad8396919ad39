"""Text for a terminal."""

import json
import math
import sys
from typing import TYPE_CHECKING, Any

from mamba_py.cli.status import clear_status
from mamba_py.errors import FileError
from mamba_py.printable import plain, stopped_early

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

_PIPE_CLOSED = 141


def show(text: str) -> None:
    """Print a result. A label that the terminal's encoding lacks is spelt out."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    show_bytes(f"{plain(text)}\n".encode(encoding, "backslashreplace"))


def new_table(*headings: str, **style: Any) -> "Table":
    from rich import box
    from rich.table import Table

    style.setdefault("box", box.HORIZONTALS)
    return Table(*headings, show_edge=False, pad_edge=False, **style)


def wide_console(**options: Any) -> "Console":
    """It prints cells as plain text, and whole: given too little width, Rich cuts figures off."""
    from rich.console import Console

    return Console(width=10_000, height=25, markup=False, emoji=False, highlight=False, **options)


def show_table(table: "Table") -> None:
    console = wide_console()
    with console.capture() as captured:
        console.print(table)
    show_bytes(captured.get().encode(console.encoding, "backslashreplace"))


def show_json(content: object) -> None:
    show_bytes(f"{json.dumps(content, indent=2)}\n".encode())


def show_bytes(content: bytes) -> None:
    clear_status()
    try:
        with open(1, "wb", closefd=False) as output:
            output.write(content)
    except BrokenPipeError:
        sys.exit(_PIPE_CLOSED)
    except OSError as error:
        raise FileError("standard output", f"cannot be written: {error.strerror}") from None


def tell(message: str) -> None:
    """Print progress, a warning or a summary, apart from the results."""
    clear_status()
    print(plain(message), file=sys.stderr)


def outcome(objective: float, optimal: bool, gap: float) -> str:
    if optimal:
        return f"objective {objective:.10g}, proved optimal"
    if math.isinf(gap):
        return f"{stopped_early(gap)}, and not proved optimal"
    return (
        f"objective {objective:.10g}; {stopped_early(gap)} "
        f"(no valid alignment scores above {objective + gap:.10g})"
    )
