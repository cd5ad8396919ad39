"""Vocabularies as the web publishes them: borrowed terms, plain properties and languages."""

import pytest

from mamba_py import align, check
from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.model import Alignment
from mamba_py.errors import MambaWarning
from mamba_py.explanation.diagnosis import coverage, why_so_few
from mamba_py.matching.decisions import Decisions
from mamba_py.ontology.names import local_name
from mamba_py.ontology.reader import read_ontology
from mamba_py.ontology.vocabulary import OWL, RDF

PREFIXES = """
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix schema: <https://schema.org/> .
@prefix dcam: <http://purl.org/dc/dcam/> .
@prefix a: <http://example.org/a#> .
@prefix b: <http://example.org/b#> .
@prefix c: <http://example.org/c#> .
"""
A, B, C = (f"http://example.org/{name}#" for name in "abc")
TWO_LINKS = "".join(f"c:{name} a owl:Class ; owl:equivalentClass b:X . " for name in "YZ")


@pytest.fixture
def read(tmp_path):
    def ontology(text):
        (tmp_path / "file.ttl").write_text(PREFIXES + text, encoding="utf-8")
        return read_ontology(tmp_path / "file.ttl")

    return ontology


def short(iri):
    return f"{iri.partition('#')[0][-1]}:{local_name(iri)}"


def cells(result):
    return {f"{short(cell.entity1)} = {short(cell.entity2)}" for cell in result.alignment}


@pytest.mark.parametrize(
    ("text", "own"),
    [
        ("b:X a owl:Class ; rdfs:subClassOf c:Y .", "b:X"),
        ("b:X a owl:Class ; rdfs:subClassOf c:Y . c:Y a owl:Class . c:Z a owl:Class .", "b:X"),
        ("b:X a owl:Class ; owl:equivalentClass c:Y . c:Y a owl:Class .", "b:X"),
        ("b:X a owl:Class ; rdfs:label 'x' . c:Y a owl:Class ; owl:equivalentClass b:X .", "b:X"),
        ("b:p rdfs:domain b:X ; rdfs:range c:Y ; rdfs:subPropertyOf c:q .", "b:X b:p"),
        ("b:X rdfs:subClassOf b:Undeclared .", "b:Undeclared b:X"),
        ("b:X rdfs:subClassOf c:Y . c:Y rdfs:label 'copied in' .", "b:X c:Y"),
        ("b:X a owl:Class . b:Y a owl:Class . c:Z a owl:Class .", "b:X b:Y c:Z"),
        (f"@prefix : <{B}> . :X a owl:Class . {TWO_LINKS}", "b:X"),
        (f"@base <{B[:-1]}> . <#X> a owl:Class . {TWO_LINKS}", "b:X"),
        (f"@prefix : <{C}> . b:X a owl:Class ; owl:equivalentClass :Y, :Z .", "b:X"),
        (f"b:X a owl:Class . b:W a owl:Class . {TWO_LINKS}", "b:W b:X c:Y c:Z"),
        (f"b:X a owl:Class ; owl:equivalentClass c:Y . {TWO_LINKS}", "b:X c:Y c:Z"),
        ("b:X a owl:Class . c:Y owl:equivalentClass b:X .", "b:X c:Y"),
        ("b:X a owl:Class ; owl:equivalentClass c:Y . c:Y rdfs:subClassOf c:Z .", "b:X c:Y c:Z"),
        (
            "<http://example.org/b> a owl:Ontology . b:X a owl:Class ; owl:disjointWith c:Y, c:Z ."
            "c:Y a owl:Class . c:Z a owl:Class .",
            "b:X",
        ),
    ],
)
def test_what_a_file_merely_mentions_is_no_entity(read, text, own):
    assert " ".join(short(entity.iri) for entity in read(text).entities) == own


@pytest.mark.parametrize("default", [f'xmlns="{B}"', f'xml:base="{B[:-1]}"'])
def test_the_default_namespace_of_rdf_xml_is_its_own(tmp_path, default):
    (tmp_path / "b.rdf").write_text(
        f'<r:RDF {default} xmlns:r="{RDF}" xmlns:o="{OWL}"><o:Class r:about="{C}Y">'
        f'<o:equivalentClass><o:Class r:about="{B}X"/></o:equivalentClass></o:Class></r:RDF>'
    )
    assert [entity.iri for entity in read_ontology(tmp_path / "b.rdf").entities] == [B + "X"]


