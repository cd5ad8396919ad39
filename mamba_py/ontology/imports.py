"""Finding what an ontology imports, and merging it in."""

import re
import warnings
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urljoin, urlsplit

from pyoxigraph import Literal

from mamba_py.credentials import without_credentials
from mamba_py.errors import FileError, MambaWarning
from mamba_py.ontology.catalog import Catalogs, plain_iri
from mamba_py.ontology.graph import Graph
from mamba_py.ontology.interpretation import ontology_iri
from mamba_py.ontology.links import follow, is_plain_file, may_read_files
from mamba_py.ontology.syntax import ACCEPT, parse_graph
from mamba_py.ontology.vocabulary import OWL, RDF, RDFS, SKOS, SKOS_XL
from mamba_py.printable import brief
from mamba_py.settings import ReadOptions
from mamba_py.sources import is_web, local_path

MAX_IMPORTS = 1000
MAX_SEARCHED_FILES = 200
MAX_SEARCHED_BYTES = 20 << 20

_HEAD_BYTES = 16 << 10
_EXTENSION = re.compile(
    r"\.(?:owl|rdfs?|xml|ttl|trig|n3|nt|nq|nquads|jsonld|json|owx|ofn|omn|obo)(?:\.gz)?$", re.I
)
_BUILT_IN = frozenset(map(plain_iri, (OWL, RDF, RDFS, SKOS, SKOS_XL)))


def merge_imports(graph: Graph, file: str, url: str, options: ReadOptions) -> None:
    """Add to `graph`, which came from `url`, all that it imports. Warns of what is skipped."""
    closure = _Closure(graph, file, url, options)
    pending = deque((iri, url) for iri in _imports(graph, url))
    tried = 0
    while pending:
        iri, referrer = pending.popleft()
        if not closure.is_new(iri):
            continue
        if (tried := tried + 1) > MAX_IMPORTS:
            _warn(f"{file}: skipped all imports after the first {MAX_IMPORTS}")
            return
        try:
            found = closure.load(iri, referrer)
        except FileError as error:
            cause = error.cause if error.file == without_credentials(iri) else str(error)
            _warn(f"{file}: skipped the import {brief(without_credentials(iri))}: {cause}")
            continue
        if found:
            imported, address = found
            pending.extend((further, address) for further in _imports(imported, address))
            graph.update(imported)


