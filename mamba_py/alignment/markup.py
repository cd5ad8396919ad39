"""XML, as the Alignment format and OWL both need it."""

import re
from urllib.parse import quote

from lxml import etree

from mamba_py.errors import FileError

_SPECIAL = re.compile('[&<>"\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]')
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}

XML_DECLARATION = '<?xml version="1.0" encoding="utf-8"?>\n'


def parse_xml(content: bytes, file: str) -> etree._Element:
    """The root element. External entities are never read."""
    parser = etree.XMLParser(
        resolve_entities="internal",  # type: ignore[arg-type]
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        return etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        cause = re.sub(r", line \d+, column \d+$", "", error.msg).strip()
        raise FileError(file, f"not well-formed XML: {cause}", *error.position) from error


def escape(text: str) -> str:
    """Text for an element or attribute, on one line.

    The few characters that XML cannot hold even when escaped are percent-encoded.
    """
    return _SPECIAL.sub(_escaped, text)


def _escaped(found: re.Match[str]) -> str:
    if _FORBIDDEN.match(found[0]):
        return quote(found[0], errors="surrogatepass")
    return _ENTITIES.get(found[0]) or f"&#{ord(found[0])};"
