import pytest

from mamba_py.ontology.names import identifier, is_opaque, local_name, meaningful_names


@pytest.mark.parametrize(
    ("iri", "name"),
    [
        ("http://example.org/a#Paper", "Paper"),
        ("http://example.org/a/Paper", "Paper"),
        ("http://example.org/a/Paper/", "Paper"),
        ("http://example.org/a#Input/Output", "Input/Output"),
        ("http://example.org/Caf%C3%A9%20bar", "Café bar"),
        ("http://example.org/C%23", "C#"),
        ("urn:example:Paper", "Paper"),
    ],
)
def test_local_name_is_the_decoded_end_of_the_iri(iri, name):
    assert local_name(iri) == name


@pytest.mark.parametrize(
    "name",
    [
        *("MA_0000001", "NCI_C12345", "p1234", "DOID_162", "concept12345", "1.2.3", "term_007"),
        "_7ed32304",
        "ark:/26678/pcrtms2OAv82PY",
        "123e4567-e89b-12d3-a456-426614174000",
        "EMMO_123e4567_e89b_12d3_a456_426614174000",
    ],
)
def test_codes_are_opaque(name):
    assert is_opaque("http://example.org/" + name)


@pytest.mark.parametrize(
    "name",
    [
        "Paper",
        "CD4",
        "p53",
        "H2O",
        "Vitamin_B12",
        "Olympics2012",
        "Interleukin_2",
        "IL_2",
        "論文",
        "facade",
    ],
)
def test_names_are_not_opaque_for_holding_a_number(name):
    assert not is_opaque("http://example.org/" + name)


def test_obo_identifiers_are_opaque_however_short():
    assert is_opaque("http://purl.obolibrary.org/obo/NCBITaxon_1")
    assert not is_opaque("http://purl.obolibrary.org/obo/part_of")


def kept(names, labelled):
    iris = ["http://example.org/" + name for name in names]
    return list(meaningful_names(iris, iris if labelled else ()).values())


def test_a_numbered_series_that_fills_its_namespace_gives_way_to_labels():
    series = [f"Concept{n}" for n in range(12)]
    assert kept([*series, "CD4"], labelled=True) == ["CD4"]
    assert kept(series, labelled=False) == series
    assert kept([*series, "Concept12345"], labelled=False) == []


def test_a_numbered_family_among_other_names_is_kept():
    names = [f"CD{n}" for n in range(12)] + [letter + "cell" for letter in "abcdefghijklm"]
    assert kept(names, labelled=True) == names


def test_a_random_name_gives_way_to_a_label():
    names = ["R7kq2JxP0aTz9LmW4cYb", "isProperPartOf", "Group10Element"]
    assert kept(names, labelled=True) == names[1:]


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        ("UMLS:C001", ["UMLS_CUI:C001", "umls: C001", "https://identifiers.org/umls/C001"]),
        ("SNOMEDCT:12", ["SNOMEDCT_US_2016_03_01:12", "SNOMEDCT_US:12"]),
        ("ICD10:Q1.2", ["ICD-10:Q1.2", "http://purl.bioontology.org/ontology/ICD10/Q1.2"]),
        ("GO:0001", ["http://purl.obolibrary.org/obo/GO_0001", "GO_0001"]),
        ("GO:0001", ["http://identifiers.org/go/GO:0001", "https://bioregistry.io/go:0001"]),
        ("APOLLO:1", ["APOLLO_SV:1", "http://purl.obolibrary.org/obo/APOLLO_SV_1"]),
        ("MA:0000001", ["http://mouse.owl#MA_0000001"]),
        ("http://example.org/concept_12345", ["https://www.example.org/concept_12345/"]),
    ],
)
def test_spellings_of_one_identifier_are_equal(expected, spellings):
    assert {identifier(spelling) for spelling in [expected, *spellings]} == {expected}