def test_the_bare_declarations_of_an_import_are_entities(read, tmp_path):
    (tmp_path / "module.ttl").write_text(PREFIXES + "c:Book a owl:Class .")
    ontology = read(
        "<http://example.org/b> a owl:Ontology ; owl:imports <module.ttl> ."
        "b:Novel rdfs:subClassOf c:Book . b:Tale rdfs:subClassOf c:Book ."
    )
    assert C + "Book" in {entity.iri for entity in ontology.entities}


@pytest.mark.parametrize(
    "assertion",
    [
        "b:Q1 owl:equivalentClass a:Person .",
        "a:Person owl:equivalentClass b:Q1 .",
        "b:Q1 skos:exactMatch a:Person .",
        "b:Q1 owl:equivalentClass <https://example.org/a#Person> .",
    ],
)
def test_an_asserted_equivalence_is_found_without_any_likeness(read, assertion):
    source = read("a:Person a owl:Class ; rdfs:label 'Person' .")
    target = read(f"b:Q1 a owl:Class ; rdfs:label 'sapiens' . {assertion}")
    assert cells(align(source, target)) == {"a:Person = b:Q1"}


def test_an_asserted_equivalence_holds_beside_a_copy_of_its_term(read):
    person = "a:Person a owl:Class ; rdfs:label 'Person' ."
    target = read(f"{person} b:Human rdfs:label 'Human' ; owl:equivalentClass a:Person .")
    assert cells(align(read(person), target)) == {"a:Person = a:Person", "a:Person = b:Human"}


def test_a_term_that_is_said_to_equal_three_others_is_none_of_them_for_sure(read):
    kinds = ("Actor", "Composer", "Director")
    source = read("".join(f"a:{x} a owl:Class ; owl:equivalentClass b:Agent . " for x in kinds))
    result = align(source, read("b:Agent a owl:Class ; rdfs:label 'Agent' ."))
    assert all(cell.confidence < 0.9 for cell in result.alignment)


def test_a_property_name_of_several_words_holds_for_a_wider_domain(read):
    def vocabulary(prefix, *domains):
        classes = "".join(f"{prefix}:{x} a owl:Class . " for x in domains)
        union = " ".join(f"{prefix}:{x}" for x in domains)
        domain = f"[ owl:unionOf ({union}) ]" if domains[1:] else union
        return read(f"{classes} {prefix}:birthDate a owl:DatatypeProperty ; rdfs:domain {domain} .")

    result = align(vocabulary("a", "Person"), vocabulary("b", "Person", "Horse"))
    assert "a:birthDate = b:birthDate" in cells(result)


def test_two_definitions_of_a_property_do_not_agree_by_repeating_its_name(read):
    def confidence(one, other):
        source, target = (
            read(f"{prefix}:rating a owl:DatatypeProperty ; skos:definition '{text}' .")
            for prefix, text in (("a", one), ("b", other))
        )
        (cell,) = align(source, target).alignment
        return cell.confidence

    repeated = confidence("Rating given by viewers.", "Rating of electric fuses.")
    assert repeated == confidence("Stars given by viewers.", "Amperes of electric fuses.")


def test_an_asserted_equivalence_gives_way_to_coherence(read):
    source = read("a:Cat owl:disjointWith a:Dog . a:Dog a owl:Class .")
    target = read("b:Pet rdfs:label 'pet' ; a owl:Class ; skos:exactMatch a:Cat, a:Dog .")
    assert len(align(source, target).alignment) == 1


def test_two_releases_map_each_term_to_itself_alone(read):
    text = "a:Car rdfs:label 'car' ; owl:equivalentClass a:Auto, c:Car . a:Auto rdfs:label 'auto' ."
    assert cells(align(read(text), read(text))) == {"a:Car = a:Car", "a:Auto = a:Auto"}


