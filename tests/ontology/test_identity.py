import random
import re
import warnings

import pytest

from mamba_py import Decision, DecisionFile, Subject
from mamba_py.errors import MambaWarning
from mamba_py.ontology.identity import finder, pair_finder
from mamba_py.ontology.reader import read_ontology
from mamba_py.ontology.vocabulary import OBO

pytestmark = pytest.mark.filterwarnings("ignore:.*has changed")


@pytest.fixture
def read(tmp_path):
    def read(content, name="data.csv"):
        (tmp_path / name).write_text(content + "\n", encoding="utf-8")
        return read_ontology(tmp_path / name)

    return read


def test_an_ordinary_entity_is_found_by_its_iri_alone(turtle):
    find = finder(turtle(":A a owl:Class ."))
    assert [find(iri) for iri in ("urn:x:A", "urn:y:A", "")] == ["urn:x:A", None, None]


@pytest.mark.parametrize("header", ["id,name,city,email", "name,city", "city,name,id"])
def test_a_column_is_found_after_others_are_added_removed_or_moved(read, header):
    before, after = read("id,name,city"), read(header)
    assert finder(after)(f"{before.iri}#name") == f"{after.iri}#name"


def test_a_removed_column_or_one_of_another_file_is_not_found(read):
    before, other = read("id,name"), read("id,city", "other.csv")
    find = finder(read("id,city"))
    assert find(f"{before.iri}#name") is None
    assert find(f"{other.iri}#id") is None


def test_files_with_one_name_keep_their_own_columns(read):
    stored, source, target = read("id,name"), read("id,name,email"), read("id,name,city")
    assert finder(source, target)(f"{stored.iri}#id") == f"{source.iri}#id"
    assert finder(source, target)(f"{target.iri}#id") is None


def test_a_pair_from_two_equal_files_is_found_after_one_of_them_changes(read):
    source, target = read("id,name"), read("id,name,email")
    find, name = pair_finder(source, target), f"{source.iri}#name"
    assert find(name, f"{source.iri}#id") == (name, f"{target.iri}#id")
    assert find(f"{target.iri}#id", name) == (None, None)


def found(before, after, *paths):
    iris = (finder(after)(f"{before.iri}#{path}") for path in paths)
    return [iri and iri.removeprefix(f"{after.iri}#") for iri in iris]


@pytest.mark.parametrize(
    ("header", "paths"),
    [
        ("id,phone,city,phone,zip,fax", ["phone", "phone(2)"]),
        ("zip,phone,phone", ["phone", "phone(2)"]),
        ("id,phone,city,phone,zip,phone", ["phone", "phone(2)"]),
        ("phone,id,phone,city,phone,zip", ["phone(2)", "phone(3)"]),
        ("id,city,phone,zip", [None, "phone"]),
        ("id,phone,city,zip", ["phone", None]),
        ("phone,id,phone,city,phone,zip,fax", ["phone(2)", "phone(3)"]),
        ("a,id,phone,city,b,c,d,phone,zip,e,phone,f", ["phone", "phone(2)"]),
        ("phone,id,a,phone,city,b,phone,zip,c", ["phone(2)", "phone(3)"]),
        ("id,city,phone,zip,fax", [None, "phone"]),
        ("mail,id,city,phone,zip,fax", [None, "phone"]),
    ],
)
def test_columns_with_one_name_are_followed(read, header, paths):
    assert found(read("id,phone,city,phone,zip"), read(header), "phone", "phone(2)") == paths


def test_a_column_is_followed_when_a_wide_table_gains_a_namesake_and_another_column(read):
    wide = ",".join(f"q{number}" for number in range(60))
    assert found(read(f"{wide},phone"), read(f"phone,{wide},phone,fax"), "phone") == ["phone(2)"]


@pytest.mark.parametrize("header", ["phone,phone,id,city", "phone,id,phone", "phone,id,phone,city"])
def test_a_choice_among_namesakes_is_never_silent(read, header):
    with pytest.warns(MambaWarning, match="check what is stored on phone: it is taken for"):
        found(read("id,phone,city"), read(header), "phone")


