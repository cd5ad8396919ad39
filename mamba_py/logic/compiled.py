"""Programs kept in the cache folder, since parsing a long rule file is a third of a small run."""

import hashlib
import io
import pickle
from contextlib import suppress
from pathlib import Path
from typing import Any

from mamba_py.cache import cache_folder
from mamba_py.errors import FileError
from mamba_py.files import replacing
from mamba_py.logic.program import Program

_MODULES = {f"mamba_py.logic.{name}" for name in ("formulas", "program", "wording")}


class _ProgramReader(pickle.Unpickler):
    """It builds nothing but the parts of a program, whoever wrote the file."""

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name) if module in _MODULES else None
        if not isinstance(found, type) or found.__module__ != module:
            raise pickle.UnpicklingError(name)
        return found


def read_cached_program(path: Path) -> Program:
    """As `read_program`. The copy is used only if the file and this package are as they were."""
    copy, key = cache_folder() / "rules" / f"{path.stem}.pickle", b""
    # A damaged pickle may raise anything.
    with suppress(Exception):
        key = _key(path)
        stream = io.BytesIO(copy.read_bytes())
        if stream.read(len(key)) == key and isinstance(
            found := _ProgramReader(stream).load(), Program
        ):
            return found

    from mamba_py.logic.parser import read_program

    program = read_program(path)
    with suppress(OSError, FileError):
        copy.parent.mkdir(parents=True, exist_ok=True)
        with replacing(copy) as draft:
            draft.write_bytes(key + pickle.dumps(program))
    return program


def _key(path: Path) -> bytes:
    sources = sorted(file for file in Path(__file__).parent.iterdir() if file.is_file())
    parts = bytes(path), path.read_bytes(), *(file.read_bytes() for file in sources)
    return hashlib.sha256(b"\0".join(parts)).digest()
