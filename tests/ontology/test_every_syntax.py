import gc
import gzip
import json
import random
import subprocess
import sys
from contextlib import suppress

import pytest
from pyoxigraph import RdfFormat, parse, serialize

from mamba_py.errors import FileError, MambaWarning
from mamba_py.ontology.axioms import Disjoint
from mamba_py.ontology.model import Kind
from mamba_py.ontology.reader import read_ontology

TURTLE = """@prefix : <http://example.org/zoo#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
<http://example.org/zoo> a owl:Ontology .
:Cat a owl:Class ; rdfs:label "félin & (\\"chat\\""@fr ;
  rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :eats ; owl:someValuesFrom :Fish ] .
:Dog a owl:Class . :Fish a owl:Class .
:eats a owl:ObjectProperty ; rdfs:domain [ a owl:Class ; owl:unionOf (:Cat :Dog) ] .
:age a owl:DatatypeProperty, owl:FunctionalProperty ;
  rdfs:range <http://www.w3.org/2001/XMLSchema#int> .
[] a owl:AllDisjointClasses ; owl:members (:Cat :Dog :Fish) .
"""
FUNCTIONAL = """# A zoo (small
Prefix(:=<http://example.org/zoo#>)
Ontology(<http://example.org/zoo>
Declaration(Class(:Cat)) Declaration(Class(:Dog)) Declaration(Class(:Fish))
Declaration(ObjectProperty(:eats)) Declaration(DataProperty(:age))
AnnotationAssertion(rdfs:label :Cat "félin & (\\"chat\\""@fr)
SubClassOf(:Cat ObjectSomeValuesFrom(:eats :Fish))
ObjectPropertyDomain(:eats ObjectUnionOf(:Cat :Dog))
FunctionalDataProperty(:age) DataPropertyRange(:age xsd:int)
DisjointClasses(Annotation(rdfs:comment "plainly") :Cat :Dog :Fish))
"""
MANCHESTER = """Prefix: : <http://example.org/zoo#>
Ontology: <http://example.org/zoo>
ObjectProperty: eats
  Domain: Cat or Dog
DataProperty: age
  Characteristics: Functional
  Range: xsd:int
Class: Cat
  Annotations: rdfs:label "félin & (\\"chat\\""@fr
  SubClassOf: eats some Fish
Class: Dog
Class: Fish
DisjointClasses: Cat, Dog, Fish
"""
OWLXML = """<Ontology xmlns="http://www.w3.org/2002/07/owl#" xml:base="http://example.org/zoo"
  ontologyIRI="http://example.org/zoo">
<Prefix name="" IRI="http://example.org/zoo#"/>
<Declaration><Class IRI="#Cat"/></Declaration><Declaration><Class IRI="zoo#Dog"/></Declaration>
<Declaration><Class abbreviatedIRI=":Fish"/></Declaration>
<Declaration><ObjectProperty IRI="#eats"/></Declaration>
<Declaration><DataProperty IRI="#age"/></Declaration>
<AnnotationAssertion><AnnotationProperty abbreviatedIRI="rdfs:label"/>
  <AbbreviatedIRI>:Cat</AbbreviatedIRI><Literal xml:lang="fr">félin &amp; ("chat"</Literal>
</AnnotationAssertion>
<SubClassOf><Class IRI="#Cat"/>
  <ObjectSomeValuesFrom><ObjectProperty IRI="#eats"/><Class IRI="#Fish"/></ObjectSomeValuesFrom>
</SubClassOf>
<ObjectPropertyDomain><ObjectProperty IRI="#eats"/>
  <ObjectUnionOf><Class IRI="#Cat"/><Class IRI="#Dog"/></ObjectUnionOf></ObjectPropertyDomain>
<FunctionalDataProperty><DataProperty IRI="#age"/></FunctionalDataProperty>
<DataPropertyRange><DataProperty IRI="#age"/><Datatype abbreviatedIRI="xsd:int"/>
</DataPropertyRange>
<DisjointClasses><Class IRI="#Cat"/><Class IRI="#Dog"/><Class IRI="#Fish"/></DisjointClasses>
</Ontology>
"""


def rewritten(turtle, syntax):
    return serialize(parse(turtle, RdfFormat.TURTLE), format=syntax).decode()


