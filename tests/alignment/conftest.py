import random

import pytest

from mamba_py.alignment.content import Correspondence, Described
from mamba_py.alignment.model import Alignment

NAMESPACES = (
    "http://a.example/onto#",
    "https://b.example/onto/",
    "http://purl.obolibrary.org/obo/HP_",
    "http://purl.obolibrary.org/obo/NO_",
    "http://www.w3.org/2004/02/skos/core#",
    "http://other.example/skos#",
    "http://bare",
    "urn:isbn:",
    "urn:",
    "tag:例,2020:",
    "file:///C:/My Files/o.owl#",
)
PIECES = [*"&<>\"' \t\r\n#%;,]|{\\/:=+-@_.é語😀aZ09\x85\xa0\u2028", "%20", "\\u0041", ": ", "//"]
KINDS = ("class", "object property", "data property", "concept")


@pytest.fixture(scope="session")
def nasty():
    """Makes an alignment whose IRIs and labels hold what some format or other must escape."""

    def nasty(seed, size=40):
        rng = random.Random(seed)

        def text():
            return "".join(rng.choices(PIECES, k=rng.randrange(7)))

        def iri():
            return rng.choice(NAMESPACES) + text()

        cells = tuple(
            Correspondence(iri(), iri(), rng.choice("===<>?%"), rng.choice([0, 1e-9, rng.random()]))
            for _ in range(size)
        )
        entities = {}
        for cell in cells:
            kind = rng.choice(KINDS)
            entities |= {entity: Described(text(), kind) for entity in cell[:2]}
        return Alignment(cells, iri(), iri(), entities)

    return nasty
