"""An XML Schema with the files that it includes, built by xmlschema. It opens nothing itself."""

import io
import warnings
from typing import Any
from urllib.error import URLError
from urllib.request import OpenerDirector

import xmlschema
from lxml import etree

from mamba_py.credentials import without_credentials
from mamba_py.errors import FileError, MambaWarning
from mamba_py.ontology.links import follow
from mamba_py.ontology.schemas.sniffing import XSD_ROOT
from mamba_py.printable import brief
from mamba_py.settings import ReadOptions
from mamba_py.sources import Source, is_web
from mamba_py.xml_parsing import parse_xml


def build_schema(source: Source, file: str, options: ReadOptions) -> xmlschema.XMLSchemaBase:
    """Faults that leave the rest readable give one warning, since real schemas have many."""
    source = source._replace(url=without_credentials(source.url))
    opener = _Opener(source, file, options)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # Version 1.1 allows all that 1.0 does.
            schema = xmlschema.XMLSchema11(
                source.url,
                validation="lax",
                opener=opener,
                defuse="never",
                use_fallback=False,
                build=False,
            )
            # xmlschema has no option for the class of its maps.
            object.__setattr__(schema.maps, "__class__", _UncheckedMaps)
            schema.build()
    except RecursionError as error:
        raise FileError(file, "the XML Schema's definitions are nested too deep") from error
    except xmlschema.XMLSchemaException as error:
        cause = brief(getattr(error, "message", str(error)))
        raise FileError(file, f"not a valid XML Schema: {cause}") from error
    notes = [
        f"skipped {brief(without_credentials(url))}: {cause}"
        for url, cause in opener.skipped.items()
    ]
    faults = [e for e in schema.maps.all_errors if isinstance(e, xmlschema.XMLSchemaParseError)]
    if faults:
        notes.append(f"read past faults, so nodes may be missing: {brief(faults[0].message)}")
    for note in notes:
        warnings.warn(f"{file}: {note}", MambaWarning, stacklevel=2)
    return schema


class _UncheckedMaps(xmlschema.XsdGlobals):
    """Leaves out the last step of a build, which compares every two elements of a sequence.

    The faults that it finds, such as an ambiguous content model, lose no element.
    """

    def check(self, schemas: object = None) -> None:
        pass


class _Opener(OpenerDirector):
    """Hands xmlschema plain UTF-8 with no DOCTYPE, from the files that the options allow."""

    def __init__(self, source: Source, file: str, options: ReadOptions) -> None:
        super().__init__()
        self._referrer, self._options = source.url, options
        self._texts = {xmlschema.normalize_url(source.url): _plain(source.content, file)}
        self.skipped: dict[str, str] = {}

    def open(self, fullurl: Any, data: Any = None, timeout: Any = None) -> io.BytesIO:
        if fullurl not in self._texts:
            try:
                if is_web(fullurl):
                    raise FileError(fullurl, "the parts of an XML Schema are never downloaded")
                content = follow(fullurl, self._referrer, self._options, "*/*").content
                self._texts[fullurl] = _plain(content, fullurl)
            except FileError as error:
                self.skipped[fullurl] = error.cause
                raise URLError(error.cause) from error
        return io.BytesIO(self._texts[fullurl])


def _plain(content: bytes, file: str) -> bytes:
    root = parse_xml(content, file)
    if root.tag != XSD_ROOT:
        raise FileError(file, "this is not an XML Schema")
    return etree.tostring(root, encoding="utf-8")
