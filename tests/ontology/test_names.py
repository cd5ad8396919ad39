import pytest

from mamba_py.ontology.names import is_opaque, local_name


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
        "123e4567-e89b-12d3-a456-426614174000",
        "EMMO_123e4567_e89b_12d3_a456_426614174000",
    ],
)
def test_codes_are_opaque(name):
    assert is_opaque("http://example.org/" + name)


@pytest.mark.parametrize(
    "name", ["Paper", "CD4", "p53", "H2O", "Vitamin_B12", "Olympics2012", "IL_2", "論文", "facade"]
)
def test_names_are_not_opaque_for_holding_a_number(name):
    assert not is_opaque("http://example.org/" + name)


def test_obo_identifiers_are_opaque_however_short():
    assert is_opaque("http://purl.obolibrary.org/obo/NCBITaxon_1")
    assert not is_opaque("http://purl.obolibrary.org/obo/part_of")
