"""What an IRI says about the name of its entity."""

import re
from urllib.parse import unquote

_OBO = "http://purl.obolibrary.org/obo/"

# A number alone does not make a code: CD4, p53, Vitamin_B12 and Olympics2012 are names.
_CODE = re.compile(
    r"""
    [\W\d_]*                                            # 1.2.3, or nothing at all
    | [A-Za-z] [_:.-]? \d{3,}                           # p1234
    | [A-Z]+ [_:] [A-Z]? \d{3,}                         # DOID_162
    | (?: [A-Za-z]{1,3} | [A-Z]+ ) [_:.-]? \d{4,}       # mt1234
    | [A-Za-z]* [_:.-]? (?: [A-Z]{1,3} )?
      (?: \d{5,} | 0\d{2,} )                            # concept12345, NCI_C12345, term_007
    | (?: [A-Za-z]* [_:.-]? )
      (?i: [\da-f]{8} (?: [_-]? [\da-f]{4} ){3} [_-]? [\da-f]{12,} )    # UUIDs and digests
    """,
    re.VERBOSE,
)
_OBO_CODE = re.compile(r"[A-Za-z]+_\d+")
_LONGEST_CODE = 100


def local_name(iri: str) -> str:
    """The IRI's fragment, or else its last segment, percent-decoded."""
    address, _, name = iri.partition("#")
    if not name:
        address = address.rstrip("/")
        name = address.rpartition("/" if "/" in address else ":")[2]
    return unquote(name)


def is_opaque(iri: str) -> bool:
    """Whether the local name is a code, which says nothing about what the entity means."""
    name = local_name(iri)
    if iri.startswith(_OBO) and _OBO_CODE.fullmatch(name):
        return True
    return len(name) <= _LONGEST_CODE and _CODE.fullmatch(name) is not None
