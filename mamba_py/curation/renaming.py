"""New names for the columns of a source table, from an alignment."""

from collections import Counter
from collections.abc import Hashable, Sequence

from mamba_py.alignment.model import Alignment
from mamba_py.errors import MambaError
from mamba_py.matching.description import display_name
from mamba_py.ontology.model import Ontology
from mamba_py.ontology.schemas.nodes import Node, Schema, SchemaOntology

_LISTED = 10

_Rename = tuple[Hashable, Hashable]


def renames(
    alignment: Alignment, source: Ontology, target: Ontology, table: Hashable = None
) -> dict[Hashable, Hashable]:
    """For each matched column, in their order, the name of its most confident free partner."""
    columns, partners = _columns(source, table), _names(target)
    # One entry would rename all the columns that share a name.
    uses = Counter(columns.values())
    wanted = [
        (columns[cell.entity1], partners[cell.entity2])
        for cell in sorted(alignment, key=lambda cell: -cell.confidence)
        if cell.relation == "=" and cell.entity1 in columns and cell.entity2 in partners
        if uses[columns[cell.entity1]] == 1
    ]
    while True:
        chosen = _one_to_one(wanted)
        staying = uses.keys() - chosen.keys()
        blocked = {(old, new) for old, new in chosen.items() if new in staying}
        if not blocked:
            return {old: chosen[old] for old in uses if old in chosen}
        wanted = [rename for rename in wanted if rename not in blocked]


def _one_to_one(wanted: Sequence[_Rename]) -> dict[Hashable, Hashable]:
    chosen, taken = {}, set()
    for old, new in wanted:
        if old not in chosen and new not in taken:
            chosen[old] = new
            taken.add(new)
    return chosen


def _columns(source: Ontology, table: Hashable) -> dict[str, Hashable]:
    """By IRI, the names of the columns of the source, or of that one of its tables."""
    if not isinstance(source, SchemaOntology):
        raise MambaError("the source is an ontology, and only a table has columns to rename")
    schema = source.schema
    tables = {_own_name(schema, n): at for at, n in enumerate(schema.nodes) if n.is_table}
    if table is None and len(tables) <= 1:
        parent = next(iter(tables.values()), None)
    elif table in tables:
        parent = tables[table]
    elif tables:
        listed = ", ".join(map(repr, list(tables)[:_LISTED])) + ", ..." * (len(tables) > _LISTED)
        raise MambaError(f"name one of the source's tables: {listed}")
    else:
        raise MambaError(f"the source is a single table, so leave out the table {table!r}")
    nodes = zip(schema.iris, schema.nodes, strict=True)
    return {iri: _own_name(schema, node) for iri, node in nodes if node.parent == parent}


def _names(target: Ontology) -> dict[str, Hashable]:
    """By IRI, the name that each thing in the target would give a column."""
    if not isinstance(target, SchemaOntology):
        return {term.iri: display_name(term) for term in target.terms}
    nodes = zip(target.schema.iris, target.schema.nodes, strict=True)
    return {iri: _own_name(target.schema, node) for iri, node in nodes if not node.is_table}


def _own_name(schema: Schema, node: Node) -> Hashable:
    return node.frame_key if schema.is_in_memory else node.name or node.label
