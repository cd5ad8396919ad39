"""The `catalog-v001.xml` in which Protégé and ROBOT say where a folder's imports are."""

import warnings
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urljoin

from lxml import etree

from mamba_py.errors import FileError, MambaWarning
from mamba_py.ontology.links import follow, is_plain_file
from mamba_py.printable import brief
from mamba_py.settings import ReadOptions
from mamba_py.sources import Source, is_web, local_path
from mamba_py.xml_parsing import XML_BASE, parse_xml

MAX_CATALOGS = 100

_ATTRIBUTES = {
    "uri": ("name", "uri"),
    "rewriteURI": ("uriStartString", "rewritePrefix"),
    "uriSuffix": ("uriSuffix", "uri"),
    "delegateURI": ("uriStartString", "catalog"),
    "nextCatalog": ("", "catalog"),
}
"""For each kind of entry, the attributes that say which IRIs it is for, and where it leads."""


class Catalogs:
    """The catalogs that the imports of `file` lead to. Each is read once, when it is needed."""

    def __init__(self, file: str, options: ReadOptions) -> None:
        self._file = file
        self._options = options
        self._read: dict[str, _Catalog | None] = {}

    def locate(self, iri: str, folder: Path) -> Iterator[str]:
        """The addresses that the folder's catalog and those it names give for `iri`, best first."""
        path = folder / "catalog-v001.xml"
        pending = [(path.as_uri(), path.as_uri())] if is_plain_file(path) else []
        seen = set()
        while pending:
            url, referrer = pending.pop()
            if url not in seen and (catalog := self._catalog(url, referrer)):
                seen.add(url)
                yield from catalog.addresses(iri)
                pending += ((further, catalog.url) for further in reversed(catalog.further(iri)))

    def _catalog(self, url: str, referrer: str) -> "_Catalog | None":
        if url not in self._read and len(self._read) <= MAX_CATALOGS:
            self._read[url] = None
            try:
                if len(self._read) > MAX_CATALOGS:
                    raise FileError(brief(url), f"the limit is {MAX_CATALOGS} catalogs")
                self._read[url] = _Catalog(follow(url, referrer, self._options, "application/xml"))
            except FileError as error:
                message = f"{self._file}: skipped the catalog {error}"
                warnings.warn(message, MambaWarning, stacklevel=2)
        return self._read.get(url)


class _Catalog:
    """One file of OASIS XML Catalogs, whose order of entries is followed.

    Protégé switches an entry off by starting its name with `duplicate:` or `shadowed:`. No import
    has such a name, so these need no rule.
    """

    def __init__(self, source: Source) -> None:
        self.url = source.url
        file = str(local_path(source.url) or source.url)
        self._entries: dict[str, list[tuple[str, str]]] = {kind: [] for kind in _ATTRIBUTES}
        for entry in parse_xml(source.content, file).iter(*(f"{{*}}{k}" for k in _ATTRIBUTES)):
            kind = etree.QName(entry).localname
            key, target = (str(entry.attrib.get(a, "") if a else "") for a in _ATTRIBUTES[kind])
            if not target or not (key or kind == "nextCatalog"):
                continue
            url = _resolve(target, entry, self.url, file)
            # A download must not make us read a local file.
            if is_web(url) or not is_web(self.url):
                self._entries[kind].append((key.strip(), url))
        self._by_name: dict[str, list[tuple[str, str]]] = {}
        for name, url in self._entries["uri"]:
            self._by_name.setdefault(plain_iri(name), []).append((name, url))

    def addresses(self, iri: str) -> Iterator[str]:
        named = self._by_name.get(plain_iri(iri), [])
        yield from (url for _, url in sorted(named, key=lambda entry: entry[0] != iri))
        for start, url in self._longest_first("rewriteURI"):
            if iri.startswith(start):
                yield url + iri.removeprefix(start)
        yield from (url for end, url in self._longest_first("uriSuffix") if iri.endswith(end))

    def further(self, iri: str) -> list[str]:
        """The catalogs to ask next."""
        entries = self._longest_first("delegateURI") + self._entries["nextCatalog"]
        return [url for start, url in entries if iri.startswith(start)]

    def _longest_first(self, kind: str) -> list[tuple[str, str]]:
        return sorted(self._entries[kind], key=lambda entry: -len(entry[0]))


def _resolve(target: str, entry: etree._Element, url: str, file: str) -> str:
    bases = [str(element.get(XML_BASE, "")) for element in (entry, *entry.iterancestors())]
    try:
        for reference in (*reversed(bases), target):
            url = urljoin(url, reference.strip().replace("\\", "/"))
    except ValueError as error:
        raise FileError(file, "an entry is not a valid URL") from error
    return url


def plain_iri(iri: str) -> str:
    """Without the differences that publishers ignore when they name an ontology."""
    return iri.rstrip("#/").replace("https://", "http://", 1)
