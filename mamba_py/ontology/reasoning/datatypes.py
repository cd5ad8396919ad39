"""What OWL 2 says about its datatypes, as axioms. Others, such as xsd:date, clash with nothing."""

import re
from collections.abc import Iterator
from itertools import pairwise

from mamba_py.ontology.axioms import Axiom, Disjoint, Opaque, SubClass
from mamba_py.ontology.vocabulary import OWL, RDF, XSD


def _xsd(names: str) -> list[str]:
    return [XSD + name for name in names.split()]


_NARROWING = (
    [OWL + "real", OWL + "rational", *_xsd("decimal integer long int short byte")],
    _xsd("integer nonNegativeInteger unsignedLong unsignedInt unsignedShort unsignedByte"),
    _xsd("nonNegativeInteger positiveInteger"),
    _xsd("integer nonPositiveInteger negativeInteger"),
    _xsd("long unsignedInt"),
    _xsd("int unsignedShort"),
    _xsd("short unsignedByte"),
    [RDF + "PlainLiteral", *_xsd("string normalizedString token NMTOKEN Name NCName")],
    _xsd("token language"),
    _xsd("dateTime dateTimeStamp"),
)
_APART = (
    [
        *(OWL + "real", RDF + "PlainLiteral", RDF + "XMLLiteral"),
        *_xsd("float double boolean hexBinary base64Binary anyURI dateTime"),
    ],
    _xsd("positiveInteger nonPositiveInteger"),
    _xsd("negativeInteger nonNegativeInteger"),
)
DATATYPES = frozenset(name for names in (*_NARROWING, *_APART) for name in names)

_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"')
_TRUTH = {"true": "true", "1": "true", "false": "false", "0": "false"}


def datatype_axioms() -> Iterator[Axiom]:
    for names in _NARROWING:
        yield from (SubClass(narrow, wide) for wide, narrow in pairwise(names))
    yield from (Disjoint(frozenset(names)) for names in _APART)


def listed_values(data_range: Opaque) -> list[str]:
    """The members of an enumeration of strings or booleans, one spelling for each value."""
    if not data_range.description.startswith("{"):
        return []
    texts = _QUOTED.findall(data_range.description)
    if data_range.within == XSD + "string":
        return sorted({f'"{text}"' for text in texts})
    if data_range.within == XSD + "boolean" and all(text in _TRUTH for text in texts):
        return sorted({_TRUTH[text] for text in texts})
    return []
