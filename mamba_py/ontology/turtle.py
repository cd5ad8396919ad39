"""Turtle and its relatives N-Triples, TriG and N-Quads, with all named graphs merged."""

import re

from pyoxigraph import RdfFormat

from mamba_py.errors import FileError
from mamba_py.ontology.graph import Graph
from mamba_py.ontology.guards import MAX_NESTING, STRING, check_nesting, parser_cause, read_graph

# TriG includes Turtle, which includes N-Triples.
_SYNTAXES = {"Turtle or TriG": RdfFormat.TRIG, "N-Quads": RdfFormat.N_QUADS}
_TRIPLE_TERMS = re.compile(
    rb"(?P<open><<\()|(?P<close>\)>>)|<<|<[^>]*+>?|#[^\r\n]*+|\\."
    rb'|"""(?:[^"\\]++|\\.|"(?!""))*+(?:""")?'
    rb"|'''(?:[^'\\]++|\\.|'(?!''))*+(?:''')?"
    rb"|'(?:[^'\\]++|\\.)*+'?|" + STRING,
    re.DOTALL,
)


def parse_turtle(text: bytes, file: str, base: str) -> Graph:
    """N-Quads reads like N-Triples until a line names a graph, so only parsing tells them apart."""
    # Triple terms are the one thing here on which pyoxigraph recurses.
    if text.count(b"<<(") > MAX_NESTING:
        check_nesting(text, _TRIPLE_TERMS, file)
    errors: dict[str, tuple[int, int, str]] = {}
    for name, syntax in _SYNTAXES.items():
        try:
            return read_graph(text, syntax, base)
        except SyntaxError as error:
            errors[name] = error.lineno or 1, error.offset or 1, error.msg
    # The file was meant in the syntax that reads more of its lines.
    name = max(errors, key=lambda name: errors[name][0])
    line, column, message = errors[name]
    raise FileError(file, f"not valid {name}: {parser_cause(message)}", line, column)
