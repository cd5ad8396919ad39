import gzip

import pytest

from mamba_py.errors import FileError, MambaWarning
from mamba_py.ontology.model import Kind, Label, Scope
from mamba_py.ontology.names import local_name
from mamba_py.ontology.reader import read_ontology
from mamba_py.ontology.schemas.reader import read_tree_iris

TREE = "id\tparent_id\tname\tlabel\n"


def paths(file):
    return [local_name(entity.iri) for entity in read_ontology(file).entities]


@pytest.mark.parametrize(
    "content",
    [
        "City,Größe,Unit price",
        "City;Größe;Unit price\r\nLyon;1,5;2,5\r\nOslo;3,5;4,5\r\n",
        'City|Größe|"Unit\nprice"\n"a, b, c, d"|1|2\n',
        "City\tGröße\tUnit price\nLyon\t1\t2\n".encode("utf-16"),
        "\ufeffsep=;\nCity;Größe;Unit price\n",
        "Prices,,\n,,\nCity,Größe,Unit price\nLyon,1,2\n",
        "Prices, by city\n\nCity,Größe,Unit price\nLyon,1,2\n",
        "# made by hand, twice\nCity,Größe,Unit price\nLyon,1,2\n",
        ",City,Größe,,Unit price,\n0,Lyon,1,x,2,\n",
        "City,Größe,Unit price\nrow1,Lyon,1,2\nrow2,Oslo,3,4\n",
        "City,Größe,Unit price\nLyon,,\nOslo,,\n",
        "City,Größe,Unit price\n".encode() + b'Z\xfcrich,"never closed',
    ],
)
@pytest.mark.filterwarnings("ignore:.*as a title", "ignore:.*Windows-1252")
def test_a_header_is_found_however_the_table_was_saved(save, content):
    assert paths(save(content)) == ["City", "Größe", "Unit price"]


def test_repeated_column_names_stay_apart(save):
    entities = read_ontology(save("a,a(2),a\n")).entities
    found = [(local_name(entity.iri), entity.labels[0].text) for entity in entities]
    assert found == [("a", "a"), ("a(2)", "a(2)"), ("a(3)", "a")]


def test_iris_depend_on_the_name_and_the_schema_but_not_on_folder_or_data(save):
    ontology = read_ontology(save("a,b c\nx,y\n", "one/t.csv"))
    assert ontology.entities[1].iri == f"{ontology.iri}#b%20c"
    assert ontology.iri.startswith("urn:schema:t.csv:")
    assert read_ontology(save(gzip.compress(b"a;b c\r\n"), "two/t.csv.gz")) == ontology
    for other in (save("a,d\n", "three/t.csv"), save("a,b c\n", "one/u.csv")):
        assert read_ontology(other).entities[0].iri != ontology.entities[0].iri


@pytest.mark.parametrize("rows", ["", "1,7,2\n", "drug:1,ex:treats,disease:2\n"])
def test_a_table_of_statements_is_a_schema_though_sssom_has_its_columns(save, rows):
    columns = ["object_id", "predicate_id", "subject_id"]
    assert sorted(paths(save("subject_id,predicate_id,object_id\n" + rows))) == columns


def test_only_a_file_named_as_a_table_is_one(save):
    with pytest.raises(FileError, match="not an ontology"):
        read_ontology(save("name,city\n", "notes.txt"))
    turtle = "@prefix owl: <http://www.w3.org/2002/07/owl#> . <urn:x:A> a owl:Class ."
    assert paths(save(turtle)) == ["A"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n", "the file is empty"),
        (",,\n", "has no header"),
        (b"PK\x03\x04\x14\x00", "binary file"),
        ("a,Размер".encode("cp1251"), "line 1, column 2: not valid UTF-8"),
        ("subject_id,predicate_id,object_id\na:1,skos:exactMatch,b:1\n", "this is an alignment"),
        ("subject_id,predicate_id,object_id,mapping_justification\n", "this is an alignment"),
        ("SrcEntity\tTgtEntity\nhttp://a.example/x\thttp://b.example/y\n", "this is an alignment"),
        (TREE + "1\t\ta\t\n1\t\tb\t\n", "line 3: line 2 has the id '1' already"),
        (TREE + "1\t7\ta\t\n", "line 2: no row has the id '7'"),
        (TREE + "1\t2\ta\t\n2\t1\tb\t\n", "line 2: the row's parents form a cycle"),
        (TREE + "".join(f"{n + 1}\t{n or ''}\ta\t\n" for n in range(101)), "100 levels"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(save, content, message):
    with pytest.raises(FileError, match=message):
        read_ontology(save(content))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Note\nup; down\n", "line 2 is taken as the header"),
        ("Sales,,,,May\na,b,c,d,e\n", "leaves most columns without a name"),
        ("7,Lyon\n8,Oslo\n", "holds numbers"),
        ("id,parent_id,name,price\n", "a tree has"),
    ],
)
def test_a_doubtful_header_is_pointed_out(save, content, message):
    with pytest.warns(MambaWarning, match=message):
        read_ontology(save(content))


def test_a_tree_gives_paths_labels_and_broader_links(save):
    file = save(
        TREE + '7\t3\tpw\t"Secret" word\n3\t\tform\t\n8\t3\t\tSend\n9\t3\t\t\nNote\n', "t.tsv"
    )
    ontology, iris = read_ontology(file), read_tree_iris(file)
    assert {key: local_name(iri) for key, iri in iris.items()} == {
        "3": "form",
        "7": "form/pw",
        "8": "form/Send",
        "9": "form/_",
    }
    field = ontology.entities[-1]
    assert field.labels == (Label('"Secret" word'), Label("pw", "", Scope.LOCAL_NAME))
    assert (field.iri, field.kind, field.broader) == (iris["7"], Kind.CLASS, (iris["3"],))
    assert not ontology.axioms


def test_every_row_of_the_public_trees_is_an_entity(data):
    files = list(data.glob("schemas/*/schemas/*.tsv"))
    assert (len(files), sum(len(paths(file)) for file in files)) == (271, 13_310)


@pytest.mark.parametrize("table", ["id,name,city\n1,a,b\n", 'id;name;city\n1;"a";b\n'])
def test_a_title_with_an_unclosed_quote_does_not_swallow_the_header(tmp_path, table):
    (tmp_path / "t.csv").write_text('"Export of May\n' + table)
    with pytest.warns(match="line 2 is taken as the header"):
        columns = read_ontology(tmp_path / "t.csv").entities
    assert [column.labels[0].text for column in columns] == ["city", "id", "name"]
