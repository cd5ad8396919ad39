import json
from html import escape

import pytest

from mamba_py.alignment.content import Correspondence, Described
from mamba_py.alignment.formats import parse_alignment, serialise
from mamba_py.alignment.model import Alignment
from mamba_py.alignment.output import EXTENSIONS
from mamba_py.alignment.vocabulary import ALIGN, CLOSE_MATCH, RDF, RELATED_MATCH, SKOS
from mamba_py.errors import FileError, MambaWarning

ENTITIES = '<entity1 rdf:resource="urn:a"/><entity2 rdf:resource="urn:b"/>'


def xml(maps):
    return f'<rdf:RDF xmlns="{ALIGN}" xmlns:rdf="{RDF}"><Alignment>{maps}</Alignment></rdf:RDF>'


def in_each_format(relation):
    cell = {"entity1": "urn:a", "entity2": "urn:b"}
    return [
        xml(f"<map><Cell>{ENTITIES}<relation>{escape(relation)}</relation></Cell></map>"),
        *(
            json.dumps({"correspondences": [cell | {key: relation}]})
            for key in ("relation", "Predicate", "how")
        ),
        f"source,target,confidence,relation\nurn:a,urn:b,1.0,{relation}\n",
        f"SrcEntity\tTgtEntity\tMapping kind\nurn:a\turn:b\t{relation}\n",
        f"urn:a|urn:b|{relation}|1.0|CLS\n",
        f"urn:a\t{relation}\turn:b\n",
        f"@prefix : <{ALIGN}> . [] :entity1 <urn:a> ; :entity2 <urn:b> ; :relation '{relation}' .",
    ]


def relations(text):
    return [cell.relation for cell in parse_alignment(text.encode(), "in")]


@pytest.mark.parametrize(
    ("spelling", "relation"),
    [
        ("owl:equivalentClass", "="),
        (SKOS + "exactMatch", "="),
        ("semapv:crossSpeciesExactMatch", "="),
        ("Equivalence", "="),
        ("fr.inrialpes.exmo.align.impl.rel.SubsumeRelation", ">"),
        ("subsumed by", "<"),
        ("skos:broadMatch", "<"),
        ("narrowMatch", ">"),
        ("%", "%"),
        ("?", "?"),
    ],
)
def test_a_spelling_gives_one_relation_in_every_format(spelling, relation):
    for text in in_each_format(spelling):
        assert relations(text) == [relation], text


@pytest.mark.parametrize(
    ("spelling", "relation"),
    [("Close", CLOSE_MATCH), ("skos:relatedMatch", RELATED_MATCH), ("HasA", "HasA"), ("~>", "~>")],
)
def test_a_relation_that_is_not_scored_is_kept_and_named(spelling, relation):
    for text in in_each_format(spelling):
        with pytest.warns(MambaWarning, match=f"1 of 1 cells .* reasoned with: '{relation}'"):
            assert relations(text) == [relation], text


@pytest.mark.parametrize("spelling", ["broader", "ex:exactMatch", "http://e.example/v.equivalence"])
def test_an_unknown_or_ambiguous_relation_is_not_guessed(spelling):
    with pytest.warns(MambaWarning, match="neither scored nor reasoned with"):
        assert relations(in_each_format(spelling)[0]) == [spelling]


@pytest.mark.parametrize(
    "maps",
    [
        f'<map><Cell>{ENTITIES}<relation rdf:resource="{SKOS}broadMatch"/></Cell></map>',
        f'<map><Cell relation="&lt;">{ENTITIES}</Cell></map>',
        f'<map rdf:parseType="Resource">{ENTITIES}<relation>&lt;</relation></map>',
    ],
)
def test_rdfxml_may_write_a_cell_in_its_other_ways(maps):
    assert relations(xml(maps)) == ["<"]


def test_maps_without_cells_are_not_an_empty_alignment():
    with pytest.raises(FileError, match="no <map> holds a <Cell>"):
        relations(xml("<map><Pair/></map>"))


@pytest.mark.parametrize("extension", EXTENSIONS)
@pytest.mark.parametrize("relation", [CLOSE_MATCH, RELATED_MATCH])
def test_a_close_or_related_match_is_written_as_such(extension, relation):
    cell = Correspondence("urn:a", "urn:b", relation)
    content = serialise(Alignment((cell,), entities={"urn:a": Described("", "class")}), extension)
    assert relation.removeprefix(SKOS).encode() in content
    assert b"mappingRelation" not in content
    with pytest.warns(MambaWarning, match="neither scored"):
        assert list(parse_alignment(content, "in")) == [cell]
