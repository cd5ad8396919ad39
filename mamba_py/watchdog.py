"""A program that clears up after its parent, which a SIGKILL leaves no chance to do so itself.

Each line of standard input is `+` or `-`, a kind and a value, and adds or withdraws something to
clear up. The input ends when the parent does. It imports nothing of mamba-py, to start quickly.
"""

import os
import sys

PROCESS = b"p"
"""The value is an id as `kill` takes it: that of a process group is negative."""
FOLDER = b"f"
"""The value is the bytes of an absolute path, in hexadecimal."""

_SIGKILL = 9


def kill(process_id: int) -> None:
    # contextlib would double the time that this program takes to start.
    try:  # noqa: SIM105
        os.kill(process_id, _SIGKILL)
    except OSError:
        pass


def _main() -> None:
    left: set[bytes] = set()
    for line in sys.stdin.buffer:
        (left.add if line.startswith(b"+") else left.discard)(line[1:].rstrip())
    for entry in left:
        if entry.startswith(PROCESS):
            kill(int(entry[1:]))
    for entry in left:
        if entry.startswith(FOLDER):
            import shutil

            shutil.rmtree(bytes.fromhex(entry[1:].decode()), ignore_errors=True)


if __name__ == "__main__":
    _main()
