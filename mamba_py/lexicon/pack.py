"""A file of named arrays that opens without being read.

One line of JSON gives each array's name, type and length. The arrays follow in that order,
little-endian and aligned. Nothing is compressed, so the bytes depend on the contents alone.
"""

import json
import mmap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

_ALIGNMENT = 8


def write_pack(path: Path, arrays: Mapping[str, NDArray[Any]]) -> None:
    stored = {name: array.astype(array.dtype.newbyteorder("<")) for name, array in arrays.items()}
    header = json.dumps([[name, array.dtype.str, len(array)] for name, array in stored.items()])
    content = bytearray(f"{header}\n".encode())
    for array in stored.values():
        content += bytes(-len(content) % _ALIGNMENT) + array.tobytes()
    path.write_bytes(content)


def read_pack(path: Path) -> dict[str, NDArray[Any]]:
    """Read-only views of the file's arrays."""
    with path.open("rb") as file:
        content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    header = json.loads(content.readline())
    offset = content.tell()
    arrays = {}
    for name, dtype, length in header:
        offset += -offset % _ALIGNMENT
        arrays[name] = np.frombuffer(content, dtype, length, offset)
        offset += arrays[name].nbytes
    return arrays
