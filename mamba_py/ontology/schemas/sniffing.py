"""What the start of a file says about whether it is a schema."""

import re
from contextlib import suppress
from typing import cast

from lxml import etree

XSD_ROOT = "{http://www.w3.org/2001/XMLSchema}schema"
_CHUNK = 1024
# Blank, binary, markup or Turtle: the reader of ontologies knows what to do or say.
_NO_TABLE = re.compile(r"\s*+(?:\Z|<[?!]|<html|<rdf:|@prefix)|[^\n]*?[\x00-\x08\x0e-\x1a]", re.I)


def could_be_table(text: str) -> bool:
    return _NO_TABLE.match(text) is None


def root_tag(content: bytes) -> str | None:
    """Parses no further than the first tag, since a large ontology is parsed again."""
    parser = etree.XMLPullParser(
        ["start"],
        resolve_entities="internal",  # type: ignore[arg-type]
        no_network=True,
    )
    for start in range(0, len(content), _CHUNK):
        is_xml = False
        with suppress(etree.XMLSyntaxError):
            parser.feed(content[start : start + _CHUNK])
            is_xml = True
        for _, element in parser.read_events():
            return str(cast(etree._Element, element).tag)
        if not is_xml:
            break
    return None
