"""Receiving the files of a match request into a folder, within a limit on size."""

import asyncio
import gzip
import zlib
from collections.abc import AsyncIterator
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

from python_multipart.exceptions import FormParserError
from python_multipart.multipart import MultipartParser, parse_options_header
from starlette.requests import ClientDisconnect, Request

from mamba_py.web.limits import MEBIBYTE, RequestError

_REQUIRED = ("source", "target")
_FIELDS = (*_REQUIRED, "inputAlignment", "parameters")
_LONGEST_HEADERS = 16 << 10
_LONGEST_NAME = 200
_SILENCE = 30.0
"""Seconds that a client may send nothing, while it holds a place in the queue."""


async def receive_files(request: Request, folder: Path, limit_mib: int) -> dict[str, str]:
    """Save each known field as `FIELD/NAME` in the folder, and return these relative paths."""
    kind, options = parse_options_header(request.headers.get("content-type", ""))
    if kind.lower() != b"multipart/form-data" or not options.get(b"boundary"):
        raise RequestError(
            415,
            "send source and target as files in multipart/form-data (in MELT, sendContent=true); "
            "this server opens no URL and no path",
        )
    if request.headers.get("content-encoding", "identity") != "identity":
        raise RequestError(415, "Content-Encoding is not supported; gzip each file instead")
    with ExitStack() as open_files:
        form = _Form(folder, open_files)
        try:
            parser = form.parser(options[b"boundary"])
            async for chunk in limited_body(request, limit_mib):
                parser.write(chunk)
        except FormParserError as error:
            raise RequestError(400, "the multipart body is malformed") from error
    if not form.is_complete:
        raise RequestError(400, "the multipart body is cut short")
    if missing := [field for field in _REQUIRED if field not in form.files]:
        raise RequestError(400, f"the request has no field {' and no field '.join(missing)}")
    for name in form.files.values():
        await asyncio.to_thread(_check_unpacked_size, folder, name, limit_mib)
    return form.files


async def limited_body(request: Request, limit_mib: int) -> AsyncIterator[bytes]:
    """MELT sends chunks and no Content-Length, so the bytes are counted as they come."""
    too_large = RequestError(413, f"the request is larger than the limit of {limit_mib} MiB")
    if int(request.headers.get("content-length", 0)) > limit_mib * MEBIBYTE:
        raise too_large
    size, chunks = 0, request.stream()
    try:
        while chunk := await asyncio.wait_for(anext(chunks, b""), _SILENCE):
            size += len(chunk)
            if size > limit_mib * MEBIBYTE:
                raise too_large
            yield chunk
    except (TimeoutError, ClientDisconnect) as error:
        raise RequestError(408, "the upload stopped before its end") from error


class _Form:
    """Writes each part to its file as the parser finds it. Unknown fields are skipped."""

    def __init__(self, folder: Path, open_files: ExitStack) -> None:
        self.files: dict[str, str] = {}
        self.is_complete = False
        self._folder = folder
        self._open_files = open_files
        self._headers = b""
        self._file: BinaryIO | None = None

    def parser(self, boundary: bytes) -> MultipartParser:
        return MultipartParser(
            boundary,
            {
                "on_header_field": self._read_header,
                "on_header_value": self._read_header,
                "on_header_end": lambda: self._read_header(b"\n", 0, 1),
                "on_headers_finished": self._begin_part,
                "on_part_data": self._write,
                "on_end": self._end,
            },
        )

    def _read_header(self, data: bytes, start: int, end: int) -> None:
        self._headers += data[start:end]
        if len(self._headers) > _LONGEST_HEADERS:
            raise RequestError(400, "the headers of a part are too long")

    def _begin_part(self) -> None:
        lines, self._headers, self._file = self._headers.split(b"\n"), b"", None
        for line in lines:
            if line.lower().startswith(b"content-disposition"):
                _, options = parse_options_header(line)
                field = options.get(b"name", b"").decode(errors="replace")
                if field in self.files:
                    raise RequestError(400, f"the field {field} is given twice")
                if field in _FIELDS:
                    self._open(field, options.get(b"filename", b""))

    def _open(self, field: str, file_name: bytes) -> None:
        # The name matters: a schema's IRIs are made of it, and a table is known by its extension.
        name = file_name[-_LONGEST_NAME:].decode(errors="ignore").replace("\\", "/").split("/")[-1]
        name = "".join(c for c in name if c.isprintable() and c not in '<>:"|?*').strip(". ")
        self.files[field] = f"{field}/{name or field}"
        (self._folder / field).mkdir()
        self._file = self._open_files.enter_context((self._folder / self.files[field]).open("xb"))

    def _write(self, data: bytes, start: int, end: int) -> None:
        if self._file:
            self._file.write(data[start:end])

    def _end(self) -> None:
        self.is_complete = True


def _check_unpacked_size(folder: Path, name: str, limit_mib: int) -> None:
    with (folder / name).open("rb") as packed:
        if packed.peek(2)[:2] != b"\x1f\x8b":
            return
        try:
            with gzip.open(packed) as content:
                if not all(content.read(MEBIBYTE) for _ in range(limit_mib + 1)):
                    return
        except (OSError, EOFError, zlib.error) as error:
            raise RequestError(422, f"{name}: the gzip data is damaged or cut short") from error
    raise RequestError(413, f"{name}: it unpacks to more than the limit of {limit_mib} MiB")
