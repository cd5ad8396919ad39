"""Output files, which are replaced whole or not at all."""

import errno
import os
import shutil
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from mamba_py.errors import FileError
from mamba_py.settings import is_table_name
from mamba_py.sources import local_path

# What /dev/stdout or /dev/fd/3 leads to may be a regular file, but the shell holds it open.
_DESCRIPTOR_FOLDERS = (Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd"))


@contextmanager
def replacing(path: str | PathLike[str], *, durable: bool = False) -> Iterator[Path]:
    """Yield a temporary path to write to, which becomes `path` if the block ends well.

    An existing file keeps its permissions, and a symbolic link stays a link. A device or pipe
    cannot be replaced, so it is sent the finished content instead. A `durable` file outlasts a
    power cut that follows the block.
    """
    with _drafting(path) as draft:
        yield draft
        if is_stream(path):
            with draft.open("rb") as content, Path(path).open("ab") as stream:
                shutil.copyfileobj(content, stream)
        else:
            target = Path(path).resolve()
            if durable:
                _sync(draft, os.O_RDWR)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
            if durable:
                # Windows and some network file systems cannot do this for a folder.
                with suppress(OSError):
                    _sync(target.parent, os.O_RDONLY)


def check_writable(path: str | PathLike[str]) -> None:
    """Raise the FileError that writing to `path` would raise, and change nothing."""
    with _drafting(path) as draft:
        draft.touch()


def check_not_an_input(path: str | PathLike[str], inputs: Iterable[str | PathLike[str]]) -> None:
    """Refuse to overwrite a file that the command reads: ontologies end in `.rdf` too."""
    for given in filter(None, map(local_path, inputs)):
        with suppress(OSError):
            is_same = os.path.realpath(path) == os.path.realpath(given) or Path(path).samefile(
                given
            )
            if is_same and not is_stream(path):
                raise FileError(path, "this command already uses that file; choose another")
        with suppress(OSError):
            place = Path(os.path.realpath(path))
            if is_table_name(place.name) and place.parent.samefile(given):
                raise FileError(path, "this command reads that folder's tables; choose another")


def is_stream(path: str | PathLike[str]) -> bool:
    """Whether `path` is a device, a pipe or an open descriptor such as /dev/stdout."""
    try:
        mode = Path(path).stat().st_mode
    except OSError:
        return False
    if stat.S_ISREG(mode):
        return Path(path).absolute().parent in _DESCRIPTOR_FOLDERS
    return not stat.S_ISDIR(mode)


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def _drafting(path: str | PathLike[str]) -> Iterator[Path]:
    try:
        # In a folder of its own the draft has the target's name and the usual permissions of
        # a new file, and yet nobody else can read it.
        with TemporaryDirectory(prefix=".mamba-py-", dir=_draft_folder(path)) as folder:
            yield Path(folder, Path(path).name)
    except OSError as error:
        raise FileError(path, f"cannot be written: {error.strerror or error}") from error


def _draft_folder(path: str | PathLike[str]) -> Path | None:
    """The target's own folder, since only a rename within one file system is atomic."""
    target = Path(path)
    if target.is_dir() or os.fspath(path).endswith(os.sep):
        raise IsADirectoryError(errno.EISDIR, "it is a folder")
    # A rename asks only for the folder's permission, and would get past a read-only file.
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only")
    if is_stream(target):
        return None
    target = Path(os.path.realpath(target))
    if target.is_symlink():
        raise OSError(errno.ELOOP, "its symbolic links form a loop")
    if not target.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, f"there is no folder {target.parent}")
    return target.parent
