"""A file as an ontology: bytes, then triples, then entities, labels and axioms."""

import os
import warnings
from pathlib import Path

from pyoxigraph import Literal

from mamba_py.errors import FileError, MambaWarning
from mamba_py.ontology.graph import Graph
from mamba_py.ontology.model import Entity, Label, Ontology
from mamba_py.ontology.names import is_opaque, local_name
from mamba_py.ontology.signature import Signature
from mamba_py.ontology.statements import Statements
from mamba_py.ontology.syntax import parse_graph
from mamba_py.ontology.vocabulary import OWL, RDFS


def read_ontology(path: str | os.PathLike[str]) -> Ontology:
    """Read an ontology in RDF/XML or Turtle, whatever the file's extension.

    Raises `FileError` if the file cannot be read or holds no ontology. Axioms with a malformed
    class expression are left out, with one `MambaWarning`.
    """
    file = os.fspath(path)
    try:
        content = Path(file).read_bytes()
    except OSError as error:
        raise FileError(file, (error.strerror or "cannot be read").lower()) from error
    return ontology_from_graph(parse_graph(content, file), file)


def ontology_from_graph(graph: Graph, file: str) -> Ontology:
    """The ontology that the triples describe. Errors and warnings name `file`."""
    signature = Signature(graph)
    if not signature.has_schema and not graph.instances(OWL + "Ontology"):
        raise FileError(file, "this is not an ontology: it describes no class or property")
    statements = Statements(graph, signature)
    if statements.skipped:
        warnings.warn(
            f"{file}: skipped the axioms that use a malformed, circular or too deeply nested "
            f"class expression ({len(statements.skipped)} found)",
            MambaWarning,
            stacklevel=2,
        )
    entities = tuple(
        Entity(iri, kind, _labels(graph, iri)) for iri, kind in sorted(signature.kinds().items())
    )
    return Ontology(_ontology_iri(graph), entities, statements.axioms)


def _labels(graph: Graph, iri: str) -> tuple[Label, ...]:
    labels = {
        Label(value.value.strip(), (value.language or "").lower())
        for value in graph.objects(iri, RDFS + "label")
        if isinstance(value, Literal)
    }
    if not is_opaque(iri):
        labels.add(Label(local_name(iri)))
    return tuple(sorted(label for label in labels if label.text))


def _ontology_iri(graph: Graph) -> str:
    """Empty if it has none. A file may also declare the ontologies that it refers to."""
    links = ("imports", "priorVersion", "backwardCompatibleWith", "incompatibleWith")
    others = {value for _, value in graph.pairs(*(OWL + link for link in links))}
    declared = [node for node in graph.instances(OWL + "Ontology") if isinstance(node, str)]
    return min(declared, key=lambda iri: (iri in others, iri), default="")
