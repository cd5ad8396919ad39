"""Telling a schema from an ontology, and one kind of schema from another."""

from urllib.parse import unquote, urlsplit

from mamba_py.credentials import without_credentials
from mamba_py.ontology.schemas.headers import find_header, header_nodes, sample_text
from mamba_py.ontology.schemas.nodes import Schema
from mamba_py.ontology.schemas.sniffing import XSD_ROOT, could_be_table, root_tag
from mamba_py.ontology.schemas.trees import is_tree_header, parse_tree
from mamba_py.settings import ReadOptions
from mamba_py.sources import Location, Source, is_web, load_source, local_path


def parse_schema(source: Source, file: str, options: ReadOptions) -> Schema | None:
    """The schema in `source`, or None if it holds something else.

    Any text could pass for a table, so only a file that is named as one is read as one.
    """
    name = _file_name(file)
    if root_tag(source.content) == XSD_ROOT:
        from mamba_py.ontology.schemas.xsd import xsd_nodes

        return Schema(name, xsd_nodes(source, file, options))
    if not name.lower().endswith((".csv", ".tsv")):
        return None
    if not could_be_table(text := sample_text(source.content)):
        return None
    header = find_header(text, file)
    if is_tree_header(header.cells):
        return Schema(name, list(parse_tree(source.content, file).values()))
    return Schema(name, header_nodes(header, file))


def read_tree_iris(location: Location) -> dict[str, str]:
    """For each id in a tree's table, the IRI that `read_ontology` gives its node."""
    file = without_credentials(location)
    nodes = parse_tree(load_source(location).content, file)
    return dict(zip(nodes, Schema(_file_name(file), list(nodes.values())).iris, strict=True))


def _file_name(file: str) -> str:
    """As it was given: a link's target may be named anything, and packing renames nothing."""
    path = None if is_web(file) else local_path(file)
    name = path.name if path else unquote(urlsplit(file).path.rpartition("/")[2])
    return name.removesuffix(".gz")
