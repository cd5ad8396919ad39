"""What an IRI says about the name and identity of its entity."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable
from urllib.parse import unquote

from mamba_py.ontology.vocabulary import OBO

# A number alone does not make a code: CD4, p53, Vitamin_B12 and Olympics2012 are names.
_CODE = re.compile(
    r"""
    [\W\d_]*                                            # 1.2.3, or nothing at all
    | [A-Za-z] [_:.-]? \d{3,}                           # p1234
    | [A-Z]+ [_:] [A-Z]? \d{3,}                         # DOID_162
    | (?: [A-Za-z]{1,3} | [A-Z]+ ) [_:.-]? \d{4,}       # mt1234
    | [A-Za-z]* [_:.-]? (?: [A-Z]{1,3} )?
      (?: \d{5,} | 0\d{2,} )                            # concept12345, NCI_C12345, term_007
    | _ [\da-f]{8,} | (?= [a-f]* \d ) [\da-f]{8,}       # _7ed32304
    | (?: [A-Za-z]* [_:.-]? )
      (?i: [\da-f]{8} (?: [_-]? [\da-f]{4} ){3} [_-]? [\da-f]{12,} )    # UUIDs and digests
    """,
    re.VERBOSE,
)
_OBO_CODE = re.compile(r"[A-Za-z]+_\d+")
_LONGEST_CODE = 100
_ARK = re.compile(r"/ark:/?\d+/[^/#]+$")
_SERIAL = re.compile(r"(\D*+)\d[\d._-]*")
_SMALLEST_SERIES = 10
_RANDOM = re.compile(r"(?=[A-Za-z\d]{14,100}+\Z)(?=.*?\d)(?=.*?[a-z])(?=.*?[A-Z]).*")
_RUN = re.compile(r"[a-z]+|[A-Z]+|\d+")
_LONGEST_RANDOM_RUN = 2

_WEB = re.compile(r"https?://(?:www\.)?", re.IGNORECASE)
_RESOLVED = re.compile(
    r"(?:identifiers\.org|bioregistry\.io|n2t\.net|purl\.bioontology\.org/ontology)/"
    r"(?:[\w.-]+/(?=[\w.-]+:))?([\w.-]+)[:/](.+)"
)
_PURL = re.compile(r"purl\.obolibrary\.org/obo/(?:([\w-]+)(?:_#|#_)(.+)|([\w-]+)_([^_/#]+))")
_PREFIXED_CODE = re.compile(r"([A-Za-z]+)[_:]([A-Z]?\d+)")
_NAMESPACE = re.compile(re.escape(OBO) + r"[A-Za-z0-9]+_|.*#|.*/|.*:")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def local_name(iri: str) -> str:
    """The IRI's fragment, or else its last segment, percent-decoded."""
    address, _, name = iri.partition("#")
    if not name:
        address = address.rstrip("/")
        name = address.rpartition("/" if "/" in address else ":")[2]
    return unquote(name) if "%" in name else name


def namespace(iri: str) -> str:
    """What an IRI shares with the others of its vocabulary."""
    start = _NAMESPACE.match(iri.rstrip("/"))
    return start[0] if start else ""


def is_opaque(iri: str) -> bool:
    """Whether the local name is a code, which says nothing about what the entity means."""
    return _is_code(iri, local_name(iri))


def meaningful_names(iris: Iterable[str], labelled: Container[str]) -> dict[str, str]:
    """The local name of each IRI, unless it is a code or its company shows it to be one.

    `Concept7` looks like `CD4`, until most of its namespace turns out to be numbered so. A name
    that is only doubtful is kept for an entity that is not `labelled`.
    """
    names: dict[str, str] = {}
    namespaces: dict[str, int] = defaultdict(int)
    series: dict[tuple[str, str], list[str]] = {}
    for iri in iris:
        name = local_name(iri)
        namespace = iri[: max(iri.rfind("#"), iri.rfind("/")) + 1]
        namespaces[namespace] += 1
        if serial := _SERIAL.fullmatch(name):
            series.setdefault((namespace, serial[1]), []).append(iri)
        if not _is_code(iri, name) and not (iri in labelled and _looks_random(name)):
            names[iri] = name
    for (namespace, _), members in series.items():
        is_series = len(members) >= (
            2 if all(iri in labelled for iri in members) else _SMALLEST_SERIES
        )
        if is_series and 2 * len(members) > namespaces[namespace]:
            has_codes = any(iri not in names for iri in members)
            for iri in members:
                if has_codes or iri in labelled:
                    names.pop(iri, None)
    return names


def _is_code(iri: str, name: str) -> bool:
    if (iri.startswith(OBO) and _OBO_CODE.fullmatch(name)) or ("/ark:" in iri and _ARK.search(iri)):
        return True
    return len(name) <= _LONGEST_CODE and _CODE.fullmatch(name) is not None


def _looks_random(name: str) -> bool:
    """Capitals, small letters and digits alternate faster than in any run of words."""
    if not _RANDOM.fullmatch(name):
        return False
    return len(name) <= _LONGEST_RANDOM_RUN * len(_RUN.findall(name))


def words(name: str) -> str:
    """A property's name in one spelling: `isPartOf` and `is_part_of` are `is part of`."""
    return " ".join(_WORD.findall(name)).lower()


def identifier(iri: str) -> str:
    """One spelling for the IRIs and CURIEs that identify the same thing.

    A prefix loses its case, its hyphens, and the edition or release after an underscore. An
    address that holds no CURIE loses only its scheme and a final slash.

    >>> identifier("http://purl.obolibrary.org/obo/UMLS_C001"), identifier("umls_cui:C001")
    ('UMLS:C001', 'UMLS:C001')
    """
    text = iri.strip()
    if "://" in text and (web := _WEB.match(text)):
        address = unquote(text[web.end() :]).rstrip("/")
        curie = _PURL.fullmatch(address) or _RESOLVED.fullmatch(address)
        if curie is None and is_opaque(text):
            curie = _PREFIXED_CODE.fullmatch(local_name(text))
        # Every site has its own concept_12345; only a prefix with capitals names an authority.
        if curie is None or (curie.re is _PREFIXED_CODE and not curie[1].isupper()):
            return "http://" + address
        prefix, local = filter(None, curie.groups())
    else:
        prefix, colon, local = text.partition(":")
        if not colon:
            code = _PREFIXED_CODE.fullmatch(text)
            if code is None:
                return text
            prefix, local = code.groups()
    return f"{prefix.partition('_')[0].replace('-', '').strip().upper()}:{local.strip()}"
