"""Finding an entity again from an IRI that was stored before its file changed."""

from collections.abc import Callable

from mamba_py.ontology.model import Ontology
from mamba_py.ontology.schemas.nodes import split_iri


def finder(ontology: Ontology, opposite: Ontology | None = None) -> Callable[[str], str | None]:
    """From a stored IRI to the IRI that its entity has in `ontology`, or None if it has none.

    A schema's node is known by its file's name and its path, whatever became of the other nodes.
    Give the other ontology of a pair as `opposite`: two files may have one name, and a node of
    the one must not be taken for an earlier version of the other's.
    """
    known = {entity.iri for entity in ontology.terms}
    own = split_iri(ontology.iri)
    others = opposite.iri if opposite else None

    def find(iri: str) -> str | None:
        if iri in known:
            return iri
        stored = split_iri(iri)
        if not own or not stored or stored.file != own.file or iri.partition("#")[0] == others:
            return None
        today = f"{ontology.iri}#{stored.path}"
        return today if today in known else None

    return find
