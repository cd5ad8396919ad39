"""A source as an ontology: bytes, then triples with their imports, then entities and axioms."""

import os
import warnings
from dataclasses import replace
from typing import TypeAlias

from mamba_py.credentials import without_credentials
from mamba_py.errors import FileError, MambaWarning
from mamba_py.memory import collector_paused
from mamba_py.ontology.graph import Graph
from mamba_py.ontology.imports import merge_imports
from mamba_py.ontology.interpretation import ontology_from_graph, ontology_iri
from mamba_py.ontology.model import Ontology
from mamba_py.ontology.objects import (
    Frames,
    OwlreadyOntology,
    RdflibGraph,
    from_owlready,
    from_rdflib,
    is_frames,
    is_instance,
)
from mamba_py.ontology.read_ahead import reading_ahead
from mamba_py.ontology.schemas.nodes import Schema, SchemaOntology
from mamba_py.ontology.schemas.reader import parse_xml_schema, read_schema
from mamba_py.ontology.signature import Signature
from mamba_py.ontology.syntax import ACCEPT, parse_graph
from mamba_py.ontology.vocabulary import OWL, RDFS, SKOS
from mamba_py.settings import ReadOptions
from mamba_py.sources import LazySource, Location, local_path

OntologyInput: TypeAlias = Location | Ontology | RdflibGraph | OwlreadyOntology | Frames

_DEFAULTS = ReadOptions()
_DECLARATIONS = (OWL + "Ontology", OWL + "Class", RDFS + "Class", SKOS + "Concept")
_ALIGNMENT = "http://knowledgeweb.semanticweb.org/heterogeneity/alignment"


def read_ontology(source: OntologyInput, options: ReadOptions = _DEFAULTS) -> Ontology:
    """Read an ontology and its imports from a path, URL, rdflib graph or owlready2 ontology.

    The content decides the syntax, and may be gzipped. An `Ontology` is returned as it is.
    A schema, table, database, folder of tables, pandas or Polars frame, or dict of such frames
    gives an entity for each of its nodes.
    Raises `FileError` if the source cannot be read, or is no ontology. What is
    skipped, such as an import that is not found, is named in a `MambaWarning`.
    """
    if isinstance(source, Ontology):
        return source
    with collector_paused():
        found, name, iri = _read(source, options)
        if isinstance(found, Schema):
            ontology = found.to_ontology()
        else:
            ontology = _interpret(found, name, iri, options)
    if isinstance(source, str | os.PathLike) and (path := local_path(source)):
        ontology = replace(ontology, path=path.absolute())
    if not ontology.entities:
        message = f"{name}: it describes no class or property to match"
        warnings.warn(message, MambaWarning, stacklevel=2)
    return ontology


def read_pair(
    source: OntologyInput, target: OntologyInput, options: ReadOptions = _DEFAULTS
) -> tuple[Ontology, Ontology]:
    """Equal IRIs are proof of identity, so two frames get others though their columns are alike."""
    with reading_ahead(source, target, options) as ahead:
        first = read_ontology(source, options)
        if target is source or (
            isinstance(target, str) and isinstance(source, str) and target == source
        ):
            return first, first
        with collector_paused():
            second = ahead.result() or read_ontology(target, options)
    if (
        isinstance(second, SchemaOntology)
        and second.schema.is_in_memory
        and second.iri == first.iri
    ):
        second = replace(second.schema, name=f"other-{second.schema.name}").to_ontology()
    return first, second


def _interpret(graph: Graph, name: str, iri: str, options: ReadOptions) -> Ontology:
    if graph.instances(_ALIGNMENT + "#Alignment", _ALIGNMENT + "Alignment"):
        raise FileError(name, "this is an alignment, not an ontology")
    if graph.instances(*_DECLARATIONS) or Signature(graph).has_schema:
        return ontology_from_graph(graph, name, options.label_properties, iri)
    if graph.types():
        return Ontology(iri, (), frozenset())
    raise FileError(name, "this is RDF but not an ontology: it names no class or property")


def _read(source: OntologyInput, options: ReadOptions) -> tuple[Graph | Schema, str, str]:
    """All the triples or a schema, the source's name in messages, and its own IRI."""
    loaded: list[Graph] = []
    if isinstance(source, str | os.PathLike):
        name = without_credentials(source)
        lazy = LazySource(source, ACCEPT)
        if schema := read_schema(lazy, name, options):
            return schema, name, schema.iri
        content = lazy.whole()
        if schema := parse_xml_schema(content, name, options):
            return schema, name, schema.iri
        graph, url = parse_graph(content, name, options), content.url
        del content, lazy
    elif is_instance(source, "rdflib", "Graph"):
        name, url = "the rdflib graph", ""
        graph = from_rdflib(source, name)
    elif is_instance(source, "owlready2", "Ontology"):
        name, url = "the owlready2 ontology", ""
        graph, *loaded = from_owlready(source, name)
    elif is_frames(source):
        from mamba_py.ontology.schemas.frames import frames_schema

        schema = frames_schema(source)
        return schema, "the data frame", schema.iri
    else:
        raise TypeError(
            "expected a path, URL, Ontology, rdflib graph, owlready2 ontology, pandas or Polars "
            f"DataFrame or dict of DataFrames, not {type(source).__name__}"
        )
    iri = ontology_iri(graph)
    if loaded:
        for imported in loaded:
            graph.update(imported)
    else:
        merge_imports(graph, name, url, options)
    return graph, name, iri
