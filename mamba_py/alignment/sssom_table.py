"""A SSSOM file as text: its metadata, columns and rows, whether we know their meaning or not."""

import math
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from mamba_py.alignment.prefixes import BUILT_IN_PREFIXES
from mamba_py.errors import FileError
from mamba_py.patterns import lazy_pattern
from mamba_py.sources import read_source
from mamba_py.tables import DelimitedTable, Row, column_key, decode

_KEY = lazy_pattern(r"\s*[\"']?[a-z_]+[\"']?:(?:\s|$)")
_IRI = lazy_pattern(r"[A-Za-z][\w+.-]*://|(?:urn|file|mailto|tag):")
_PLAIN_SCALAR = lazy_pattern(r"[\w./:#~?&=%@+ -]*")


@dataclass(frozen=True)
class SssomTable:
    """Every scalar of `metadata` is a string. `prefixes` has the built-in ones too.

    In a set from RDF or JSON, a row's `line` is the number of its mapping.
    """

    metadata: Mapping[str, object]
    prefixes: Mapping[str, str]
    table: DelimitedTable

    @property
    def has_lines(self) -> bool:
        """Whether the file is a table, so that a row's `line` is a line of it."""
        return self.table.header.line > 0

    @property
    def unit(self) -> str:
        """What a row's `line` counts."""
        return "line" if self.has_lines else "mapping"

    @contextmanager
    def placing_errors(self) -> Iterator[None]:
        """In a set that has no lines, an error in a row gives the number of its mapping."""
        try:
            yield
        except FileError as error:
            if self.has_lines or not error.line:
                raise
            raise FileError(error.file, f"{self.unit} {error.line}: {error.cause}") from error

    def expand(self, curie: str, row: Row) -> str:
        """The IRI for a CURIE in `row`. An IRI stands for itself, as in older files."""
        if iri := self.resolve(curie):
            return iri
        prefix, colon, _ = curie.partition(":")
        cause = f"the prefix {prefix[:40]!r} is not in the curie_map"
        if not colon:
            cause = f"{curie[:60]!r} is not a CURIE, such as HP:0000175"
        elif self.has_lines:
            cause += (
                ", which belongs in the # lines at the top or in a .sssom.yml file of the same name"
            )
        raise FileError(self.table.file, cause, row.line)

    def resolve(self, curie: str) -> str | None:
        prefix, colon, local = curie.partition(":")
        if colon and prefix in self.prefixes and not local.startswith("//"):
            return self.prefixes[prefix] + local
        return curie if is_full_iri(curie) else None


def is_full_iri(text: str) -> bool:
    """As opposed to a CURIE, which has the form of an IRI too."""
    return _IRI.match(text) is not None


def is_sssom_header(cells: Sequence[str]) -> bool:
    """A set of literal mappings has labels in place of one id column, or of both."""
    keys = set(map(column_key, cells))
    ids = keys & {"subjectid", "predicateid", "objectid"}
    return len(ids) > 1 or ("predicateid" in ids and bool(keys & {"subjectlabel", "objectlabel"}))


def with_metadata(table: DelimitedTable, path: Path | None) -> SssomTable:
    """With `path`, metadata may also come from the `.sssom.yml` file beside it."""
    metadata, origin = embedded_metadata(table), table.file
    if "curie_map" not in metadata and path and (beside := _metadata_file(path)):
        origin = str(beside)
        metadata = parse_yaml(decode(read_source(beside), origin), origin) | metadata
    declared = metadata.get("curie_map") or {}
    if not isinstance(declared, dict) or not all(isinstance(v, str) for v in declared.values()):
        raise FileError(origin, "the curie_map must have one indented 'prefix: IRI' on each line")
    prefixes = {prefix: iri for prefix, iri in declared.items() if iri}
    return SssomTable(metadata, prefixes | BUILT_IN_PREFIXES, table)


def metadata_lines(metadata: Mapping[str, object]) -> list[str]:
    """The metadata as YAML, without the `#` before each line."""
    import yaml

    class Dumper(yaml.SafeDumper):
        def represent_str(self, data: str) -> yaml.ScalarNode:
            # Any other style would let a line break or a tab into the block.
            style = None if _PLAIN_SCALAR.fullmatch(data) else '"'
            return self.represent_scalar("tag:yaml.org,2002:str", data, style)

    Dumper.add_representer(str, Dumper.represent_str)
    typed = dict(metadata)
    # The one slot of a set that is a number, which a validator would refuse in quotes.
    with suppress(KeyError, ValueError):
        typed["mapping_set_confidence"] = float(str(typed["mapping_set_confidence"]))
    block = yaml.dump(typed, Dumper=Dumper, sort_keys=False, allow_unicode=True, width=math.inf)
    return block.splitlines() if metadata else []


def embedded_metadata(table: DelimitedTable) -> dict[str, object]:
    # What comes before the first key is a title. Blank lines keep the line numbers true.
    start = next((line for line, text in table.comments if _KEY.match(text)), None)
    if start is None:
        return {}
    texts = {line: text for line, text in table.comments if line >= start}
    block = "\n".join(texts.get(line, "") for line in range(1, table.header.line))
    return parse_yaml(textwrap.dedent(block), table.file)


def _metadata_file(path: Path) -> Path | None:
    stem = re.sub(r"(?i)(\.sssom)?(\.\w+)?(\.gz)?$", "", path.name, count=1)
    names = (stem + ending for ending in (".sssom.yml", ".sssom.yaml", ".yml", ".yaml"))
    return next((file for name in names if (file := path.parent / name).is_file()), None)


def parse_yaml(text: str, file: str) -> dict[str, object]:
    import yaml

    try:
        # This loader makes only strings, so the prefix NO is not False and 1.10 is not 1.1.
        metadata = yaml.load(text, yaml.BaseLoader) or {}
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or getattr(error, "reason", "cannot be parsed")
        cause = f"the metadata is not valid YAML: {problem}"
        if problem == "mapping values are not allowed here":
            cause += "; check the indentation, and put a text that has ': ' in quotes"
        raise FileError(file, cause, mark.line + 1 if mark else None) from error
    if not isinstance(metadata, dict):
        raise FileError(file, "the metadata must be lines of the form 'key: value'")
    return metadata


def key_lines(text: str, file: str) -> dict[str, int]:
    """The line of each key of valid metadata. YAML would let a second one hide the first."""
    import yaml

    root = yaml.compose(text, yaml.BaseLoader)
    entries = root.value if isinstance(root, yaml.MappingNode) else []
    nested = [value.value for _, value in entries if isinstance(value, yaml.MappingNode)]
    for block in (*nested, entries):
        lines: dict[str, int] = {}
        for key, _ in block:
            if key.value in lines:
                cause = f"{key.value[:60]} is given in line {lines[key.value]} too"
                raise FileError(file, cause, key.start_mark.line + 1)
            lines[key.value] = key.start_mark.line + 1
    return lines
