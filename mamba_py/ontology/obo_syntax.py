"""The lines of an OBO file: stanzas, tags, quoted strings, escapes, modifiers and comments."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from mamba_py.patterns import lazy_pattern

_HEAD_BYTES = 1 << 16
_START = lazy_pattern(
    r"""(?:\s|![^\r\n]*+)*+
    (?: \[(?:Term|Typedef|Instance)\]
      | (?:format-version|data-version|default-namespace|saved-by|auto-generated-by):
      | [a-z][\w-]*+:[ \t].*?[\r\n][ \t]*\[(?:Term|Typedef|Instance)\][ \t]*[\r\n!]
    )""",
    re.VERBOSE | re.DOTALL,
)
_HALF_A_LINE = lazy_pattern(rb'\[\w*|[\w-]++(?::\s*+(?:"(?:[^"\\]++|\\.?)*+)?)?')
_ESCAPE = lazy_pattern(r"\\(.)")
_ESCAPES = {"n": "\n", "W": " ", "t": "\t"}
_QUOTE_OR_COMMENT = lazy_pattern(r'\\.|"|(?<!\S)!')
_BEFORE_COMMENT = lazy_pattern(r"(?:[^!\\]++|\\.?)*+")
_STANZA = lazy_pattern(r"\s*\[(?:Term|Typedef|Instance)\]")
_STANZA_LINE = lazy_pattern(r"\n[^\S\n]*+\[([^\]\n]*+)\].*+")
_QUOTED = lazy_pattern(r'"((?:[^"\\]++|\\.)*+)"')
_UNCOMMENTED = lazy_pattern(r'(?:[^!\\"]++|\\.?|"(?:[^"\\]++|\\.)*+"(?=[\s,}]|$)|"|(?<=\S)!)*+')
# Braces also occur in names, chemical ones above all, but not around `name=value`.
_MODIFIERS = lazy_pattern(
    r'(?:(?<=\s)\{|(?<!\\)\{(?=[\w:./#-]++="))'
    r'(\s*+[\w:./#-]++\s*+=(?:[^"{}]++|"(?:[^"\\]++|\\.)*+")*+)\}$'
)
_MODIFIER = lazy_pattern(r'([\w:./#-]++)\s*=\s*(?:"((?:[^"\\]++|\\.)*+)"|([^\s,]*))|[\w:./#-]+')


Clause: TypeAlias = tuple[str, str, int]
"""Tag, raw value and line number. A line without a tag has the tag ""."""


class Stanza(NamedTuple):
    """`kind` is empty for the header. `body` starts with the line break that ends `line`."""

    kind: str
    line: int
    body: str

    def clauses(self) -> list[Clause]:
        """They are not kept, since those of a whole file take many times its size."""
        return [
            (tag.rstrip() if colon else "", value.lstrip(), number)
            for number, line in enumerate(map(str.strip, self.body.split("\n")), self.line)
            if line and line[0] != "!"
            for tag, colon, value in [line.partition(":")]
        ]


def is_obo(content: bytes) -> bool:
    head = content[:_HEAD_BYTES]
    return _START.match(head.decode(json.detect_encoding(head), "replace")) is not None


def ends_in_half_a_line(content: bytes) -> bool:
    """Whether UTF-8 text stops inside a stanza's name, a tag or a quote, or before a value."""
    start = max(content.rfind(b"\n"), content.rfind(b"\r")) + 1
    if content.endswith((b"\\\n", b"\\\r\n", b"\\\r"), 0, start):
        return False
    return _HALF_A_LINE.fullmatch(content[start:].strip()) is not None


def read_stanzas(content: bytes) -> list[Stanza]:
    """The header, then each stanza."""
    text = io.TextIOWrapper(io.BytesIO(content), json.detect_encoding(content), "replace").read()
    if "\\\n" in text:
        text = "".join(_joined(io.StringIO(text)))
    header, *kinds_and_bodies = _STANZA_LINE.split("\n" + text)
    stanzas, line = [Stanza("", 0, header)], header.count("\n") + 1
    for kind, body in zip(kinds_and_bodies[::2], kinds_and_bodies[1::2], strict=True):
        stanzas.append(Stanza(kind.strip(), line, body))
        line += body.count("\n") + 1
    return stanzas


def _joined(lines: Iterable[str]) -> Iterator[str]:
    """A backslash at a line's end continues it, except in a comment.

    Empty lines make up for those that are joined, so that the others keep their numbers.
    """
    parts: list[str] = []
    is_quoted = False
    for line in lines:
        if not parts and not line.endswith("\\\n"):
            yield line
            continue
        if parts and _STANZA.match(line):  # A stray backslash must not merge two terms.
            yield "".join(parts) + "\n" * len(parts)
            parts, is_quoted = [], False
        line = line.removesuffix("\n")
        goes_on = (len(line) - len(line.rstrip("\\"))) % 2 == 1
        for mark in _QUOTE_OR_COMMENT.findall(line):
            if mark == "!" and not is_quoted:
                goes_on = False
            is_quoted ^= mark == '"'
        parts.append(line[:-1] if goes_on else line)
        if not goes_on:
            yield "".join(parts) + "\n" * len(parts)
            parts, is_quoted = [], False
    yield "".join(parts)


def unescape(text: str) -> str:
    if "\\" not in text:
        return text
    return _ESCAPE.sub(lambda escape: _ESCAPES.get(escape[1], escape[1]), text)


def split_modifiers(value: str) -> tuple[str, dict[str, str]]:
    """A value without its comment, still escaped, and its trailing `{name=value}` pairs."""
    if "!" in value and (uncommented := _UNCOMMENTED.match(value)):
        value = uncommented[0].rstrip()
    if value.endswith("}") and (modifiers := _MODIFIERS.search(value)):
        pairs = {name: quoted or bare for name, quoted, bare in _MODIFIER.findall(modifiers[1])}
        return value[: modifiers.start()].rstrip(), pairs
    return value, {}


def split_words(value: str) -> tuple[list[str], dict[str, str]]:
    """The identifiers or keywords of a value, and its modifiers. Any `!` starts a comment here."""
    text = value.partition("!")[0]
    if "{" not in text and "\\" not in text:
        return text.split(), {}
    text, modifiers = split_modifiers(value)
    if "!" in text and (before := _BEFORE_COMMENT.match(text)):
        text, modifiers = split_modifiers(before[0].rstrip())
    return [unescape(word) for word in text.split()], modifiers


def plain(value: str) -> str:
    """The text of an unquoted value."""
    if "!" in value or "}" in value:
        value = split_modifiers(value)[0]
    return unescape(value) if "\\" in value else value


def split_quoted(value: str) -> tuple[str, str]:
    """The text of a value's leading quoted string, and what follows. Quotes may be missing."""
    parts = value.split('"', 2)
    if len(parts) == 3 and not parts[0] and "\\" not in parts[1]:
        return parts[1], parts[2]
    if quoted := _QUOTED.match(value):
        return unescape(quoted[1]), value[quoted.end() :]
    return plain(value).removeprefix('"').removesuffix("[]").rstrip(), ""
