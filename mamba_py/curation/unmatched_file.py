"""The entities without a partner, as a table for a spreadsheet."""

from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path

from mamba_py.alignment.content import AlignmentContent
from mamba_py.alignment.output import check_no_decisions
from mamba_py.alignment.sssom_writer import prefixes_of
from mamba_py.curation.unmatched import NEAREST, Unmatched
from mamba_py.errors import FileError
from mamba_py.files import check_writable, is_stream, replacing
from mamba_py.tables import escape_text, to_tsv

_EXTENSIONS = (".tsv", ".tab", ".txt")


def check_unmatched_output(path: str | PathLike[str]) -> None:
    """Raise the FileError that `write_unmatched` would raise, before any long work."""
    check_writable(path)
    if Path(path).suffix.lower() not in _EXTENSIONS and not is_stream(path):
        raise FileError(path, "the table of unmatched entities has tabs, so name it .tsv")
    check_no_decisions(path)


def write_unmatched(
    entities: Iterable[Unmatched], alignment: AlignmentContent, path: str | PathLike[str]
) -> None:
    """A node of a schema goes by its name, and an entity by its CURIE in `alignment` as SSSOM."""
    check_unmatched_output(path)
    with replacing(path) as draft:
        draft.write_bytes(to_tsv(_rows(entities, alignment)).encode())


def _rows(entities: Iterable[Unmatched], alignment: AlignmentContent) -> Iterator[Sequence[str]]:
    parts = ("id", "label", "similarity", "is_mapped")
    header = ["side", "id", "label", "iri"]
    header += [f"nearest_{rank + 1}_{part}" for rank in range(NEAREST) for part in parts]
    yield header
    prefixes = prefixes_of(alignment)

    def id_of(iri: str) -> str:
        return alignment.nodes[iri].name if iri in alignment.nodes else prefixes.compress(iri)

    mapped = {"target": {c.entity1 for c in alignment}, "source": {c.entity2 for c in alignment}}
    for side, iri, label, nearest in entities:
        row = [side, id_of(iri), label, iri]
        for other, name, similarity in nearest:
            is_mapped = "yes" if other in mapped[side] else "no"
            row += [id_of(other), name, f"{similarity:.2f}", is_mapped]
        yield [*map(escape_text, row), *[""] * (len(header) - len(row))]
