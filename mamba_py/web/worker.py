"""A program that runs matches one at a time, so that no upload can bring the server down.

Standard input has its options, then one job after another, all pickled. For each job it leaves a
file in the job's folder and prints a line with the HTTP status. It ends when its input does.
"""

import os
import pickle
import sys
import tempfile
import warnings
from contextlib import chdir, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from mamba_py.children import become_worker
from mamba_py.errors import MambaError, MambaWarning, SolverError
from mamba_py.printable import plain
from mamba_py.web.limits import MEBIBYTE

if TYPE_CHECKING:
    from mamba_py.options import Options

ANSWER = "answer"


def _cap_memory(mebibytes: int) -> None:
    # Windows has no such limit, and macOS refuses it.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (mebibytes * MEBIBYTE,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _answer(folder: Path, files: dict[str, str], options: "Options") -> tuple[int, bytes]:
    from mamba_py.alignment.oaei import to_xml
    from mamba_py.options import check_options
    from mamba_py.web.melt import match

    try:
        # This loads the embedding model, whose folder may be named by a relative path.
        check_options(options)
        # With relative paths, messages name the fields of the request.
        with chdir(folder):
            return 200, to_xml(match(files, options))
    except MambaError as error:
        return 500 if isinstance(error, SolverError) else 422, str(error).encode(errors="replace")


def _main(memory_mib: int) -> None:
    become_worker()
    # Only the status may reach the server's pipe, whatever a library prints.
    statuses = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    warnings.simplefilter("always", MambaWarning)
    warnings.showwarning = lambda message, *_, **__: print(
        plain(f"warning: {message}"), file=sys.stderr
    )
    _cap_memory(memory_mib)
    with suppress(EOFError, BrokenPipeError, MemoryError):
        options = pickle.load(sys.stdin.buffer)
        while True:
            folder, files = pickle.load(sys.stdin.buffer)
            # The server removes this folder, also if it has to kill the solver.
            tempfile.tempdir = str(folder)
            status, content = _answer(folder, files, options)
            # Relative IRIs were resolved against the folder, which is no business of the client.
            for own, neutral in ((folder.as_uri(), b"file://"), (f"{folder}{os.sep}", b"")):
                content = content.replace(own.encode(), neutral)
            (folder / ANSWER).write_bytes(content)
            print(status, file=statuses)


if __name__ == "__main__":
    _main(int(sys.argv[1]))
