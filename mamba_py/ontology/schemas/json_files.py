"""Telling records and JSON Schema from the ontologies in JSON, and sampling the records."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from mamba_py.errors import FileError
from mamba_py.ontology.jsonld import BRACKETS, load_json, naming_json_faults
from mamba_py.ontology.obo_graphs import is_obo_graphs
from mamba_py.ontology.schemas.encodings import Encoding
from mamba_py.ontology.schemas.nodes import Node
from mamba_py.ontology.schemas.records import document_nodes, record_nodes
from mamba_py.ontology.schemas.sampling import BLOCKS, TextSample, row_limit
from mamba_py.settings import ReadOptions
from mamba_py.sources import LazySource

MAX_JSON_BYTES = 32 << 20
"""Less than for CSV, since parsed JSON takes several times its size."""

_OPENING = re.compile(r'\s*(?:\{\s*["}]|\[)')
_OPENING_OF_ONTOLOGY = re.compile(r'[\s\[]*\{\s*"(?:@context"|@graph"|graphs"|@id"\s*:\s*"\w+:)')
_NOT_SPACE = re.compile(r"\S")
_IRI = re.compile(r"https?://|urn:")
_CLOSING = {b"[": b"]", b"{": b"}"}


def json_nodes(
    source: LazySource, file: str, options: ReadOptions, tables: int = 1
) -> list[Node] | None:
    """None for JSON-LD, OBO Graphs and what is no JSON."""
    opening = source.start(4096)
    encoding = Encoding(opening, file)
    start = opening.decode(encoding.name, "replace")
    if not _OPENING.match(start) or _OPENING_OF_ONTOLOGY.match(start):
        return None
    sample = TextSample(source, MAX_JSON_BYTES)
    text = encoding.decoded(sample.start, sample.is_whole)
    documents = _documents(text, sample.is_whole, file)
    first = list(islice(documents, 2))
    if len(first) == 2:
        limit = row_limit(len(first[0]) if isinstance(first[0], dict) else 1, tables)
        records = [*first, *islice(documents, limit - 1)]
        if len(records) > limit or not sample.is_whole:
            records = _spread_lines(sample, encoding, limit) or records[:limit]
        return record_nodes(records, file)
    document = first[0] if first else load_json(_closed(text.encode(), file), file)
    if _is_ontology(document):
        return None
    if isinstance(document, dict) and {"source", "target", "correspondences"} <= document.keys():
        raise FileError(file, "this is an alignment, not an ontology")
    from mamba_py.ontology.schemas.json_schema import is_json_schema, json_schema_nodes

    if is_json_schema(document):
        whole = source.whole()
        return json_schema_nodes(
            document if first else load_json(whole.content, file), whole.url, file, options
        )
    return document_nodes(document, file, tables)


def _documents(text: str, is_whole: bool, file: str) -> Iterator[Any]:
    """One document, or several in a row, as in JSON Lines. The last may be cut off."""
    decoder, at = json.JSONDecoder(), 0
    with naming_json_faults(text.encode(), file):
        while start := _NOT_SPACE.search(text, at):
            try:
                document, at = decoder.raw_decode(text, start.start())
            except json.JSONDecodeError as error:
                if is_whole or "\n" in text[error.pos :]:
                    raise
                return
            yield document


def _spread_lines(sample: TextSample, encoding: Encoding, limit: int) -> list[Any]:
    records: list[Any] = []
    for at, block in enumerate(sample.blocks()):
        text = (encoding.byte_order_mark * bool(at) + block).decode(encoding.name, encoding.errors)
        for line in text.split("\n", limit // BLOCKS + bool(at))[bool(at) : -1]:
            with suppress(ValueError, RecursionError):
                if line.startswith("{"):
                    records.append(json.loads(encoding.mended(line)))
    return records


def _closed(start: bytes, file: str) -> bytes:
    """The start of a long document as one that is whole, up to its last closing bracket."""
    open_brackets: list[bytes] = []
    end, ending = 0, b""
    for token in BRACKETS.finditer(start):
        if token.lastgroup == "open":
            open_brackets.append(_CLOSING[token[0]])
        elif token.lastgroup == "close":
            del open_brackets[-1:]
            end, ending = token.end(), b"".join(reversed(open_brackets))
    if not end:
        raise FileError(file, f"a record is larger than the limit of {MAX_JSON_BYTES >> 20} MiB")
    return start[:end] + ending


def _is_ontology(document: Any) -> bool:
    """JSON-LD without a context has IRIs as its keys or types. Other JSON may have an `@id` too."""
    objects = document[:BLOCKS] if isinstance(document, list) else [document]
    return is_obo_graphs(document) or any(
        key in ("@context", "@graph") or _IRI.match(key) or (key == "@type" and ":" in str(value))
        for each in objects
        if isinstance(each, dict)
        for key, value in each.items()
    )
