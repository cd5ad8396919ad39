"""Alignments from files and bytes of any format, and back to bytes."""

from pathlib import Path

from lxml import etree

from mamba_py.alignment.documents import parse_document
from mamba_py.alignment.json_format import from_json
from mamba_py.alignment.linkset import from_triples
from mamba_py.alignment.model import Alignment
from mamba_py.alignment.oaei import from_xml
from mamba_py.alignment.output import EXTENSIONS, LISTED_EXTENSIONS, to_bytes
from mamba_py.alignment.pair_tables import from_pairs
from mamba_py.alignment.relations import warn_of_unused_relations
from mamba_py.alignment.sssom import from_sssom
from mamba_py.alignment.sssom_table import SssomTable
from mamba_py.alignment.triples import Triples
from mamba_py.credentials import without_credentials
from mamba_py.errors import FileError, MambaError
from mamba_py.memory import collector_paused
from mamba_py.sources import Location, local_path, read_source
from mamba_py.tables import DelimitedTable


def read_alignment(location: Location, *, keep_negated: bool = False) -> Alignment:
    """Read the cells of a file or URL, gzipped or not, in their order.

    With `keep_negated`, a row that denies an equivalence is a cell with the relation `%`.
    """
    file, path = without_credentials(location), local_path(location)
    return parse_alignment(read_source(location), file, path, keep_negated=keep_negated)


@collector_paused()
def parse_alignment(
    content: bytes, file: str, path: Path | None = None, *, keep_negated: bool = False
) -> Alignment:
    """Errors name `file`. With `path`, SSSOM metadata may come from the file beside it."""
    document = parse_document(content, file, path)
    if isinstance(document, SssomTable):
        with document.placing_errors():
            alignment = from_sssom(document, keep_negated=keep_negated)
    elif isinstance(document, Triples):
        alignment = from_triples(document, file)
    elif isinstance(document, DelimitedTable):
        alignment = from_pairs(document, keep_negated=keep_negated)
    elif isinstance(document, etree._Element):
        alignment = from_xml(document, file)
    elif document is not None:
        alignment = from_json(document, file)
    else:
        raise FileError(
            file,
            "not an alignment: it is not XML, Turtle or JSON, and no line has SSSOM's columns "
            "subject_id, predicate_id and object_id, the columns source and target, or two IRIs",
        )
    warn_of_unused_relations(alignment, file)
    return Alignment(**vars(alignment))


def serialise(alignment: Alignment, extension: str) -> bytes:
    """The content of a file with one of `output.EXTENSIONS`."""
    ending = "." + extension.lower().removeprefix(".")
    if ending not in EXTENSIONS:
        raise MambaError(f"unknown alignment format {extension!r}: choose {LISTED_EXTENSIONS}")
    return to_bytes(alignment, ending)