def test_a_mentioned_term_still_takes_part_in_reasoning_and_decisions(read):
    source = read("a:Robot a owl:Class ; owl:disjointWith a:Human . a:Human a owl:Class .")
    target = read("b:Pupil rdfs:subClassOf c:Person .")
    cell = A + "Human", C + "Person"
    given = Alignment((Correspondence(*cell), Correspondence(A + "Robot", B + "Pupil")))
    assert not check(source, target, given).coherent
    decisions = Decisions.on_entities([cell])
    assert cells(align(source, target, decisions=decisions)) == {"a:Human = c:Person"}
    assert cells(align(source, target).resolve(decisions)) == {"a:Human = c:Person"}


@pytest.mark.parametrize("rules", ["default", "paper"])
@pytest.mark.parametrize("kind", ["owl:ObjectProperty", "owl:DatatypeProperty", "rdf:Property"])
def test_a_plain_property_matches_either_kind(read, kind, rules):
    source, target = read(f"a:author a {kind} ."), read("b:author a rdf:Property .")
    assert cells(align(source, target, rules=rules)) == {"a:author = b:author"}


def test_an_object_and_a_data_property_correspond_at_a_price(read):
    source = read("a:author a owl:ObjectProperty .")
    (same,), (other,) = (
        align(source, read(f"b:author a owl:{kind}Property .")).alignment
        for kind in ("Object", "Datatype")
    )
    assert 0.5 < other.confidence < same.confidence
    both = read("b:author a owl:DatatypeProperty . b:Author a owl:ObjectProperty .")
    assert "a:author = b:Author" in cells(align(source, both))


@pytest.mark.parametrize("vocabulary", ["schema", "dcam"])
def test_an_included_domain_tells_namesakes_apart(read, vocabulary):
    source = read("a:Ship a owl:Class . a:length a owl:DatatypeProperty ; rdfs:domain a:Ship .")
    target = read(
        "b:Ship a rdfs:Class . b:Film a rdfs:Class ."
        f"b:p001 a rdf:Property ; rdfs:label 'length' ; {vocabulary}:domainIncludes b:Film ."
        f"b:p002 a rdf:Property ; rdfs:label 'length' ; {vocabulary}:domainIncludes b:Ship ."
    )
    assert cells(align(source, target)) == {"a:Ship = b:Ship", "a:length = b:p002"}


def test_an_included_domain_is_no_axiom(read):
    source = read(
        "a:Ship owl:disjointWith a:Film . a:length a owl:DatatypeProperty ; rdfs:domain a:Ship ."
    )
    target = read(
        "b:Ship a rdfs:Class . b:Film a rdfs:Class ."
        "b:length a rdf:Property ; schema:domainIncludes b:Film ;"
        " schema:rangeIncludes schema:Text ."
    )
    assert cells(align(source, target)) == {f"a:{x} = b:{x}" for x in ("Ship", "Film", "length")}


def concepts(prefix, language, *labels):
    lines = (
        f"{prefix}:c00{at} a skos:Concept ; skos:prefLabel '{label}'@{language} ."
        for at, label in enumerate(labels)
    )
    return "".join(lines)


@pytest.mark.parametrize("rules", ["default", "paper"])
def test_files_without_a_common_language_match_on_identical_labels(read, rules):
    source = read(concepts("a", "de", "Sport", "Kinder", "Rat"))
    target = read(concepts("b", "en-GB", "sport", "kind", "rats"))
    with pytest.warns(
        MambaWarning, match="share no language .the source has de, and the target en"
    ):
        assert cells(align(source, target, rules=rules)) == {"a:c000 = b:c000"}


def test_shared_iris_with_unrelated_labels_are_reported(read):
    source, target = (read(concepts("a", "en", *x)) for x in (["oak", "elm"], ["tax", "loan"]))
    with pytest.warns(MambaWarning, match="100% .* unrelated labels: .*c000 is 'oak' and 'tax'"):
        align(source, target)


@pytest.mark.filterwarnings("error")
def test_shared_iris_with_reworded_labels_are_not_reported(read):
    old, new = (read(concepts("a", "en", *x)) for x in (["oak", "elm"], ["oak tree", "elms"]))
    assert len(align(old, new).alignment) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("b:C0001 a owl:Class ; c:called 'oak' .", "--label-property"),
        ("b:oak a owl:ObjectProperty .", "only classes, and the other only properties"),
        ("b:Mortgage a owl:Class .", "0 words in common"),
    ],
)
def test_an_empty_result_has_a_cause(read, text, cause):
    result = align(read("a:Oak a owl:Class ."), read(text))
    assert coverage(result.task, result.alignment) == [(0, 1), (0, 1)]
    assert cause in why_so_few(result.task, result.alignment)


