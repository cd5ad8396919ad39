"""A program that turns JSON-LD or an OWL syntax on standard input into N-Triples.

These parsers recurse on more than brackets, and a stack overflow in Rust ends the process, so
they get a process of their own. It imports nothing of mamba-py.
"""

import re
import sys
from typing import Any

REFUSED = 3
"""The status for bad input. Standard output then holds the parser's message."""

_OWL = "http://www.w3.org/2002/07/owl#"
_MARK = "urn:mamba-py:all-disjoint"
_MARKED = re.compile(rf"<{_MARK}> <{_OWL}disjointUnionOf> _:(\S+) \.")
# How py-horned-owl writes the anonymous individual `_:a`.
_DOUBLED_SUBJECT = re.compile(r"^_:_:", re.MULTILINE)
_DOUBLED_OBJECT = re.compile(r"^(\S+ \S+ )_:_:", re.MULTILINE)
_ALL_DISJOINT = (
    rf"_:all\1 <http://www.w3.org/1999/02/22-rdf-syntax-ns#type> <{_OWL}AllDisjointClasses> .\n"
    rf"_:all\1 <{_OWL}members> _:\1 ."
)


def _from_owl(content: bytes, syntax: Any) -> bytes:
    from pyhornedowl import model, open_ontology_from_string  # type: ignore[attr-defined]

    ontology: Any = open_ontology_from_string(content.decode(), syntax)
    # Its writer makes only the first of three or more classes disjoint from the others. It does
    # keep the list of a disjoint union, so the classes travel as one.
    for annotated in ontology.get_axioms() if b"Disjoint" in content else ():
        axiom = annotated.component
        if isinstance(axiom, model.DisjointClasses) and len(axiom.first) > 2:
            ontology.remove_axiom(axiom)
            ontology.add_axiom(
                model.DisjointUnion(model.Class(model.IRI.parse(_MARK)), axiom.first)
            )
    triples = _MARKED.sub(_ALL_DISJOINT, ontology.save_to_string("nt"))
    if "_:_:" in triples:
        triples = _DOUBLED_SUBJECT.sub("_:named", _DOUBLED_OBJECT.sub(r"\1_:named", triples))
    if ontology.get_iri() is None:  # Then it writes no header.
        for annotated in ontology.get_components():
            if isinstance(annotated.component, model.Import):
                triples += f"_:ontology <{_OWL}imports> <{annotated.component.first}> .\n"
    return triples.encode()


def _from_jsonld(content: bytes, base: str) -> bytes:
    from pyoxigraph import RdfFormat, parse

    quads = parse(content, RdfFormat.JSON_LD, base_iri=base, lenient=True)
    # Lenient mode keeps the keys that no context defines, which JSON-LD says to drop.
    triples = "".join(f"{quad.triple} .\n" for quad in quads if ":" in quad.predicate.value)
    if not triples:
        raise ValueError("it holds no RDF statement, as is the case with plain JSON")
    return triples.encode()


def _main(syntax: str, base: str) -> int:
    content = sys.stdin.buffer.read()
    try:
        triples = _from_jsonld(content, base) if syntax == "jsonld" else _from_owl(content, syntax)
    except (SyntaxError, ValueError) as error:
        sys.stdout.buffer.write(str(error).encode())
        return REFUSED
    sys.stdout.buffer.write(triples)
    return 0


if __name__ == "__main__":
    sys.exit(_main(*sys.argv[1:]))
