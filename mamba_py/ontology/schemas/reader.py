"""Telling a schema from an ontology, and one kind of schema from another."""

from urllib.parse import unquote, urlsplit

from mamba_py.credentials import without_credentials
from mamba_py.errors import needing_extra
from mamba_py.ontology.schemas.delimited import delimited_nodes
from mamba_py.ontology.schemas.headers import HEADER_BYTES, sample_text
from mamba_py.ontology.schemas.nodes import Schema
from mamba_py.ontology.schemas.sniffing import XSD_ROOT, could_be_table, root_tag
from mamba_py.ontology.schemas.trees import parse_tree
from mamba_py.settings import ReadOptions
from mamba_py.sources import LazySource, Location, Source, is_web, load_source, local_path


def read_schema(source: LazySource, file: str) -> Schema | None:
    """The table or database in `source`, or None if it holds something else.

    Any text could pass for a table, so only a file that is named as one is read as one.
    """
    name = _file_name(file)
    if not name.lower().endswith((".csv", ".tsv", ".sql", ".ddl")):
        return None
    start = source.start(HEADER_BYTES)
    if root_tag(start) == XSD_ROOT or not could_be_table(sample_text(start)):
        return None
    if name.lower().endswith((".csv", ".tsv")):
        return Schema(name, delimited_nodes(source, file))
    with needing_extra("reading SQL", "tables"):
        from mamba_py.ontology.schemas.sql.script import sql_nodes
    return Schema(name, sql_nodes(source, file))


def parse_xml_schema(source: Source, file: str, options: ReadOptions) -> Schema | None:
    """None if `source` holds something else."""
    if root_tag(source.content) != XSD_ROOT:
        return None
    from mamba_py.ontology.schemas.xsd import xsd_nodes

    return Schema(_file_name(file), xsd_nodes(source, file, options))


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
