"""Names for an alignment, for the formats that must have one."""

import json
import re
from uuid import NAMESPACE_URL, uuid5

from mamba_py.alignment.content import AlignmentContent
from mamba_py.alignment.prefixes import SCHEMA

# A plain number is no version: the ontologies 101 and 301 of a benchmark are different ones.
_VERSION = re.compile(
    r"""
    (?: /releases? | /versions? )? [/_.\ :-]
    (?: (?:19|20)\d\d (?: [/_.-]? \d\d? ){0,2}      # 2024-01-31
      | v (?:ersion)? \d+ (?: [._-]\d+ )*           # v2
      | \d+ (?: \.\d+ )+ )                          # 1.0
    (?! [a-z\d] )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ENDING = re.compile(r"(?:\.(?:owl|obo|ttl|rdf|json|xml))?[/#]*$")


def alignment_iri(alignment: AlignmentContent) -> str:
    """An IRI that depends on the content alone, so that one result always gives one file."""
    content = [alignment.source, alignment.target, *(cell[:3] for cell in alignment)]
    return uuid5(NAMESPACE_URL, json.dumps(content)).urn


def mapping_set_iri(source: str, target: str) -> str:
    """An IRI that depends on the two ontologies alone, whichever of their releases were used."""
    return uuid5(NAMESPACE_URL, json.dumps([lasting_name(source), lasting_name(target)])).urn


def lasting_name(iri: str) -> str:
    """What the IRIs of all releases of an ontology or schema have in common.

    >>> lasting_name("https://x.org/releases/2024-01-31/pizza.owl")
    'x.org/pizza'
    >>> lasting_name("urn:schema:orders_v2.csv:0123abcd")
    'orders.csv'
    """
    if schema := SCHEMA.match(iri):
        name = schema[1].replace("%20", " ")
    elif iri.startswith("file:"):
        name = iri.rpartition("/")[2]
    else:
        name = re.sub("^https?://", "", iri)
    return _ENDING.sub("", _VERSION.sub("", name), count=1)
