"""Prefixes that turn any IRI into a CURIE that other tools accept."""

import re
from collections import Counter
from collections.abc import Mapping

from mamba_py.alignment.vocabulary import OWL, RDF, RDFS, SKOS, SSSOM

BUILT_IN_PREFIXES = {
    "owl": OWL,
    "rdf": RDF,
    "rdfs": RDFS,
    "semapv": "https://w3id.org/semapv/vocab/",
    "skos": SKOS,
    "sssom": SSSOM,
}

_SCHEMES = ("file", "ftp", "http", "https", "mailto", "tag", "urn")
_OBO = re.compile(r"http://purl\.obolibrary\.org/obo/[A-Za-z][A-Za-z0-9]*_")
# Matched against the reversed IRI, which keeps the time linear.
_REVERSED_LOCAL = re.compile(r"(?:[A-Za-z0-9_.~!$&'()*+,;=@-]|[0-9A-Fa-f]{2}%)*")
_WORD = re.compile(r"[A-Za-z][A-Za-z0-9]*")
_DULL_WORDS = frozenset({"com", "net", "org", "owl", "rdf", "ttl", "www", "xml", *_SCHEMES})


class PrefixMap:
    """Makes up a prefix for each new namespace.

    sssom-py drops a row whose CURIE is not a valid ASCII URI, and percent-encoding would name
    another entity. So whatever else an IRI holds goes into the namespace, which may be any text.
    """

    def __init__(self, known: Mapping[str, str] = BUILT_IN_PREFIXES) -> None:
        self._prefixes = {iri: prefix for prefix, iri in known.items()}
        self._taken = {*map(str.lower, known), *_SCHEMES}
        self._uses: Counter[str] = Counter()

    @property
    def declared(self) -> dict[str, str]:
        """The curie_map, sorted by prefix."""
        return dict(sorted((prefix, iri) for iri, prefix in self._prefixes.items()))

    def compress(self, iri: str) -> str:
        start = namespace(iri)
        return f"{self.prefix(start)}:{iri[len(start) :]}"

    def prefix(self, namespace: str, name: str = "") -> str:
        """The namespace's prefix. A new one is made from `name`, or else from its last word."""
        if namespace not in self._prefixes:
            words = [w for w in _WORD.findall(namespace) if len(w) > 1 and w not in _DULL_WORDS]
            prefix = stem = name or (words[-1][:30] if words else "ns")
            while prefix.lower() in self._taken:
                self._uses[stem] += 1
                prefix = f"{stem}{self._uses[stem] + 1}"
            self._taken.add(prefix.lower())
            self._prefixes[namespace] = prefix
        return self._prefixes[namespace]


def namespace(iri: str) -> str:
    """The start of the IRI that a prefix stands for."""
    local = _REVERSED_LOCAL.match(iri[::-1])
    cut = len(iri) - (local.end() if local else 0)
    if (obo := _OBO.match(iri)) and obo.end() >= cut:
        return obo[0]
    return iri if cut == 0 or iri.endswith("://", 0, cut) else iri[:cut]
