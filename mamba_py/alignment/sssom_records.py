"""A mapping set that was not saved as a table, as the table that it would have been."""

from collections.abc import Iterable, Mapping, Sequence

from mamba_py.alignment.confidence import is_missing
from mamba_py.alignment.prefixes import BUILT_IN_PREFIXES, PREFIX, PrefixMap
from mamba_py.alignment.sssom_slots import ID_SLOTS
from mamba_py.alignment.sssom_table import SssomTable
from mamba_py.errors import FileError
from mamba_py.tables import DelimitedTable, Row, escape_text

MULTI_VALUED = frozenset(
    {
        "author_id",
        "author_label",
        "cardinality_scope",
        "creator_id",
        "creator_label",
        "curation_rule",
        "curation_rule_text",
        "mapping_set_source",
        "match_string",
        "object_match_field",
        "object_preprocessing",
        "reviewer_id",
        "reviewer_label",
        "see_also",
        "subject_match_field",
        "subject_preprocessing",
    }
)
NUMERIC = frozenset(
    {"confidence", "mapping_set_confidence", "reviewer_agreement", "similarity_score"}
)
WEB_ADDRESSES = frozenset(
    {
        "issue_tracker",
        "license",
        "mapping_provider",
        "mapping_set_id",
        "mapping_set_source",
        "see_also",
    }
)
"""The slots that hold an IRI in full, where all others hold a CURIE."""

_LABELS = ("subject_label", "object_label")
_SOURCES = ("subject_source", "object_source")


class Curies:
    """Shortens IRIs by the prefixes that a file declares, and makes up those that it lacks."""

    def __init__(self, declared: Mapping[str, str]) -> None:
        valid = {prefix: iri for prefix, iri in declared.items() if PREFIX.fullmatch(prefix)}
        self._declared = valid | BUILT_IN_PREFIXES
        self._by_namespace = {iri: prefix for prefix, iri in self._declared.items() if iri}
        self._lengths = sorted(set(map(len, self._by_namespace)), reverse=True)
        self._made_up = PrefixMap(self._declared)

    @property
    def prefixes(self) -> dict[str, str]:
        return self._made_up.declared | self._declared

    def compress(self, iri: str) -> str:
        for length in self._lengths:
            if (prefix := self._by_namespace.get(iri[:length])) and iri[length:][:2] != "//":
                return f"{prefix}:{iri[length:]}"
        return self._made_up.compress(iri)


def tabulate(
    metadata: Mapping[str, object],
    records: Sequence[Mapping[str, Sequence[str]]],
    curies: Curies,
    file: str,
) -> SssomTable:
    """A record has the values of each slot. Its row's `line` is its number, from 1."""
    columns = tuple(dict.fromkeys([*ID_SLOTS, *(slot for record in records for slot in record)]))
    rows = []
    for number, record in enumerate(records, 1):
        for slot in ID_SLOTS:
            if len(record.get(slot, ())) > 1:
                raise FileError(file, f"mapping {number} has more than one {slot}")
        rows.append(Row(number, tuple(_cell(slot, record.get(slot, ())) for slot in columns)))
    table = DelimitedTable(file, "\t", (), (), Row(0, columns), tuple(rows))
    # Writers of RDF repeat the two ontologies on every mapping.
    sources = {slot: {row.cell(table.column(slot)) for row in rows} for slot in _SOURCES}
    shared = {slot: min(cells) for slot, cells in sources.items() if len(cells) == 1 and any(cells)}
    texts = _texts([metadata, records])
    used = {text.partition(":")[0] for text in texts if ":" in text}
    prefixes = curies.prefixes
    curie_map = {prefix: prefixes[prefix] for prefix in sorted(used & prefixes.keys())}
    return SssomTable({"curie_map": curie_map, **shared, **metadata}, prefixes, table)


def _cell(slot: str, values: Sequence[str]) -> str:
    if slot in NUMERIC:
        # Tools that keep a set in a data frame write an empty number so.
        values = [value for value in values if not is_missing(value)]
    if slot in MULTI_VALUED:
        values = [value.replace("\\", "\\\\").replace("|", "\\|") for value in values]
    cell = "|".join(value.strip() for value in values)
    return escape_text(cell) if slot in _LABELS else cell


def _texts(value: object) -> Iterable[str]:
    pending = [value]
    while pending:
        value = pending.pop()
        if isinstance(value, str):
            yield value
        elif isinstance(value, Mapping):
            pending += value.values()
        elif isinstance(value, Sequence):
            pending += value