@pytest.mark.filterwarnings("ignore::mamba_py.errors.MambaWarning")
def test_the_equivalences_that_schema_org_asserts_are_found(data):
    source = read_ontology(data / "domains/vocabularies/dcat-schemaorg/source.ttl")
    target = read_ontology(data / "formats/ontologies/schemaorg-11.jsonld")
    found = {cell[:2] for cell in align(source, target).alignment}
    assert ("http://xmlns.com/foaf/0.1/Person", "https://schema.org/Person") in found
    assert ("http://www.w3.org/ns/dcat#Catalog", "https://schema.org/DataCatalog") in found
    assert all(one != other for one, other in found)


@pytest.mark.parametrize("relation", ["broadMatch", "narrowMatch", "relatedMatch"])
@pytest.mark.parametrize("statement", ["a:Shelf skos:{} b:Shelf .", "b:Shelf skos:{} a:Shelf ."])
def test_a_files_own_other_match_keeps_the_equivalence_away(read, relation, statement):
    terms = "{0}:Book a skos:Concept . {0}:Shelf a skos:Concept . "
    one, other = read(terms.format("a") + statement.format(relation)), read(terms.format("b"))
    assert cells(align(one, other)) == {"a:Book = b:Book"}
    assert cells(align(other, one)) == {"b:Book = a:Book"}
    accepted = Decisions.on_entities([(A + "Shelf", B + "Shelf")])
    assert "a:Shelf = b:Shelf" in cells(align(one, other, decisions=accepted))


def test_a_close_match_or_a_match_with_a_third_vocabulary_does_not(read):
    source = read(
        "a:Book a skos:Concept ; skos:closeMatch b:Book . "
        "a:Shelf a skos:Concept ; skos:broadMatch c:Shelf ."
    )
    target = read("b:Book a skos:Concept . b:Shelf a skos:Concept .")
    assert cells(align(source, target)) == {"a:Book = b:Book", "a:Shelf = b:Shelf"}


def test_one_shared_individual_does_not_equate_its_classes(read):
    source = read("a:Colour a owl:Class . a:Other a a:Colour . a:Red a a:Colour .")
    target = read("b:Religion a owl:Class . b:Other a b:Religion . b:Islam a b:Religion .")
    assert cells(align(source, target)) == set()


@pytest.mark.parametrize(
    "mark",
    [
        '<http://www.w3.org/2003/06/sw-vocab-status/ns#term_status> "archaic"',
        "schema:supersededBy a:givenName",
        "<http://purl.org/dc/terms/isReplacedBy> a:givenName",
    ],
)
def test_a_term_is_preferred_to_its_superseded_twin(read, mark):
    source = read(
        'a:givenName a owl:DatatypeProperty ; rdfs:label "Given name" . '
        f'a:givenname a owl:DatatypeProperty ; rdfs:label "Given name" ; {mark} .'
    )
    target = read(
        'b:given-name a owl:DatatypeProperty ; rdfs:label "given name" . '
        'b:hasGivenName a owl:ObjectProperty ; rdfs:label "has given name" .'
    )
    assert cells(align(source, target)) == {"a:givenName = b:given-name"}


def test_a_property_of_one_word_is_not_sure_on_unrelated_domains(read):
    def vocabulary(prefix, domain):
        names = [*(f"grade {n}" for n in range(60)), *(f"{domain} {n}" for n in range(600)), domain]
        classes = (
            f"{prefix}:{x.replace(' ', '_')} a owl:Class ; rdfs:label '{x}' ." for x in names
        )
        follows = f"{prefix}:follows a rdf:Property ; schema:domainIncludes {prefix}:{domain} ."
        return read(" ".join((*classes, follows)))

    result = align(vocabulary("a", "payment"), vocabulary("b", "person"))
    (cell,) = (cell for cell in result.alignment if cell.entity1 == A + "follows")
    assert cell.confidence < 0.85
