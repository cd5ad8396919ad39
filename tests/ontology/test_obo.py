import random
import warnings
from contextlib import suppress

import pytest
from pyoxigraph import RdfFormat, parse

from mamba_py.errors import FileError, MambaWarning
from mamba_py.ontology.axioms import (
    AllValuesFrom,
    AtLeast,
    AtMost,
    Intersection,
    SubClass,
    SubProperty,
)
from mamba_py.ontology.graph import Graph
from mamba_py.ontology.hierarchy import Hierarchy
from mamba_py.ontology.interpretation import ontology_from_graph
from mamba_py.ontology.model import Label, Scope
from mamba_py.ontology.obo import parse_obo
from mamba_py.ontology.obo_syntax import is_obo
from mamba_py.ontology.reader import read_ontology
from mamba_py.ontology.vocabulary import OBO, OWL

SAMPLE = r"""format-version: 1.4
ontology: bike
idspace: EX http://example.org/ex# "examples"
import: uo

! A comment.
[Term]
id: B:1 ! wheel
name: wheel {source="me"} ! round
def: "A \"round\" thing! It turns." [ISBN:1 "a book"]
synonym: "roue à rayons" NARROW [] {note="x"}
synonym: "disc" []
exact_synonym: "road wheel" []
xref: Wiki:Wheel\,_bicycle "the page" ! see there
alt_id: B:9
is_a: EX:Part {inferred="true"} ! part
relationship: part_of B:2 ! bicycle
relationship: seen_in B:2
disjoint_from: B:2

[Term]
id: B:2
name: bicycle
intersection_of: EX:Vehicle
intersection_of: has_part B:1
equivalent_to: http://example.org/Bike

[Term]
id: B:3
union_of: B:1
union_of: B:2
property_value: IAO:0000118 "kit" xsd:string

[Term]
id: B:4
is_obsolete: true

[Instance]
id: B:5
name: my bicycle
instance_of: B:2

[Typedef]
id: part_of
name: part of
xref: BFO:0000050
inverse_of: has_part
domain: EX:Part
range: EX:Vehicle
is_transitive: true

[Typedef]
id: has_part

[Typedef]
id: seen_in
is_metadata_tag: true
"""
AS_OWL = r"""
@prefix : <http://purl.obolibrary.org/obo/> . @prefix ex: <http://example.org/ex#> .
@prefix bike: <http://purl.obolibrary.org/obo/bike#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> .
:bike.owl a owl:Ontology .
:B_1 a owl:Class ; rdfs:label "wheel" ; :IAO_0000115 "A \"round\" thing! It turns." ;
    oio:hasNarrowSynonym "roue à rayons" ; oio:hasRelatedSynonym "disc" ; oio:id "B:1" ;
    oio:hasExactSynonym "road wheel" ; oio:hasDbXref "Wiki:Wheel,_bicycle" ;
    oio:hasAlternativeId "B:9" ; bike:seen_in :B_2 ; owl:disjointWith :B_2 ;
    rdfs:subClassOf ex:Part, [ owl:onProperty :BFO_0000050 ; owl:someValuesFrom :B_2 ] .
:B_2 a owl:Class ; rdfs:label "bicycle" ; owl:equivalentClass <http://example.org/Bike>,
    [ owl:intersectionOf (ex:Vehicle [ owl:onProperty bike:has_part ; owl:someValuesFrom :B_1 ]) ] .
:B_3 a owl:Class ; owl:equivalentClass [ owl:unionOf (:B_1 :B_2) ] ; :IAO_0000118 "kit" .
:B_4 a owl:Class ; owl:deprecated true .
:B_5 a owl:NamedIndividual, :B_2 ; rdfs:label "my bicycle" .
:BFO_0000050 a owl:ObjectProperty, owl:TransitiveProperty ; rdfs:label "part of" ;
    oio:shorthand "part_of" ; oio:hasDbXref "BFO:0000050" ; owl:inverseOf bike:has_part ;
    rdfs:domain ex:Part ; rdfs:range ex:Vehicle .
bike:has_part a owl:ObjectProperty . bike:seen_in a owl:AnnotationProperty .
"""
A, B, R = (OBO + name for name in ("X_1", "X_2", "X_3"))


def read(content):
    content = content.encode() if isinstance(content, str) else content
    return ontology_from_graph(parse_obo(content, "test.obo"), "test.obo")