class _Closure:
    """What has been read so far, by IRI and by address, so that cycles end."""

    def __init__(self, graph: Graph, file: str, url: str, options: ReadOptions) -> None:
        self._options = options
        self._root = url
        self._iris = _names(graph) | _BUILT_IN
        self._urls = {url}
        self._catalogs = Catalogs(file, options)
        self._listings: dict[Path, list[Path]] = {}
        self._heads: dict[Path, bytes] = {}
        self._declared: dict[Path, set[str]] = {}

    def is_new(self, iri: str) -> bool:
        new = plain_iri(iri) not in self._iris
        self._iris.add(plain_iri(iri))
        return new

    def load(self, iri: str, referrer: str) -> tuple[Graph, str] | None:
        """The import and its address, or None if that has been read under another name."""
        if not may_read_files(referrer, self._options):
            return self._take(iri, referrer)
        files = dict.fromkeys(map(local_path, (self._root, referrer)))
        folders = list(dict.fromkeys(file.parent for file in files if file))
        listed = None
        for url in (url for folder in folders for url in self._catalogs.locate(iri, folder)):
            if _is_present(url):
                return self._take(url, referrer)
            listed = listed or url
            if is_web(url) and self._options.fetch_imports:
                listed = url
                break
        if _is_present(iri):
            return self._take(iri, referrer)
        for folder in reversed(folders):
            if found := self._search(folder, iri, referrer):
                return self._keep(*found)
        url = listed if listed and is_web(listed) else iri
        if is_web(url) and self._options.fetch_imports:
            return self._take(url, referrer)
        advice = "; --fetch-imports would download it" if is_web(url) else ""
        if listed and not is_web(listed):
            raise FileError(iri, f"the catalog's {brief(listed)} is not a readable file{advice}")
        raise FileError(iri, f"not found in catalog-v001.xml or beside the ontology{advice}")

    def _take(self, url: str, referrer: str) -> tuple[Graph, str] | None:
        if url in self._urls:
            return None
        source = follow(url, referrer, self._options, ACCEPT)
        if source.url in self._urls:
            return None
        name = without_credentials(url) if is_web(url) else str(local_path(source.url))
        return self._keep(parse_graph(source, name, self._options), source.url)

    def _keep(self, graph: Graph, url: str) -> tuple[Graph, str]:
        self._urls.add(url)
        self._iris |= _names(graph)
        return graph, url

    def _search(self, folder: Path, iri: str, referrer: str) -> tuple[Graph, str] | None:
        """A file in `folder` that is the import. A name alone may be a coincidence."""
        broken = None
        for path, named in self._candidates(folder, iri):
            if path.resolve().as_uri() in self._urls:
                continue
            if not named and plain_iri(iri) not in self._declared.get(path, {plain_iri(iri)}):
                continue
            try:
                source = follow(path.as_uri(), referrer, self._options, ACCEPT)
                graph = parse_graph(source, str(path), self._options)
            except FileError as error:
                self._declared[path] = set()
                broken = broken or (error if named else None)
                continue
            names = self._declared[path] = _names(graph)
            if plain_iri(iri) in names or (named and _passes_for(iri, path, names)):
                return graph, source.url
        if broken:
            raise broken
        return None

    def _candidates(self, folder: Path, iri: str) -> Iterator[tuple[Path, bool]]:
        """Files named like the import, then those whose first lines mention it."""
        if folder not in self._listings:
            self._listings[folder] = []
            with suppress(OSError):
                self._listings[folder] = sorted(folder.iterdir())
        files = self._listings[folder]
        name, stem = _file_name(iri), _stem(_file_name(iri))
        named = [path for path in files if _stem(path.name) == stem]
        for path in sorted(filter(is_plain_file, named), key=lambda path: path.name != name):
            yield path, True
        mention = plain_iri(iri).removeprefix("http:").encode()
        others = [path for path in files if _EXTENSION.search(path.name) and path not in named]
        for path in others[:MAX_SEARCHED_FILES]:
            if mention in self._head(path):
                yield path, False

    def _head(self, path: Path) -> bytes:
        if path not in self._heads:
            self._heads[path] = b""
            with suppress(OSError):
                if is_plain_file(path) and path.stat().st_size <= MAX_SEARCHED_BYTES:
                    with path.open("rb") as stream:
                        self._heads[path] = stream.read(_HEAD_BYTES)
        return self._heads[path]


def _imports(graph: Graph, url: str) -> list[str]:
    """OBO files may give a relative path, and some RDF files give the IRI as text."""
    found = set()
    for _, value in graph.pairs(OWL + "imports"):
        reference = value.value.strip() if isinstance(value, Literal) else value
        if isinstance(reference, str):
            with suppress(ValueError):
                if not urlsplit(reference).scheme:
                    reference = urljoin(url, reference)
            found.add(reference)
    return sorted(found)


def _names(graph: Graph) -> set[str]:
    iri = ontology_iri(graph)
    names = [iri, *graph.objects(iri, OWL + "versionIRI")]
    return {plain_iri(name) for name in names if name and isinstance(name, str)}


def _is_present(url: str) -> bool:
    try:
        path = local_path(url) if url[:5].lower() == "file:" else None
    except (FileError, ValueError, OSError):
        return False
    return path is not None and is_plain_file(path)


def _passes_for(iri: str, path: Path, names: set[str]) -> bool:
    """Whether a file that is named like an import, but does not declare its IRI, is that import."""
    if iri.startswith("file:") or not names:
        return path.name.removesuffix(".gz") == _file_name(iri)
    # Such as another release from the same publisher.
    return _site_and_stem(plain_iri(iri)) in map(_site_and_stem, names)


def _site_and_stem(iri: str) -> tuple[list[str], str]:
    return iri.split("/")[:3], _stem(_file_name(iri))


def _file_name(iri: str) -> str:
    return PurePosixPath(unquote(re.split("[?#]", iri)[0]).replace("\\", "/")).name


def _stem(name: str) -> str:
    return _EXTENSION.sub("", name).lower()


def _warn(message: str) -> None:
    warnings.warn(message, MambaWarning, stacklevel=2)
