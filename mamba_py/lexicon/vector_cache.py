"""The vectors that one model has computed, kept on disk for later runs."""

import hashlib
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mamba_py.cache import cache_folder

Matrix: TypeAlias = NDArray[np.float32]
_Stored: TypeAlias = NDArray[np.float16]
_SECONDS_TO_WAIT = 60


class VectorCache:
    """Texts are stored only as digests. A cache that cannot be used costs time and nothing else."""

    def __init__(self, fingerprint: str) -> None:
        self._name = f"{fingerprint}.sqlite"

    def read(self, texts: Sequence[str]) -> dict[str, _Stored]:
        found = {}
        with suppress(OSError, sqlite3.Error), self._opened() as database:
            for text in set(texts):
                query = "SELECT vector FROM vectors WHERE digest = ?"
                if row := database.execute(query, (_digest(text),)).fetchone():
                    found[text] = np.frombuffer(row[0], np.float16)
        return found

    def write(self, texts: Sequence[str], vectors: Matrix) -> dict[str, _Stored]:
        """Returns them rounded as they are stored, so that the next run sees the same numbers."""
        stored = dict(zip(texts, vectors.astype(np.float16), strict=True))
        rows = [(_digest(text), vector.tobytes()) for text, vector in stored.items()]
        with suppress(OSError, sqlite3.Error), self._opened() as database:
            database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
        return stored

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        folder = cache_folder() / "vectors"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with closing(sqlite3.connect(folder / self._name, _SECONDS_TO_WAIT)) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS vectors (digest PRIMARY KEY, vector)")
            database.execute("BEGIN")
            yield database


def _digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=16).digest()
