"""A Dask cluster as an `Executor`. Needs the `cluster` extra."""

import logging
import warnings
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from mamba_py.credentials import without_credentials
from mamba_py.errors import MambaError, MambaWarning, MissingExtraError

_CONNECT_SECONDS = 4


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """Connect to the scheduler at `address`. Leaving the block withdraws the waiting tasks."""
    try:
        from distributed import Client
    except ImportError:
        raise MissingExtraError("a Dask scheduler", "cluster") from None
    # Given no address, Dask would start a cluster of its own.
    if not address.strip():
        raise MambaError("the scheduler's address is empty; write it as tcp://HOST:PORT")
    shown = without_credentials(address)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        raise MambaError(
            f"no Dask scheduler answers at {shown} ({str(error).replace(address, shown)}); "
            "check that it runs, and write its address as tcp://HOST:PORT"
        ) from None
    try:
        if not client.nthreads():
            message = f"the scheduler at {shown} has no worker yet; waiting for one"
            warnings.warn(message, MambaWarning, stacklevel=3)
        # Dask would take the same arguments for the same task, though the files may have changed.
        yield client.get_executor(pure=False)
    finally:
        # After losing its scheduler, a closing client logs a long traceback that adds nothing.
        disabled = logging.root.manager.disable
        logging.disable(logging.ERROR)
        try:
            client.close()
        finally:
            logging.disable(disabled)