def test_an_obo_file_and_its_owl_form_are_one_model():
    ontology = read(SAMPLE)
    assert ontology == ontology_from_graph(Graph(parse(AS_OWL, RdfFormat.TURTLE)), "test.ttl")
    wheel = next(entity for entity in ontology.entities if entity.iri == OBO + "B_1")
    assert wheel.labels == (
        Label("disc", "", Scope.RELATED),
        Label("road wheel", "", Scope.EXACT),
        Label("roue à rayons", "", Scope.NARROW),
        Label("wheel"),
    )
    assert wheel.xrefs == ("B:9", "WIKI:Wheel,_bicycle")
    assert (len(ontology.terms), ontology.obsolete) == (8, {OBO + "B_4"})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\r\n", "\r", " \n\n  "])
def test_byte_order_marks_and_line_ends_do_not_matter(encoding, newline):
    content = SAMPLE.replace("\n", newline).encode(encoding)
    assert is_obo(content)
    assert read(content) == read(SAMPLE)


def test_obo_is_told_from_other_syntaxes():
    assert is_obo(b"! note\n\n[Term]\nid: X:1\n")
    assert is_obo(b"ontology: x\nremark: y\n[Term]\nid: X:1\n")
    others = [AS_OWL, "", "Prefix: : <urn:x>\nOntology: <urn:x>", '[{"@id": "x"}]', "[] a <x> ."]
    assert not any(is_obo(text.encode()) for text in others)


def test_imports_become_owl_imports():
    graph = parse_obo(b"ontology: x\nimport: uo\nimport: parts.obo\nimport: http://e.org/a", "x")
    imports = graph.objects(OBO + "x.owl", OWL + "imports")
    assert imports == [OBO + "uo.owl", "parts.obo", "http://e.org/a"]


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("2-{[a]methyl}", "2-{[a]methyl}"),
        ("acid {R}", "acid {R}"),
        (r"wow \! a\Wb\\", "wow ! a b\\"),
        ('5" nail ! long', '5" nail'),
        ('nail {note="a ! b"} ! c', "nail"),
    ],
)
def test_a_name_loses_only_its_modifiers_and_comment(written, name):
    assert read(f"[Term]\nid: X:1\nname: {written}").entities[0].labels == (Label(name),)


@pytest.mark.parametrize(
    ("line", "axiom"),
    [
        ('relationship: X:3 X:2 {all_only="true"}', SubClass(A, AllValuesFrom(R, B))),
        ("relationship: X:3 X:2 {maxCardinality=2}", SubClass(A, AtMost(2, R, B))),
        (
            'is_a: X:2 {gci_relation="X:3", gci_filler="X:2"}',
            SubClass(Intersection(frozenset([A, AtLeast(1, R, B)])), B),
        ),
        ("intersection_of: X:2", SubClass(A, B)),
        ("union_of: X:2", SubClass(B, A)),
    ],
)
def test_an_axiom_is_no_stronger_than_its_line(line, axiom):
    assert read(f"[Term]\nid: X:1\n{line}").axioms == {axiom}


def test_what_cannot_be_read_is_skipped_with_a_warning():
    with pytest.warns(MambaWarning, match=r"test.obo, line 3: skipped .* \(3 found\)"):
        ontology = read("[Term]\nid: X:1\nrelationship: X:3\nwords\nis_a: X:2\n[Term]\nname: x")
    assert ontology.axioms == {SubClass(A, B)}


def test_bytes_that_are_not_utf8_are_reported():
    with pytest.warns(MambaWarning, match="line 3: some characters are lost"):
        read("[Term]\nid: X:1\nname: café".encode("latin-1"))


def test_a_deep_hierarchy_and_a_long_name_load():
    terms = "".join(f"[Term]\nid: X:{n}\nis_a: X:{n + 1}\n" for n in range(20_000))
    ontology = read(terms + "name: " + 'a {b "c ' * 5_000 + "}")
    assert len(Hierarchy(ontology).ancestors(0)) == 20_001
    assert max(len(label.text) for e in ontology.entities for label in e.labels) == 40_001


@pytest.mark.parametrize("seed", range(4))
def test_damaged_files_give_a_result_or_a_file_error(seed):
    rng = random.Random(seed)
    pieces = [bytes([byte]) for byte in b'\\"{}[]!:=, \n\r\x00\xff'] + SAMPLE.encode().split()
    pieces += [b" {cardinality=x}", b" {gci_relation=a}", b"\n[Typedef]\n", b"\xff\xfe"]
    for _ in range(250):
        content = bytearray(SAMPLE.encode())
        for _ in range(rng.randint(1, 25)):
            at = rng.randrange(len(content) + 1)
            content[at : at + rng.choice([0, 1, 5, 60])] = rng.choice([b"", rng.choice(pieces)])
        is_obo(bytes(content))
        with warnings.catch_warnings(action="ignore"), suppress(FileError):
            Hierarchy(read(bytes(content)))


