"""`mamba-py serve`."""

import os
import signal
import warnings
from typing import TYPE_CHECKING, Annotated

import typer

from mamba_py.cli.options import publishing
from mamba_py.cli.terminal import tell
from mamba_py.errors import MambaWarning
from mamba_py.web.limits import DEFAULT_HOST, DEFAULT_PORT, ServiceLimits

if TYPE_CHECKING:
    from mamba_py.options import Options


@publishing
def serve_command(
    source: Annotated[
        str | None, typer.Argument(metavar="[SOURCE]", help="The first ontology to review.")
    ] = None,
    target: Annotated[
        str | None, typer.Argument(metavar="[TARGET]", help="The second ontology to review.")
    ] = None,
    host: Annotated[
        str, typer.Option(metavar="H", help="The address to listen on.")
    ] = DEFAULT_HOST,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes a free one.")
    ] = DEFAULT_PORT,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Answer to this host name too. Repeatable."),
    ] = None,
    max_upload: Annotated[
        int, typer.Option(metavar="MIB", min=1, help="The size of a /match request.")
    ] = ServiceLimits.upload_mib,
    max_memory: Annotated[
        int, typer.Option(metavar="MIB", min=512, help="The memory of one match.")
    ] = ServiceLimits.memory_mib,
    jobs: Annotated[
        int, typer.Option(metavar="N", min=1, help="Matches that run at once.")
    ] = ServiceLimits.jobs,
    *,
    options: "Options",
) -> None:
    """Review an alignment in the browser, and answer MELT's POST /match."""
    from mamba_py.web.server import serve

    # Every decision solves again, and would repeat each warning.
    warnings.simplefilter("once", MambaWarning)
    # The server shuts down in good order and then passes the signal on. Unwinding from there would
    # wait for a review's thread that is solving, up to the time limit.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: os._exit(128 + number))
    serve(
        source,
        target,
        host=host,
        port=port,
        allowed_hosts=allow_host or (),
        limits=ServiceLimits(max_upload, max_memory, jobs),
        announce=tell,
        **options,
    )
