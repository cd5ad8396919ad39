"""Changes to a SSSOM file that someone else wrote, which leave its other lines as they are."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from itertools import islice

from mamba_py.alignment.prefixes import BUILT_IN_PREFIXES, PrefixMap
from mamba_py.alignment.sssom_table import SssomTable, embedded_metadata, metadata_lines
from mamba_py.tables import Row, column_key

_CURIE_MAP = re.compile(r"(\s*)[\"']?curie_map[\"']?:\s*(.*)")


class SssomDraft:
    """`mappings` is what `text` parses to. Cells are given by the name of their column."""

    def __init__(self, text: str, mappings: SssomTable) -> None:
        self.prefixes = PrefixMap(mappings.prefixes)
        self._mappings, self._table = mappings, mappings.table
        self._lines = io.StringIO(text, newline="").readlines()
        self._newline = "\r\n" if self._lines[0].endswith("\r\n") else "\n"
        self._columns = list(self._table.header.cells)
        self._changed: dict[Row, list[str] | None] = {}
        self._added: list[list[str]] = []

    def add(self, cells: Mapping[str, str]) -> None:
        self._added.append(self._filled((), cells))

    def change(self, row: Row, cells: Mapping[str, str]) -> None:
        self._changed[row] = self._filled(row.cells, cells)

    def remove(self, row: Row) -> None:
        self._changed[row] = None

    def text(self, defaults: Mapping[str, object]) -> str:
        """The file as changed, with these `defaults` for the metadata that it lacks."""
        header, lines = self._table.header, list(self._lines)
        is_wider = len(self._columns) > len(header.cells)
        rows: dict[Row, Sequence[str] | None] = {}
        if is_wider:
            rows = {row: row.cells for row in self._table.rows}
            # Files that were joined repeat their header.
            repeated = (n for n, line in enumerate(lines, 1) if line == lines[header.line - 1])
            rows |= {header._replace(line=number): self._columns for number in repeated}
        for row, cells in (rows | self._changed).items():
            height = self._height(row)
            line = "" if cells is None else self._line(cells)
            lines[row.line - 1 : row.line - 1 + height] = [line] + [""] * (height - 1)
        for number, comments in self._comments(defaults).items():
            rest = lines[number - 1] if number == header.line else ""
            lines[number - 1] = "".join(f"#{text}{self._newline}" for text in comments) + rest
        kept = "".join(lines)
        ending = "" if kept.endswith(("\n", "\r")) else self._newline
        return kept + ending + "".join(map(self._line, self._added))

    def _filled(self, present: Sequence[str], cells: Mapping[str, str]) -> list[str]:
        known = set(map(column_key, self._columns))
        self._columns += [name for name in cells if cells[name] and column_key(name) not in known]
        given = {column_key(name): cell for name, cell in cells.items()}
        pairs = zip(self._columns, self._padded(present), strict=True)
        return [given.get(column_key(name), cell) for name, cell in pairs]

    def _padded(self, cells: Sequence[str]) -> list[str]:
        return [*cells, *[""] * len(self._columns)][: len(self._columns)]

    def _line(self, cells: Sequence[str]) -> str:
        line = io.StringIO()
        csv.writer(line, delimiter=self._table.separator).writerow(self._padded(cells))
        return line.getvalue().removesuffix("\r\n") + self._newline

    def _height(self, row: Row) -> int:
        """A quoted cell may hold line breaks."""
        lines = (self._lines[at] for at in range(row.line - 1, len(self._lines)))
        reader = csv.reader(lines, delimiter=self._table.separator, skipinitialspace=True)
        next(reader)
        return reader.line_num

    def _comments(self, defaults: Mapping[str, object]) -> dict[int, list[str]]:
        """The comments in place of each line above the header, and those just before it."""
        comments = {line: [text] for line, text in self._table.comments}
        embedded, metadata = embedded_metadata(self._table), self._mappings.metadata
        new = {p: i for p, i in self.prefixes.declared.items() if p not in self._mappings.prefixes}
        declared = metadata.get("curie_map")
        curie_map = (declared if isinstance(declared, dict) else BUILT_IN_PREFIXES) | new
        if new and "curie_map" in embedded:
            self._declare(comments, new, curie_map)
        # A curie_map in the file hides a metadata file beside it, so all of that moves in too.
        whole = {"curie_map": None, **defaults, **metadata} | {"curie_map": curie_map}
        missing = {key: value for key, value in whole.items() if key not in embedded}
        key = re.compile(rf"\s*[\"']?{re.escape(next(iter(embedded), '#'))}[\"']?:")
        margin = next((_margin(text) for _, text in self._table.comments if key.match(text)), "")
        comments[self._table.header.line] = [margin + line for line in metadata_lines(missing)]
        return comments

    def _declare(
        self, comments: dict[int, list[str]], new: Mapping[str, str], whole: Mapping[str, str]
    ) -> None:
        found = ((at, _CURIE_MAP.match(text)) for at, (_, text) in enumerate(self._table.comments))
        at, key = next((at, match) for at, match in found if match)
        start, margin = self._table.comments[at].line, key[1]
        inside = []
        for comment in islice(self._table.comments, at + 1, None):
            if comment.text.strip()[:1] in ("", "#"):
                continue
            if len(_margin(comment.text)) <= len(margin) and comment.text.strip() != "}":
                break
            inside.append(comment)
        if inside and key[2][:1] in ("", "#") and not inside[0].text.lstrip().startswith("{"):
            indent = _margin(inside[0].text)
            comments[inside[-1].line] += [indent + line for line in metadata_lines(new)]
        else:
            comments |= {line: [] for line, _ in inside}
            comments[start] = [margin + line for line in metadata_lines({"curie_map": whole})]


def _margin(text: str) -> str:
    return text[: len(text) - len(text.lstrip())]