@pytest.mark.parametrize(
    ("rest", "scope"),
    [
        ("UK []", Scope.EXACT),
        ("UK", Scope.EXACT),
        ("NARROW UK []", Scope.NARROW),
        ("PLURAL []", Scope.RELATED),
        ("[] ! UK", Scope.RELATED),
    ],
)
def test_a_synonym_without_a_scope_has_that_of_its_type(rest, scope):
    header = 'synonymtypedef: UK "British" EXACT ! x\nsynonymtypedef: PLURAL "not EXACT"\n'
    (entity,) = read(f'{header}[Term]\nid: X:1\nsynonym: "tyre" {rest}').entities
    assert entity.labels == (Label("tyre", "", scope),)


@pytest.mark.parametrize(
    ("name", "iri"),
    [
        ("AA:a_b", OBO + "AA_#a_b"),
        ("NCIT:C12", OBO + "NCIT_C12"),
        ("EX:a_b", "urn:x:a_b"),
        ("X:1! comment", A),
        ('X:1{source="me"}', A),
    ],
)
def test_an_identifier_gives_its_iri(name, iri):
    assert read(f"idspace: EX urn:x:\n[Term]\nid: {name}").entities[0].iri == iri


@pytest.mark.parametrize(
    ("xrefs", "iri"),
    [
        ("XX:1 EX:2", "urn:x:2"),
        ("EX:2 RO:3", OBO + "RO_3"),
        ("XX:1 YY:2", OBO + "XX_1"),
    ],
)
@pytest.mark.parametrize("between", ["", "[Typedef]\nid: regulates\n"])
def test_a_relation_is_named_by_its_best_xref(xrefs, iri, between):
    lines = between.join(f"xref: {xref}\n" for xref in xrefs.split())
    (entity,) = read(f"idspace: EX urn:x:\n[Typedef]\nid: regulates\n{lines}").entities
    assert entity.iri == iri


@pytest.mark.parametrize(
    ("lines", "texts"),
    [
        ("name: two \\\nline\\\ns", ["two lines"]),
        ('synonym: "a ! b \\\nc" EXACT []', ["a ! b c"]),
        ('name: a\\\\\nsynonym: "b" []', ["a\\", "b"]),
        ('name: a ! C:\\\nsynonym: "b" []', ["a", "b"]),
        ("! C:\\\nname: a", ["a"]),
        ("name: a\\\n[Term]\nid: X:2\nname: b", ["a"]),
        ("name: a\\\n", ["a"]),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_backslash_continues_a_line_except_in_a_comment(tmp_path, lines, texts, newline):
    (tmp_path / "x.obo").write_text(f"[Term]\nid: X:1\n{lines}", newline=newline)
    assert [label.text for label in read_ontology(tmp_path / "x.obo").entities[0].labels] == texts


def test_lines_keep_their_numbers_after_a_continued_one():
    with pytest.warns(MambaWarning, match="line 5: skipped"):
        read("[Term]\nid: X:1\nname: a \\\nb\nis_a: \\\n! nothing")


def test_an_intersection_or_union_of_relations_gives_subproperties():
    ontology = read("[Typedef]\nid: X:1\nintersection_of: X:2\nunion_of: X:3")
    assert ontology.axioms == {SubProperty(A, B), SubProperty(R, A)}


@pytest.mark.parametrize(
    "axioms",
    [
        "SubClassOf(:X_1\nowl-axioms: :X_2)",
        rf"Prefix(owl:=<{OWL}>)\n\nOntology(\nSubClassOf(<{A}> <{B}>)\n)",
    ],
)
def test_the_owl_axioms_of_the_header_count(axioms):
    ontology = read(f"ontology: x\nowl-axioms: {axioms}\n[Term]\nid: X:1")
    assert (ontology.iri, ontology.axioms) == (OBO + "x.owl", {SubClass(A, B)})


def test_faulty_owl_axioms_are_skipped_with_a_warning():
    with pytest.warns(MambaWarning, match="skipped the header's owl-axioms"):
        assert len(read("owl-axioms: SubClassOf(\n[Term]\nid: X:1").entities) == 1