def test_a_decision_never_passes_to_a_namesake_in_silence(read):
    chance = random.Random(0)
    columns = list(enumerate(["id", "phone", "city", "phone", "zip", "phone"]))
    before = read(",".join(name for _, name in columns))
    for _ in range(60):
        kept = [column for column in columns if chance.random() < 0.6 or column[1] == "zip"]
        for name in chance.sample(["fax", "mail"], chance.randrange(3)):
            kept.insert(chance.randrange(len(kept) + 1), (None, name))
        after = read(",".join(name for _, name in kept))
        right = dict(zip((at for at, _ in kept), after.schema.iris, strict=True))
        for at in (1, 3, 5):
            with warnings.catch_warnings(record=True) as said:
                warnings.simplefilter("always")
                today = finder(after)(before.schema.iris[at])
            assert said or today in (right.get(at), None)


def test_namesakes_that_provably_stayed_need_no_check(read):
    before, after = read("phone,id,phone"), read("a,phone,id,phone,b")
    with warnings.catch_warnings(action="error"):
        assert found(before, after, "phone", "phone(2)") == ["phone", "phone(2)"]


@pytest.mark.parametrize("columns", ["id INT, phone TEXT", "id INT, phone TEXT, town TEXT"])
def test_a_change_to_sql_needs_no_check_as_it_can_have_no_namesakes(read, columns):
    before = read("CREATE TABLE t (id INT, phone TEXT, city TEXT);", "data.sql")
    after = read(f"CREATE TABLE t ({columns});", "data.sql")
    with warnings.catch_warnings(action="error"):
        assert found(before, after, "t/phone", "t/city") == ["t/phone", None]


def test_a_decision_on_a_new_namesake_leaves_that_on_the_old_column(read, tmp_path):
    before, after, other = read("id,phone"), read("phone,id,phone"), read("tel", "b.csv")
    old = Decision(Subject.ENTITIES, f"{before.iri}#phone", f"{other.iri}#tel")
    new = old._replace(source=f"{after.iri}#phone", accepted=False)
    file = DecisionFile(tmp_path / "d.sssom.tsv")
    file.restrict_to(after, other)
    file.record(old)
    file.record(new)
    assert set(file.read()) == {old, new}


def test_nodes_with_one_name_that_change_places_keep_their_decisions(read):
    head, home, work = "id,parent_id,name,label\n", "1,,address,Home\n", "2,,address,Work\n"
    fields = "3,1,city,\n4,2,city,"
    before, after = read(head + home + work + fields), read(head + work + home + fields)
    assert found(before, after, "address", "address(2)/city") == ["address(2)", "address/city"]


def test_a_node_of_an_xml_schema_is_found_after_another_is_added(read, examples):
    text = (examples / "sale.xsd").read_text(encoding="utf-8")
    grown = re.sub(r"<(\w*:?)sequence>", r'\g<0><\1element name="note"/>', text, count=1)
    before, after = read(text, "sale.xsd"), read(grown, "sale.xsd")
    assert before.iri != after.iri
    assert found(before, after, "order/item/@quantity") == ["order/item/@quantity"]


def test_the_iris_of_stored_decisions_stay_as_they_are(read):
    assert read("id,name,city,telephone", "b.csv").iri == "urn:schema:b.csv:67a86876"


def test_an_obo_entity_is_found_by_the_iris_that_other_tools_give_it(read, turtle):
    header = "ontology: aa\nidspace: EX urn:x:\n"
    stanzas = "[Term]\nid: AA:a_b\nxref: XX:3\n[Typedef]\nid: regulates\nxref: XX:1\nxref: EX:2"
    find = finder(read(header + stanzas, "aa.obo"))
    assert find(OBO + "AA#_a_b") == OBO + "AA_#a_b"
    assert find(OBO + "XX_1") == "urn:x:2"
    assert find(OBO + "XX_3") is None
    assert finder(turtle(f"<{OBO}AA#_a_b> a owl:Class ."))(OBO + "AA_#a_b") == OBO + "AA#_a_b"
