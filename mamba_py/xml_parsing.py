"""Bytes as XML, in any encoding and within limits on depth and on the growth of entities."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, cast

from lxml import etree

from mamba_py.errors import FileError
from mamba_py.printable import brief

XML_BASE = "{http://www.w3.org/XML/1998/namespace}base"

_HEAD_BYTES = 1 << 10
_PART_BYTES = 1 << 17
_OPTIONS: dict[str, Any] = {
    "resolve_entities": "internal",
    "no_network": True,
    "huge_tree": True,  # Some editors nest each class inside its subclass.
    "remove_comments": True,
    "remove_pis": True,
}
_PLACE = re.compile(r", line \d+, column \d+$")


class XmlPart(NamedTuple):
    root: etree._Element
    """Its children start with those of the part, until the next part is asked for."""
    text: bytes
    """The part as a document of its own, in UTF-8."""


def as_part(root: etree._Element) -> XmlPart:
    return XmlPart(root, etree.tostring(root, encoding="utf-8"))


def parse_xml(content: bytes, file: str) -> etree._Element:
    """The root element, in whatever encoding is declared. External entities are never read."""
    with _naming_faults(file):
        return etree.fromstring(content, etree.XMLParser(**_OPTIONS))


def parse_xml_in_parts(content: bytes, file: str) -> Iterator[XmlPart]:
    """The root element again and again, each time with the next few of its children.

    The whole tree would take several times the size of the file.
    """
    root = xml_root(content) if len(content) > _PART_BYTES else None
    if root is None:
        yield as_part(parse_xml(content, file))
        return
    parser = etree.XMLPullParser(["start"], tag=root.tag, **_OPTIONS)
    growing = None
    with _naming_faults(file):
        for start in range(0, len(content), _PART_BYTES):
            parser.feed(content[start : start + _PART_BYTES])
            for _, element in parser.read_events():
                growing = cast(etree._Element, element) if growing is None else growing
            if growing is not None and len(growing) > 1:
                yield XmlPart(growing, _without_last_child(growing))
                growing.text = None
                del growing[:-1]
        yield as_part(parser.close())


def _without_last_child(root: etree._Element) -> bytes:
    """That child may be unfinished. The text is cut at a comment, of which the tree has no other.

    To move the other children to a new root would not do: lxml then gives them that root's
    prefixes, even those that they declare to mean something else.
    """
    root[-1].addprevious(etree.Comment(""))
    finished, _, rest = as_part(root).text.partition(b"<!---->")
    return finished + rest[rest.rindex(b"</") :]


def xml_root(content: bytes) -> etree._Element | None:
    """The root's tag and attributes, from the start of the content alone. None if it is no XML."""
    parser = etree.XMLPullParser(["start"], **_OPTIONS)
    for start in range(0, len(content), _HEAD_BYTES):
        is_xml = False
        with suppress(etree.XMLSyntaxError):
            parser.feed(content[start : start + _HEAD_BYTES])
            is_xml = True
        for _, element in parser.read_events():
            return cast(etree._Element, element)
        if not is_xml:
            break
    return None


@contextmanager
def _naming_faults(file: str) -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        cause = f"not valid XML: {brief(_PLACE.sub('', error.msg))}"
        if "amplification" in error.msg:
            cause = "XML entities expand to more than 5 times the file's size, which is the limit"
        elif "Excessive depth" in error.msg:
            cause = "XML elements are nested more than 2048 deep, which is the limit"
        raise FileError(file, cause, *error.position) from error
