"""Following a JSON Schema's `$ref`, within its file and to local ones. Nothing is downloaded."""

import warnings
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar
from urllib.parse import urldefrag, urljoin

from referencing import Registry, Resource, Specification
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT7, specification_with

from mamba_py.credentials import without_credentials
from mamba_py.errors import FileError, MambaWarning
from mamba_py.ontology.jsonld import load_json
from mamba_py.ontology.links import follow
from mamba_py.printable import brief
from mamba_py.settings import ReadOptions

MAX_FILES = 1000

_Value = TypeVar("_Value")
# The library expects a valid schema, and fails in any of these ways on another.
_MALFORMED = (AttributeError, TypeError, ValueError, RecursionError)


@dataclass(frozen=True, eq=False)
class Subschema:
    """An object in a schema, which equals only itself."""

    content: dict[str, Any]
    resolver: Any
    dialect: Specification[Any]

    def __hash__(self) -> int:
        return id(self.content)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Subschema) and other.content is self.content

    def get(self, keyword: str, kind: type[_Value]) -> _Value:
        """Empty if the keyword is missing, or its value is of another kind."""
        value = self.content.get(keyword)
        return value if isinstance(value, kind) else kind()

    def inner(self, content: dict[str, Any]) -> "Subschema":
        resolver = self.resolver
        with suppress(*_MALFORMED):
            resolver = resolver.in_subresource(self.dialect.create_resource(content))
        return Subschema(content, resolver, self.dialect)


class References:
    def __init__(self, document: dict[str, Any], url: str, file: str, options: ReadOptions) -> None:
        self._url, self._file = url, file
        self._options = replace(options, fetch_imports=False)
        self._dialect = specification_with(str(document.get("$schema")), default=DRAFT7)
        self._files = {url: self._dialect.create_resource(document)}
        self._faults: dict[str, None] = {}
        own_id = document.get("$id", document.get("id"))
        self._base = url
        with suppress(*_MALFORMED):
            self._base = urldefrag(urljoin(url, own_id)).url
        registry: Registry[Any] = Registry(retrieve=self._retrieve)  # type: ignore[call-arg]
        registry = registry.with_resource(self._base, self._files[url])
        with suppress(*_MALFORMED):
            registry = registry.crawl()
        self.root = Subschema(document, registry.resolver(self._base), self._dialect)

    def target(self, schema: Subschema) -> Subschema | None:
        if not (reference := schema.get("$ref", str)):
            return None
        try:
            found = schema.resolver.lookup(reference)
        except (Unresolvable, *_MALFORMED):
            self._faults[reference] = None
            return None
        is_object = isinstance(found.contents, dict)
        return Subschema(found.contents, found.resolver, self._dialect) if is_object else None

    def warn_of_faults(self) -> None:
        if self._faults:
            first, more = (
                brief(without_credentials(next(iter(self._faults)))),
                len(self._faults) - 1,
            )
            message = (
                f"{self._file}: skipped the $ref {first}{f' and {more} more' * bool(more)}: "
                "not found in the file or beside it, and nothing is downloaded"
            )
            warnings.warn(message, MambaWarning, stacklevel=2)

    def _retrieve(self, uri: str) -> Resource[Any]:
        """A schema whose `$id` is an address has its neighbours there beside it on the disk."""
        published = urljoin(self._base, ".")
        is_neighbour = published and uri.startswith(published)
        url = urljoin(self._url, uri.removeprefix(published)) if is_neighbour else uri
        if url not in self._files:
            if len(self._files) > MAX_FILES:
                raise FileError(url, f"the limit is {MAX_FILES} files")
            content = follow(url, self._url, self._options, "").content
            self._files[url] = self._dialect.create_resource(load_json(content, url))
        return self._files[url]
