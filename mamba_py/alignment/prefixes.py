"""Prefixes that turn any IRI into a CURIE that other tools accept."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from urllib.parse import unquote

from mamba_py.alignment.vocabulary import OWL, RDF, RDFS, SKOS, SSSOM
from mamba_py.patterns import lazy_pattern

BUILT_IN_PREFIXES = {
    "owl": OWL,
    "rdf": RDF,
    "rdfs": RDFS,
    "semapv": "https://w3id.org/semapv/vocab/",
    "skos": SKOS,
    "sssom": SSSOM,
}
OBO = "http://purl.obolibrary.org/obo/"
USUAL_PREFIXES = {
    "doi": "https://doi.org/",
    "obo": OBO,
    "oboInOwl": "http://www.geneontology.org/formats/oboInOwl#",
    "orcid": "https://orcid.org/",
    "ror": "https://ror.org/",
    "wikidata": "http://www.wikidata.org/entity/",
}
"""So usual in mapping sets that people leave them undeclared."""
PREFIX = lazy_pattern(r"[A-Za-z_][A-Za-z0-9_.-]*")
SCHEMA = lazy_pattern(r"urn:schema:([^#]*):[\da-f]{8}(?:#|$)")
"""The start of the IRIs of a schema's nodes, with the name of its file."""

_SCHEMES = ("file", "ftp", "http", "https", "mailto", "tag", "urn")
_OBO = lazy_pattern(re.escape(OBO) + r"[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z]+(?=_\d+$))?_")
_LOCAL = lazy_pattern(r"(?!/)(?:%[0-9A-Fa-f]{2}|[A-Za-z0-9_.~!$&'()*+,;=@/-])*+")
_WORD = lazy_pattern(r"[A-Za-z0-9]+")
_DULL_WORD = lazy_pattern(
    r"v?\d.*|(?=.*\d)[\da-f]{7,}|com|edu|gov|net|org|www|owl|rdfs?|ttl|obo|xml|xsd|csv|tsv|json"
    r"|ns|id|def|core|terms?|onto|ontology|ontologies|vocab|vocabulary|resource|latest|releases?"
    rf"|version|(?:concept)?scheme|{'|'.join(_SCHEMES)}",
    re.IGNORECASE,
)
_TOP_DOMAIN = lazy_pattern(r"^(\w+://[^/#]+?)(?:\.(?:ac|co))?\.[a-z]+(?=[/#:]|$)")
# What RDF libraries and editors declare when they have no name for a namespace.
_GENERATED = lazy_pattern(r"(?:ns|default)\d*|j\.\d+|p\d+|_.*")
_LONGEST_NAME = 30


class PrefixMap:
    """Has the `known` prefixes, and gains one for each new namespace.

    That is the first of `preferred` which fits and is free, or else one that is made up.
    """

    def __init__(
        self,
        known: Mapping[str, str] = BUILT_IN_PREFIXES,
        preferred: Mapping[str, str] | None = None,
    ) -> None:
        self._prefixes = {iri: prefix for prefix, iri in known.items()}
        self._taken = {*map(str.lower, known), *_SCHEMES}
        self._uses: Counter[str] = Counter()
        self._preferred = {
            iri: prefix
            for prefix, iri in reversed(list((preferred or {}).items()))
            if PREFIX.fullmatch(prefix) and not _GENERATED.fullmatch(prefix)
        }
        self._lengths = sorted(set(map(len, (*self._prefixes, *self._preferred))), reverse=True)

    @property
    def declared(self) -> dict[str, str]:
        """The curie_map, sorted by prefix."""
        return dict(sorted((prefix, iri) for iri, prefix in self._prefixes.items()))

    def compress(self, iri: str) -> str:
        start = self._namespace(iri)
        local = iri[len(start) :]
        if _LOCAL.fullmatch(local):
            return f"{self.prefix(start)}:{local}"
        # sssom-py drops a row whose CURIE is not a valid ASCII URI, and percent-encoding would
        # name another entity. So the whole IRI becomes a namespace, which may be any text.
        name = "_".join([self._name(start), *_words(local)])
        return f"{self.prefix(iri, name[: 2 * _LONGEST_NAME])}:"

    def prefix(self, namespace: str, name: str = "") -> str:
        """The namespace's prefix. A new one is made from `name`, if that is given."""
        if namespace not in self._prefixes:
            prefix = stem = name or self._name(namespace)
            while prefix.lower() in self._taken:
                self._uses[stem] += 1
                prefix = f"{stem}{self._uses[stem] + 1}"
            self._taken.add(prefix.lower())
            self._prefixes[namespace] = prefix
        return self._prefixes[namespace]

    def _name(self, namespace: str) -> str:
        if namespace in self._prefixes:
            return self._prefixes[namespace]
        preferred = self._preferred.get(namespace, "")
        is_free = preferred and preferred.lower() not in self._taken
        return preferred if is_free else short_name(namespace)

    def _namespace(self, iri: str) -> str:
        """A declared one may end within the last step of the IRI, as `http://x.org/X_` does."""
        least = namespace(iri)
        for length in () if SCHEMA.match(iri) else self._lengths:
            start = iri[:length]
            is_declared = start in self._prefixes or start in self._preferred
            if is_declared and len(least) < length < len(iri) and not start[-1].isalnum():
                return least if start.endswith("%") else start
        return least


def namespace(iri: str) -> str:
    """The start of the IRI that a prefix stands for, where no declaration says otherwise."""
    if schema := SCHEMA.match(iri):
        return schema[0]
    cut = max(map(iri.rfind, "#/:")) + 1
    if (obo := _OBO.match(iri)) and obo.end() >= cut:
        return obo[0]
    return iri if cut == 0 or iri.endswith("://", 0, cut) else iri[:cut]


def short_name(iri: str) -> str:
    """What people would call the vocabulary with this IRI or namespace.

    >>> [short_name(iri) for iri in ("http://x.org/pizza/v1#", "urn:schema:my data.csv:0123abcd")]
    ['pizza', 'my_data']
    """
    if schema := SCHEMA.match(iri):
        name = "_".join(_words(schema[1].rpartition(".")[0] or schema[1]))[:_LONGEST_NAME]
        return name if name[:1].isalpha() else f"schema_{name}".rstrip("_")
    if iri.startswith(OBO) and PREFIX.fullmatch(idspace := iri[len(OBO) : -1]) and iri[-1] == "_":
        return idspace
    parts = re.split("[/#:.]", _TOP_DOMAIN.sub(r"\1", iri))
    steps = ([word for word in _words(part) if not _DULL_WORD.fullmatch(word)] for part in parts)
    telling = [words for words in steps if words]
    return "_".join(telling[-1])[:_LONGEST_NAME] if telling else "ns"


def _words(text: str) -> list[str]:
    """In ASCII, without accents."""
    letters = unicodedata.normalize("NFKD", unquote(text).replace("ß", "ss"))
    return _WORD.findall(letters.encode("ascii", "ignore").decode())