ZOO = {
    "Turtle": TURTLE,
    "N-Triples": rewritten(TURTLE, RdfFormat.N_TRIPLES),
    "RDF/XML": rewritten(TURTLE, RdfFormat.RDF_XML).partition("?>")[2].lstrip(),
    "JSON-LD": rewritten(TURTLE, RdfFormat.JSON_LD),
    "OWL/XML": OWLXML,
    "functional": FUNCTIONAL,
    "Manchester": MANCHESTER,
}
SAVED = {
    "plain": str.encode,
    "gzip": lambda text: gzip.compress(text.encode()),
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
}


@pytest.fixture
def read(tmp_path):
    def read(content, name="mon zoo préféré.owl"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_ontology(path)

    return read


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("syntax", ZOO)
def test_every_syntax_gives_one_model(read, syntax, saved):
    zoo = read(SAVED[saved](ZOO[syntax]))
    assert zoo == read(TURTLE)
    names = [f"http://example.org/zoo#{name}" for name in ("Cat", "Dog", "Fish", "age", "eats")]
    assert [entity.iri for entity in zoo.entities] == names
    assert Disjoint(frozenset(names[:3])) in zoo.axioms


@pytest.mark.parametrize("syntax", ZOO)
def test_a_label_may_have_ten_thousand_words(read, syntax):
    words = "word " * 10_000
    cat = read(ZOO[syntax].replace("félin ", words)).entities[0]
    assert words + '& ("chat"' in [label.text for label in cat.labels]


@pytest.mark.parametrize(
    ("frame", "link"),
    [
        ("{}", "<urn:x:c{}> <http://www.w3.org/2000/01/rdf-schema#subClassOf> <urn:x:c{}> .\n"),
        ("Ontology(<urn:x:o> {})", "SubClassOf(<urn:x:c{}> <urn:x:c{}>)\n"),
        ("Ontology: <urn:x:o>\n{}", "Class: <urn:x:c{}> SubClassOf: <urn:x:c{}>\n"),
    ],
)
def test_a_hierarchy_may_be_deep_and_circular(read, frame, link):
    size = 20_000
    ontology = read(frame.format("".join(link.format(i, (i + 1) % size) for i in range(size))))
    assert len(ontology.entities) == len(ontology.axioms) == size


@pytest.mark.filterwarnings("ignore::mamba_py.errors.MambaWarning")
@pytest.mark.parametrize("syntax", ["JSON-LD", "OWL/XML", "functional", "Manchester"])
def test_damaged_files_give_a_result_or_a_file_error(read, syntax):
    chance = random.Random(0)
    for _ in range(12):
        content = bytearray(ZOO[syntax].encode())
        content[chance.randrange(len(content))] = chance.randrange(32, 127)
        with suppress(FileError):
            read(bytes(content))


OWLXML_ODDITIES = """
<AnnotationAssertion><AnnotationProperty abbreviatedIRI="rdfs:comment"/><IRI>#Dog</IRI>
  <Literal xml:lang=""/></AnnotationAssertion>
<AnnotationAssertion><AnnotationProperty abbreviatedIRI="rdfs:seeAlso"/><IRI>#Dog</IRI>
  <Literal xml:lang="en_US">kennels</Literal></AnnotationAssertion>
<ClassAssertion><Class IRI="#Dog"/><AnonymousIndividual nodeID="_:genid-1:a"/></ClassAssertion>
<SubClassOf>"""


@pytest.mark.parametrize(
    "text",
    [
        OWLXML.replace("<SubClassOf>", OWLXML_ODDITIES),
        FUNCTIONAL.replace("SubClassOf", "ObjectPropertyAssertion(:eats _:a _:b) SubClassOf"),
        MANCHESTER + "Individual: _:genid1 Types: Dog",
    ],
    ids=["OWL/XML", "functional", "Manchester"],
)
def test_empty_literals_and_anonymous_individuals_change_nothing(read, text):
    assert read(text) == read(TURTLE)


def test_an_ontology_without_an_iri_keeps_its_imports(read):
    zoo = read(TURTLE, "zoo.ttl")
    assert read("Ontology(Import(<http://example.org/zoo>))").entities == zoo.entities


def test_relative_iris_do_not_depend_on_gzip_or_how_the_path_is_written(
    read, tmp_path, monkeypatch
):
    text = b"<#A> a <http://www.w3.org/2002/07/owl#Class> ."
    plain = read(text, "é a.ttl")
    monkeypatch.chdir(tmp_path)
    assert read(gzip.compress(text), "é a.ttl.gz") == plain
    assert read_ontology("é a.ttl") == read_ontology((tmp_path / "é a.ttl").as_uri()) == plain


def test_rdf_about_individuals_is_an_empty_ontology(read):
    with pytest.warns(MambaWarning, match="no class or property"):
        assert read("<urn:x:ada> a <urn:x:Person> .").entities == ()


def test_a_json_ld_context_may_lie_beside_the_file(read, tmp_path):
    context = {"@context": {"owl": "http://www.w3.org/2002/07/owl#"}}
    (tmp_path / "context.json").write_text(json.dumps(context))
    for given in ("context.json", ["context.json"], {"@version": 1.1, "@import": "context.json"}):
        document = {"@context": given, "@id": "urn:x:A", "@type": "owl:Class"}
        assert [entity.iri for entity in read(json.dumps(document)).entities] == ["urn:x:A"]


def test_a_json_ld_context_may_not_include_itself(read):
    with pytest.raises(FileError, match="includes itself"):
        read('{"@context": "a.json"}', "a.json")


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("kind", ["Graph", "Dataset"])
def test_an_rdflib_graph_is_read_like_its_file(read, kind):
    import rdflib

    graph = getattr(rdflib, kind)()
    graph.parse(data=TURTLE, format="turtle")
    assert read_ontology(graph) == read(TURTLE)
    graph.add((rdflib.URIRef("urn:x:a b>"), rdflib.RDF.type, rdflib.OWL.Class))
    assert read_ontology(graph).terms[-1].iri == "urn:x:a b>"


def test_an_owlready2_ontology_is_read_like_its_file_and_brings_its_imports(read, tmp_path):
    import owlready2

    expected = read(ZOO["RDF/XML"], "zoo.owl")
    world = owlready2.World()
    zoo = world.get_ontology((tmp_path / "zoo.owl").as_uri()).load(format="rdfxml")
    assert read_ontology(zoo) == expected
    park = world.get_ontology("http://example.org/park#")
    park.imported_ontologies.append(zoo)
    assert read_ontology(park).iri == "http://example.org/park"
    assert read_ontology(park).entities == expected.entities


def test_a_model_is_returned_as_it_is_and_other_objects_are_refused(read):
    zoo = read(TURTLE)
    assert read_ontology(zoo) is zoo
    with pytest.raises(TypeError, match="not bytes"):
        read_ontology(TURTLE.encode())


def test_reading_a_file_imports_no_heavy_library(examples):
    program = (
        "import sys; from mamba_py.ontology.reader import read_ontology;"
        "read_ontology(sys.argv[1]);"
        "assert not {'rdflib', 'owlready2', 'pyhornedowl', 'urllib.request'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program, examples / "library.ttl"], check=True)


def test_the_garbage_collector_is_left_as_it_was(read):
    with pytest.raises(FileError):
        read("")
    assert gc.isenabled()
    gc.disable()
    try:
        read(TURTLE)
        assert not gc.isenabled()
    finally:
        gc.enable()


def test_the_three_bfo_files_give_one_model(data):
    folder = data / "formats" / "ontologies"
    xml, turtle, functional = (
        read_ontology(folder / f"bfo-core.{extension}") for extension in ("owl", "ttl", "ofn")
    )
    assert xml == turtle == functional
    assert sum(entity.kind is Kind.CLASS for entity in xml.entities) == 36


@pytest.mark.filterwarnings("ignore::mamba_py.errors.MambaWarning")
def test_every_sample_loads(data):
    paths = (data / "formats" / "ontologies").rglob("*.*")
    classes = {
        path.name: sum(entity.kind is Kind.CLASS for entity in read_ontology(path).terms)
        for path in paths
        if path.name != "catalog-v001.xml"
    }
    assert len(classes) == 20
    assert {name for name in classes if not classes[name]} == {"doap-bom.rdf", "rdf-schema.ttl"}
    assert (classes["pizza-xml.owl"], classes["oeo-social.omn"]) == (97, 180)
