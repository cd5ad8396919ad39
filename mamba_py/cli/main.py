"""The `mamba-py` command. Here alone an error becomes a message and a status."""

import os
import signal
import sys
import warnings
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Annotated

import typer

from mamba_py.cli.terminal import tell
from mamba_py.errors import MambaError, MambaWarning

COMMANDS = (
    "align",
    "explain",
    "evaluate",
    "learn",
    "batch",
    "compare",
    "select",
    "matrix",
    "check",
    "repair",
    "diff",
    "serve",
)
"""The module `cli.x` has the function `x_command`."""


def _application(arguments: Sequence[str]) -> typer.Typer:
    """It has only the command that is asked for, since each takes time to set up."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    for name in set(arguments[:1]).intersection(COMMANDS) or COMMANDS:
        app.command(name)(getattr(import_module(f"{__package__}.{name}"), f"{name}_command"))
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"mamba-py {version('mamba-py')}")
        raise typer.Exit


def _options(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Match ontologies by deciding word meanings and correspondences together."""


def main() -> None:
    # The arithmetic here is too small for threads, and starting them slows NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Unwinding, as Ctrl-C does, stops the solver and removes unfinished files.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    # Under nohup a hang-up is ignored, and stays so. A server listens only for SIGTERM.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    with warnings.catch_warnings():
        warnings.simplefilter("always", MambaWarning)
        tell_once = cache(tell)
        warnings.showwarning = lambda message, *_, **__: tell_once(f"warning: {message}")
        try:
            _application(sys.argv[1:])(prog_name="mamba-py")
        except (MambaError, MemoryError) as error:
            tell(f"error: {error if isinstance(error, MambaError) else 'out of memory'}")
            sys.exit(2)
