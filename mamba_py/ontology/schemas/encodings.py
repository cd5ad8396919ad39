"""Text from exports, which are in Unicode or, from Excel and older databases, in Windows-1252."""

import codecs
import io
import json
import re
import warnings
from collections.abc import Iterable, Iterator

from mamba_py.errors import MambaWarning

_STRAY_BYTE = re.compile("[\udc80-\udcff]")
# Western words have few accented letters in a row. Those of other scripts have nothing else.
_UNREADABLE = re.compile("[\udc80-\udcff]{4}|\N{REPLACEMENT CHARACTER}")


class Encoding:
    """That of a file, in which bytes that are not UTF-8 stay as they are until `mended`."""

    def __init__(self, start: bytes, file: str) -> None:
        self.name = json.detect_encoding(start)
        self.errors = "surrogateescape" if self.name.startswith("utf-8") else "replace"
        marks = codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE
        self.byte_order_mark = next(filter(start.startswith, marks), b"")
        self._file = file
        self._has_warned = False

    def decoded(self, content: bytes, is_whole: bool) -> str:
        """Mended, and without the half of a character at the end of content that is cut off."""
        decoder = codecs.getincrementaldecoder(self.name)(self.errors)
        return self.mended(decoder.decode(content, is_whole))

    def decoded_chunks(self, chunks: Iterable[bytes]) -> Iterator[str]:
        """With `\\n` for every line ending. Not mended, since most of it may be skipped."""
        characters = codecs.getincrementaldecoder(self.name)(self.errors)
        decoder = io.IncrementalNewlineDecoder(characters, translate=True)
        yield from map(decoder.decode, chunks)
        yield decoder.decode(b"", final=True)

    def mended(self, text: str) -> str:
        if text.isascii() or not _STRAY_BYTE.search(text):
            return text
        if not self._has_warned:
            self._has_warned = True
            message = f"{self._file}: text that is not valid UTF-8 is read as Windows-1252"
            warnings.warn(message, MambaWarning, stacklevel=2)
        return _STRAY_BYTE.sub(_as_windows_1252, text)


def _as_windows_1252(stray: re.Match[str]) -> str:
    return stray[0].encode(errors="surrogateescape").decode("cp1252", "replace")


def is_unreadable(text: str) -> bool:
    """Whether text that is not yet mended is neither Unicode nor likely to be Windows-1252."""
    return _UNREADABLE.search(text) is not None
