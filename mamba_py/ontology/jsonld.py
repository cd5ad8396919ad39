"""JSON-LD as triples. pyoxigraph loads no context, so those in other files are put in place."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urljoin

from mamba_py.credentials import without_credentials
from mamba_py.errors import FileError
from mamba_py.ontology.graph import Graph
from mamba_py.ontology.guards import (
    STRING,
    ConversionError,
    check_nesting,
    convert,
    parser_cause,
    too_deep,
)
from mamba_py.ontology.links import follow
from mamba_py.printable import brief
from mamba_py.settings import ReadOptions

MAX_CONTEXT_FILES = 20
MAX_CONTEXT_BYTES = 64 << 20
"""Of contexts from other files, each counted as often as it is used."""

_ACCEPT = "application/ld+json, application/json;q=0.9"
BRACKETS = re.compile(STRING + rb"|(?P<open>[\[{])|(?P<close>[\]}])", re.DOTALL)


def parse_jsonld(text: bytes, document: Any, file: str, url: str, options: ReadOptions) -> Graph:
    """`document` is `text` as `load_json` gives it, and is emptied to free its memory."""
    check_nesting(text, BRACKETS, file)
    try:
        _Contexts(file, options).fill_in(document, url)
        text = json.dumps(document).encode()
    except RecursionError as error:
        raise FileError(file, "its JSON-LD contexts are nested too deeply") from error
    prefixes = context_prefixes(document) if isinstance(document, dict) else {}
    document.clear()
    try:
        graph = convert(text, "jsonld", file, without_credentials(url))
    except ConversionError as error:
        raise FileError(file, f"not valid JSON-LD: {parser_cause(str(error))}") from error
    # The other entries of a context name single terms.
    graph.prefixes.update({p: i for p, i in prefixes.items() if i.endswith(("/", "#", "_", ":"))})
    return graph


def context_prefixes(owner: dict[str, Any]) -> dict[str, str]:
    """Those of the object's JSON-LD context, as far as it is in the file."""
    context = owner.get("@context")
    prefixes = {}
    for part in context if isinstance(context, list) else [context]:
        for prefix, value in part.items() if isinstance(part, dict) else ():
            iri = value.get("@id") if isinstance(value, dict) else value
            if isinstance(iri, str):
                prefixes[prefix] = iri
    return prefixes


def load_json(text: bytes, file: str) -> Any:
    with naming_json_faults(text, file):
        return json.loads(text)


@contextmanager
def naming_json_faults(text: bytes, file: str) -> Iterator[None]:
    try:
        yield
    except RecursionError as error:
        check_nesting(text, BRACKETS, file)  # It finds the place.
        raise too_deep(file, None) from error
    except json.JSONDecodeError as error:
        raise FileError(file, f"not valid JSON: {error.msg}", error.lineno, error.colno) from error
    except ValueError as error:
        raise FileError(file, f"not valid JSON: {brief(str(error))}") from error


class _Contexts:
    def __init__(self, file: str, options: ReadOptions) -> None:
        self._file = file
        self._options = options
        self._loaded: dict[str, tuple[Any, int]] = {}
        self._requested: set[str] = set()
        self._bytes = 0

    def fill_in(self, node: Any, base: str) -> None:
        if isinstance(node, list):
            for item in node:
                self.fill_in(item, base)
        elif isinstance(node, dict):
            for key, value in node.items():
                if key == "@context":
                    node[key] = self._expand(value, base)
                elif key != "@value":
                    self.fill_in(value, base)

    def _expand(self, context: Any, base: str) -> list[Any]:
        if isinstance(context, list):
            return [part for item in context for part in self._expand(item, base)]
        if isinstance(context, str):
            return self._load(context, base)
        self.fill_in(context, base)
        if isinstance(context, dict) and isinstance(context.get("@import"), str):
            imported = self._load(context.pop("@import"), base)
            terms = [item for part in imported if isinstance(part, dict) for item in part.items()]
            return [dict(terms) | context]
        return [context]

    def _load(self, reference: str, base: str) -> list[Any]:
        try:
            url = urljoin(base, reference)
        except ValueError as error:
            raise self._refusal(reference, "this is not a valid URL") from error
        if url in self._loaded:
            self._bytes += self._loaded[url][1]
        else:
            if url in self._requested:
                raise self._refusal(url, "it includes itself")
            self._requested.add(url)
            if len(self._requested) > MAX_CONTEXT_FILES:
                raise self._refusal(url, f"the limit is {MAX_CONTEXT_FILES} context files")
            try:
                source = follow(url, base, self._options, _ACCEPT)
                check_nesting(source.content, BRACKETS, url)
                document = load_json(source.content, url)
            except FileError as error:
                raise self._refusal(url, error.cause) from error
            if not isinstance(document, dict) or "@context" not in document:
                raise self._refusal(url, "it has no @context")
            before = self._bytes
            self._bytes += len(source.content)
            self._loaded[url] = self._expand(document["@context"], source.url), self._bytes - before
        if self._bytes > MAX_CONTEXT_BYTES:
            raise self._refusal(url, f"contexts add up to more than {MAX_CONTEXT_BYTES >> 20} MiB")
        return list(self._loaded[url][0])

    def _refusal(self, url: str, cause: str) -> FileError:
        name = brief(without_credentials(url))
        return FileError(self._file, f"its JSON-LD context {name} was not read: {cause}")
