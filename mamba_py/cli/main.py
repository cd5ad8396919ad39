"""The `mamba-py` command. Here alone an error becomes a message and a status."""

import os
import signal
import sys
import warnings
from functools import cache
from typing import Annotated

import typer

from mamba_py.cli.align import align_command
from mamba_py.cli.batch import batch_command
from mamba_py.cli.check import check_command
from mamba_py.cli.compare import compare_command
from mamba_py.cli.diff import diff_command
from mamba_py.cli.evaluate import evaluate_command
from mamba_py.cli.explain import explain_command
from mamba_py.cli.learn import learn_command
from mamba_py.cli.matrix import matrix_command
from mamba_py.cli.repair import repair_command
from mamba_py.cli.select import select_command
from mamba_py.cli.serve import serve_command
from mamba_py.cli.terminal import tell
from mamba_py.errors import MambaError, MambaWarning

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("align")(align_command)
app.command("explain")(explain_command)
app.command("evaluate")(evaluate_command)
app.command("learn")(learn_command)
app.command("batch")(batch_command)
app.command("compare")(compare_command)
app.command("select")(select_command)
app.command("matrix")(matrix_command)
app.command("check")(check_command)
app.command("repair")(repair_command)
app.command("diff")(diff_command)
app.command("serve")(serve_command)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"mamba-py {version('mamba-py')}")
        raise typer.Exit


@app.callback()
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
            app(prog_name="mamba-py")
        except (MambaError, MemoryError) as error:
            tell(f"error: {error if isinstance(error, MambaError) else 'out of memory'}")
            sys.exit(2)
