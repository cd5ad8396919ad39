import gzip
import json
import subprocess
import sys

import pytest

from mamba_py.errors import FileError
from mamba_py.ontology import guards
from mamba_py.ontology.reader import read_ontology
from mamba_py.sources import MAX_BYTES, read_source

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (500 << 20, 500 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
from mamba_py.errors import FileError
from mamba_py.ontology.reader import read_ontology
try:
    read_ontology(sys.argv[1])
except FileError as error:
    print(error.cause)
"""
RDF = '<RDF xmlns="http://www.w3.org/1999/02/22-rdf-syntax-ns#">{}</RDF>'
OWLXML = '<Ontology xmlns="http://www.w3.org/2002/07/owl#">{}</Ontology>'
MANCHESTER = "Ontology: <urn:x:o> Class: <urn:x:A> SubClassOf: {} <urn:x:B> {}"
MANY = 100_000


def refusal(path):
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, path], capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def laughs():
    levels = "".join(f"<!ENTITY e{i + 1} '{f'&e{i};' * 10}'>" for i in range(10))
    return f"<!DOCTYPE RDF [<!ENTITY e0 'ha'>{levels}]>" + RDF.format("&e10;")


def term_chain():
    terms = {f"t{i}": f"t{i + 1}:a" for i in range(MANY)}
    return json.dumps({"@context": terms, "t0": 1})


def triple_terms(between):
    return "<a> <p> " + f"<<( <a> {between} " * MANY + "<b>" + " )>>" * MANY + " ."


EXCESSES = {
    "gzip": (lambda: gzip.compress(b" " * (10 << 20)) * 100, "200 times its size"),
    "nested entities": (laughs, "entities expand"),
    "repeated entity": (
        lambda: f"<!DOCTYPE RDF [<!ENTITY e '{'a' * MANY}'>]>" + RDF.format("&e;" * MANY),
        "entities expand",
    ),
    "RDF/XML": (lambda: RDF.format("<a>" * MANY + "</a>" * MANY), "more than 2048 deep"),
    "OWL/XML": (lambda: OWLXML.format("<a>" * 999 + "</a>" * 999), "more than 200 deep"),
    "functional": (lambda: "Ontology(" + "ObjectComplementOf(" * MANY, "more than 200 deep"),
    "Manchester": (lambda: MANCHESTER.format("(" * MANY, ")" * MANY), "more than 200 deep"),
    "bare Manchester": (lambda: MANCHESTER.format("<urn:x:p> some " * MANY, ""), "gave up"),
    "JSON": (lambda: '{"urn:x:p":' * MANY + "1" + "}" * MANY, "more than 200 deep"),
    "JSON-LD terms": (term_chain, "gave up"),
    "triple terms": (lambda: triple_terms("<p>"), "more than 200 deep"),
    "closed in comments": (lambda: triple_terms("<p#x> # )>> '\n"), "more than 200 deep"),
}


@pytest.mark.parametrize("excess", EXCESSES)
def test_excess_is_refused_within_little_memory_and_time(tmp_path, excess):
    make, cause = EXCESSES[excess]
    content, path = make(), tmp_path / "excess.owl"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    assert cause in refusal(path)


def test_a_huge_file_is_refused_unread(tmp_path):
    path = tmp_path / "sparse.owl"
    with path.open("wb") as stream:
        stream.truncate(MAX_BYTES + 1)
    assert "larger than the limit of 4 GiB" in refusal(path)


def test_a_large_gzip_of_ordinary_density_is_unpacked(tmp_path):
    lines = b"".join(b"<urn:x:c%d> a <urn:x:C> .\n" % i for i in range(40_000))
    path = tmp_path / "large.gz"
    path.write_bytes(gzip.compress(lines) * 70)
    assert read_source(path) == lines * 70


def test_brackets_in_text_are_not_nesting(turtle):
    brackets = "<<(" * 300
    ontology = turtle(f"""# {brackets}
        :A a owl:Class ; :note "{brackets}", '''it's {brackets}''' .
        {":r rdf:reifies <<( :A :p :B )>> ." * 300}""")
    assert [entity.iri for entity in ontology.entities] == ["urn:x:A"]


def test_deep_blank_nodes_in_turtle_need_no_limit(turtle):
    ontology = turtle(":A a owl:Class ; :p " + "[ :p " * 20_000 + ":B" + " ]" * 20_000 + " .")
    assert len(ontology.entities) == 1


def test_a_parser_that_takes_too_long_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(guards, "CONVERSION_SECONDS", 0)
    path = tmp_path / "a.ofn"
    path.write_text("Ontology()")
    with pytest.raises(FileError, match="parsing took more than"):
        read_ontology(path)
