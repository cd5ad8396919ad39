"""The lines of an OBO file: stanzas, tags, quoted strings, escapes, modifiers and comments."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_HEAD_BYTES = 1 << 16
_START = re.compile(
    r"""(?:\s|![^\r\n]*+)*+
    (?: \[(?:Term|Typedef|Instance)\]
      | (?:format-version|data-version|default-namespace|saved-by|auto-generated-by):
      | [a-z][\w-]*+:[ \t].*?[\r\n][ \t]*\[(?:Term|Typedef|Instance)\][ \t]*[\r\n!]
    )""",
    re.VERBOSE | re.DOTALL,
)
_HALF_A_LINE = re.compile(rb'\[\w*|[\w-]++(?::\s*+(?:"(?:[^"\\]++|\\.?)*+)?)?')
_ESCAPE = re.compile(r"\\(.)")
_ESCAPES = {"n": "\n", "W": " ", "t": "\t"}
_QUOTE_OR_COMMENT = re.compile(r'\\.|"|(?<!\S)!')
_BEFORE_COMMENT = re.compile(r"(?:[^!\\]++|\\.?)*+")
_STANZA = re.compile(r"\s*\[(?:Term|Typedef|Instance)\]")
_QUOTED = re.compile(r'"((?:[^"\\]++|\\.)*+)"')
_UNCOMMENTED = re.compile(r'(?:[^!\\"]++|\\.?|"(?:[^"\\]++|\\.)*+"(?=[\s,}]|$)|"|(?<=\S)!)*+')
# Braces also occur in names, chemical ones above all, but not around `name=value`.
_MODIFIERS = re.compile(
    r'(?:(?<=\s)\{|(?<!\\)\{(?=[\w:./#-]++="))'
    r'(\s*+[\w:./#-]++\s*+=(?:[^"{}]++|"(?:[^"\\]++|\\.)*+")*+)\}$'
)
_MODIFIER = re.compile(r'([\w:./#-]++)\s*=\s*(?:"((?:[^"\\]++|\\.)*+)"|([^\s,]*))|[\w:./#-]+')


class Stanza(NamedTuple):
    """`kind` is empty for the header. A line without a tag has the tag ""."""

    kind: str
    line: int
    clauses: list[tuple[str, str, int]]
    """Tag, raw value and line number."""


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
    clauses: list[tuple[str, str, int]] = []
    stanzas = [Stanza("", 1, clauses)]
    lines = io.TextIOWrapper(io.BytesIO(content), json.detect_encoding(content), "replace")
    for number, line in _joined(lines):
        line = line.strip()
        if not line or line[0] == "!":
            continue
        if line[0] == "[" and "]" in line:
            clauses = []
            stanzas.append(Stanza(line[1 : line.index("]")].strip(), number, clauses))
        else:
            tag, colon, value = line.partition(":")
            clauses.append((tag.rstrip() if colon else "", value.lstrip(), number))
    return stanzas


def _joined(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each line with its number. A backslash at its end continues it, except in a comment."""
    parts: list[str] = []
    number, is_quoted = 0, False
    for number, line in enumerate(lines, 1):
        if not parts and not line.endswith("\\\n"):
            yield number, line
            continue
        if parts and _STANZA.match(line):  # A stray backslash must not merge two terms.
            yield number - len(parts), "".join(parts)
            parts, is_quoted = [], False
        line = line.removesuffix("\n")
        goes_on = (len(line) - len(line.rstrip("\\"))) % 2 == 1
        for mark in _QUOTE_OR_COMMENT.findall(line):
            if mark == "!" and not is_quoted:
                goes_on = False
            is_quoted ^= mark == '"'
        if goes_on:
            parts.append(line[:-1])
        else:
            yield number - len(parts), "".join(parts) + line
            parts, is_quoted = [], False
    if parts:
        yield number + 1 - len(parts), "".join(parts)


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
    text, modifiers = split_modifiers(value)
    if "!" in text and (before := _BEFORE_COMMENT.match(text)):
        text, modifiers = split_modifiers(before[0].rstrip())
    return [unescape(word) for word in text.split()], modifiers


def plain(value: str) -> str:
    """The text of an unquoted value."""
    return unescape(split_modifiers(value)[0])


def split_quoted(value: str) -> tuple[str, str]:
    """The text of a value's leading quoted string, and what follows. Quotes may be missing."""
    if quoted := _QUOTED.match(value):
        return unescape(quoted[1]), value[quoted.end() :]
    return plain(value).removeprefix('"').removesuffix("[]").rstrip(), ""
