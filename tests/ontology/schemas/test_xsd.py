import select
import socket

import pytest

from mamba_py.errors import FileError, MambaWarning
from mamba_py.ontology.names import local_name
from mamba_py.ontology.reader import read_ontology
from mamba_py.ontology.schemas import unfolding
from mamba_py.settings import ReadOptions

pytestmark = pytest.mark.filterwarnings("error::mamba_py.errors.MambaWarning")


@pytest.fixture
def save(tmp_path):
    def save(body, name="main.xsd", prolog="", encoding="utf-8"):
        text = f'{prolog}<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">{body}</xs:schema>'
        (tmp_path / name).write_text(text, encoding)
        return tmp_path / name

    return save


def element(name, kind="xs:string"):
    return f'<xs:element name="{name}" type="{kind}"/>'


def complex_type(name, *parts, model="sequence"):
    return (
        f'<xs:complexType name="{name}"><xs:{model}>{"".join(parts)}</xs:{model}></xs:complexType>'
    )


def paths(file, **options):
    return [local_name(e.iri) for e in read_ontology(file, ReadOptions(**options)).entities]


def test_named_types_and_references_are_spelt_out_as_paths(examples):
    assert paths(examples / "sale.xsd") == [
        "order",
        "order/billing_address",
        "order/billing_address/city",
        "order/billing_address/street",
        "order/date_of_order",
        "order/item",
        "order/item/@quantity",
        "order/item/@unit_price",
        "order/shipping_address",
        "order/shipping_address/city",
        "order/shipping_address/street",
    ]


def test_a_node_has_its_name_documentation_and_parent(examples):
    found = {local_name(e.iri): e for e in read_ontology(examples / "purchase.xsd").entities}
    price = found["PurchaseOrder/Item/UnitPrice"]
    assert price.definition == "The price of one piece, before tax."
    assert price.broader == (found["PurchaseOrder/Item"].iri,)
    assert [label.text for label in found["PurchaseOrder/@orderDate"].labels] == ["orderDate"]


def test_the_content_decides_whatever_the_name_encoding_or_prolog(save):
    prolog = f'<!--{"licence " * 2000}--><!DOCTYPE schema [<!ENTITY n "café">]>'
    assert paths(save(element("&n;"), "a.txt", prolog, "utf-16")) == ["café"]


def test_recursion_ends(save):
    part = complex_type("Part", element("name"), element("sub", "Part"))
    assert paths(save(element("top", "Part") + part)) == ["top", "top/name", "top/sub"]
    loop = complex_type("A", '<xs:element ref="b"/>') + complex_type("B", '<xs:element ref="a"/>')
    assert paths(save(element("a", "A") + element("b", "B") + loop)) == ["a", "a/b", "a/b/a"]


def test_extensions_and_substitutes_are_followed(save):
    body = (
        element("top", "Wide")
        + complex_type("Base", '<xs:element ref="pay"/>')
        + '<xs:complexType name="Wide"><xs:complexContent><xs:extension base="Base">'
        '<xs:attribute name="id"/></xs:extension></xs:complexContent></xs:complexType>'
        '<xs:element name="pay" abstract="true"/><xs:element name="cash" substitutionGroup="pay"/>'
    )
    assert paths(save(body)) == ["top", "top/@id", "top/cash"]


def test_a_library_of_types_has_them_as_roots(save):
    choice = complex_type("Place", element("city"), element("city"), model="choice")
    assert paths(save(choice)) == ["Place", "Place/city"]


def test_levels_beyond_the_limit_are_left_out(save, monkeypatch):
    monkeypatch.setattr(unfolding, "MAX_NODES", 100)
    types = (complex_type(f"T{n}", *(element(x, f"T{n + 1}") for x in "ab")) for n in range(30))
    with pytest.warns(MambaWarning, match="more than 6 steps"):
        assert len(paths(save(element("top", "T0") + "".join(types) + complex_type("T30")))) == 63


def test_local_includes_are_read_only_if_allowed(save):
    back = '<xs:include schemaLocation="main.xsd"/>'
    save(back + complex_type("T", element("inner")), "my types.xsd")
    main = save('<xs:include schemaLocation="my types.xsd"/>' + element("top", "T"))
    assert paths(main) == ["top", "top/inner"]
    with pytest.warns(MambaWarning) as caught:
        assert paths(main, local_imports=False) == ["top"]
    assert "may not refer to local files" in str(caught[0].message)
    assert "nodes may be missing" in str(caught[1].message)


def test_the_elements_of_an_included_file_are_roots_too(save):
    save(element("other"), "part.xsd")
    assert paths(save('<xs:include schemaLocation="part.xsd"/>' + element("a"))) == ["a", "other"]


def test_nothing_is_downloaded(save):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/x.xsd"
        main = save(f'<xs:import namespace="urn:x" schemaLocation="{url}"/>' + element("top"))
        with pytest.warns(MambaWarning, match="never downloaded"):
            assert paths(main, fetch_imports=True) == ["top"]
        assert select.select([server], [], [], 0)[0] == []


def test_a_cut_file_is_refused_with_its_place(save):
    with pytest.raises(FileError, match=r"line 1, column .*not valid XML"):
        read_ontology(save("<xs:element name="))


def test_the_public_samples_load(data):
    files = sorted(data.glob("schemas/xsd-samples/*.xsd"))
    assert [len(paths(file)) for file in files] == [144, 40, 54, 13, 9, 64]


def test_the_elements_of_a_long_sequence_are_not_compared_in_pairs(save, monkeypatch):
    def body(size):
        return complex_type("Row", *(element(f"field{at}") for at in range(size)))

    paths(save(body(1)))  # The first schema also builds the schema of schemas.
    compared = []
    monkeypatch.setattr("xmlschema.validators.Xsd11Element.is_consistent", compared.append)
    assert len(paths(save(body(50)))) == 51
    assert not compared
