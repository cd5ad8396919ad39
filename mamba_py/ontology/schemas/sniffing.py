"""What the start of a file says about whether it is a schema."""

import re

from mamba_py.xml_parsing import xml_root

XSD_ROOT = "{http://www.w3.org/2001/XMLSchema}schema"
# Blank, binary, markup or Turtle: the reader of ontologies knows what to do or say.
_NO_TABLE = re.compile(r"\s*+(?:\Z|<[?!]|<html|<rdf:|@prefix)|[^\n]*?[\x00-\x08\x0e-\x1a]", re.I)


def could_be_table(text: str) -> bool:
    return _NO_TABLE.match(text) is None


def root_tag(content: bytes) -> str | None:
    """Parses no further than the first tag, since a large ontology is parsed again."""
    root = xml_root(content)
    return None if root is None else str(root.tag)
