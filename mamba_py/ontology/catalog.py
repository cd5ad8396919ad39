"""The `catalog-v001.xml` in which Protégé and ROBOT say where a folder's imports are."""

from pathlib import Path
from urllib.parse import urljoin

from mamba_py.errors import FileError
from mamba_py.ontology.links import is_plain_file
from mamba_py.sources import parse_xml, read_source

_BASE = "{http://www.w3.org/XML/1998/namespace}base"


class Catalog:
    """The `uri` and `rewriteURI` entries of a folder's catalog. Empty if it has none."""

    def __init__(self) -> None:
        self._entries: dict[str, str] = {}
        self._rewrites: dict[str, str] = {}

    @classmethod
    def from_folder(cls, folder: Path) -> "Catalog":
        catalog, path = cls(), folder / "catalog-v001.xml"
        if not is_plain_file(path):
            return catalog
        for entry in parse_xml(read_source(path), str(path)).iter("{*}uri", "{*}rewriteURI"):
            target = entry.get("uri") or entry.get("rewritePrefix") or ""
            url = path.as_uri()
            try:
                for element in reversed([entry, *entry.iterancestors()]):
                    url = urljoin(url, str(element.get(_BASE, "")))
                url = urljoin(url, str(target).replace("\\", "/"))
            except ValueError as error:
                raise FileError(path, "an entry is not a valid URL") from error
            if name := entry.get("name"):
                # Protégé marks an IRI that it found in several files.
                catalog._entries.setdefault(plain_iri(name.removeprefix("duplicate:")), url)
            elif start := entry.get("uriStartString"):
                catalog._rewrites.setdefault(start, url)
        return catalog

    def locate(self, iri: str) -> str | None:
        if url := self._entries.get(plain_iri(iri)):
            return url
        start = max(filter(iri.startswith, self._rewrites), key=len, default=None)
        return None if start is None else self._rewrites[start] + iri.removeprefix(start)


def plain_iri(iri: str) -> str:
    """Without the differences that publishers ignore when they name an ontology."""
    return iri.rstrip("#/").replace("https://", "http://", 1)
