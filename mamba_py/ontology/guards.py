"""What stands between any input and the parsers, which are written in Rust and recurse."""

import re
import subprocess
import sys
from pathlib import Path

from pyoxigraph import QuadParser, RdfFormat, parse

from mamba_py.children import python_environment, run_child
from mamba_py.errors import FileError
from mamba_py.ontology import converter
from mamba_py.ontology.graph import Graph
from mamba_py.printable import brief

MAX_NESTING = 200
CONVERSION_SECONDS = 30.0
CONVERSION_SECONDS_PER_MEGABYTE = 3.0

STRING = rb'"(?:[^"\\]++|\\.)*+"?'
"""A quoted string. It need not end, or the search would start again at each later quote."""


class ConversionError(Exception):
    """The parser refused the input. The message is in the parser's own words."""


def read_triples(text: bytes, syntax: RdfFormat, base: str) -> QuadParser:
    return parse(text, syntax, base_iri=base, lenient=True)


def read_graph(text: bytes, syntax: RdfFormat, base: str) -> Graph:
    parser = read_triples(text, syntax, base)
    graph = Graph(parser)
    graph.defaults.update(filter(None, (base, parser.base_iri, parser.prefixes.get(""))))
    graph.prefixes.update(parser.prefixes)
    return graph


def parser_cause(message: str) -> str:
    """pyoxigraph's message without the place that it starts with."""
    return brief(re.sub(r"^Parser error (?:at|between) [^:]*: ", "", message))


def check_nesting(text: bytes, tokens: re.Pattern[bytes], file: str) -> None:
    """`tokens` finds brackets as its groups `open` and `close`, and whatever may hide one."""
    depth = 0
    for token in tokens.finditer(text):
        if token.lastgroup == "open":
            depth += 1
            if depth > MAX_NESTING:
                raise too_deep(file, *place(text, token.start()))
        elif token.lastgroup == "close" and depth:
            depth -= 1


def too_deep(file: str, line: int | None, column: int | None = None) -> FileError:
    cause = f"the content is nested more than {MAX_NESTING} deep, which is the limit"
    return FileError(file, cause, line, column)


def place(text: bytes, offset: int) -> tuple[int, int]:
    """The line and column of a byte."""
    start = text.rfind(b"\n", 0, offset) + 1
    return text.count(b"\n", 0, offset) + 1, len(text[start:offset].decode(errors="replace")) + 1


def convert(text: bytes, syntax: str, file: str, base: str) -> Graph:
    """Parse in another process, which may crash or be stopped. Raises `ConversionError`."""
    seconds = CONVERSION_SECONDS + CONVERSION_SECONDS_PER_MEGABYTE * len(text) / 1e6
    try:
        done = run_child(
            [sys.executable, "-P", Path(converter.__file__), syntax, base],
            input=text,
            timeout=seconds,
            env=python_environment(),
        )
    except subprocess.TimeoutExpired as error:
        raise FileError(file, f"parsing took more than the limit of {seconds:.0f} s") from error
    except OSError as error:
        raise FileError(file, f"the parser cannot be started: {error.strerror}") from error
    if done.returncode == converter.REFUSED:
        raise ConversionError(done.stdout.decode(errors="replace"))
    if done.returncode:
        last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        cause = brief(last_words) or "the content is nested too deeply, or memory ran out"
        raise FileError(file, f"the parser gave up: {cause}")
    try:
        return read_graph(done.stdout, RdfFormat.N_TRIPLES, base)
    except SyntaxError as error:
        raise FileError(file, "an IRI or language tag holds a character that it may not") from error
