import csv
import io

import pytest

from mamba_py.alignment.content import Correspondence, Described
from mamba_py.alignment.documents import parse_mapping_set
from mamba_py.alignment.formats import parse_alignment, read_alignment, serialise
from mamba_py.alignment.model import Alignment
from mamba_py.errors import FileError, MambaWarning

METADATA = "curie_map:\n  A: http://a.example/#\n  NO: urn:b,1/\n"
HEAD = "".join(f"# {line}\n" for line in METADATA.splitlines())
COLUMNS = "subject_id\tpredicate_id\tobject_id\tconfidence\tpredicate_modifier\tobject_type\n"
ROW = "A:x\tskos:exactMatch\tNO:y\t0.5\n"
CELL = Correspondence("http://a.example/#x", "urn:b,1/y", "=", 0.5)


def read(text):
    return list(parse_alignment(text.encode(), "in.tsv"))


@pytest.mark.parametrize(
    ("predicate", "relation"),
    [
        ("owl:equivalentClass", "="),
        ("skos:broadMatch", "<"),
        ("rdfs:subClassOf", "<"),
        ("skos:narrowMatch", ">"),
        ("skos:closeMatch", "http://www.w3.org/2004/02/skos/core#closeMatch"),
    ],
)
def test_predicates_become_relations(predicate, relation):
    row = ROW.replace("skos:exactMatch", predicate)
    assert read(HEAD + COLUMNS + row) == [CELL._replace(relation=relation)]


def test_rows_that_are_not_correspondences_are_counted():
    rows = (
        "A:x\tskos:exactMatch\tNO:z\t\tNot\n"
        "A:x\tskos:exactMatch\tsssom:NoTermFound\n"
        "A:x\tskos:exactMatch\t\t\t\trdfs literal\n"
    )
    with pytest.warns(MambaWarning, match="1 negated, 1 with no term found, 1 about a literal"):
        assert read(HEAD + COLUMNS + rows + ROW) == [CELL]


def test_metadata_is_found_beside_the_table(tmp_path):
    (tmp_path / "m.1.sssom.yml").write_text(METADATA)
    (tmp_path / "m.1.sssom.tsv").write_text(COLUMNS + ROW)
    assert list(read_alignment(tmp_path / "m.1.sssom.tsv")) == [CELL]


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("separator", "\t,;")
def test_a_file_that_a_spreadsheet_saved_again_reads_the_same(separator, quoting):
    text = "My mappings\n\n# Checked twice\n" + HEAD + COLUMNS.upper() + ROW.replace(".", ",")
    saved = io.StringIO()
    rows = [(line.split("\t") + [""] * 6)[:6] for line in text.splitlines()]
    csv.writer(saved, delimiter=separator, quoting=quoting).writerows(rows)
    assert list(parse_alignment(saved.getvalue().encode("utf-16"), "in.csv")) == [CELL]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (COLUMNS + ROW, r"line 2: the prefix 'A' is not in the curie_map, .*\.sssom\.yml"),
        (HEAD + COLUMNS + "A:x\tskos:exactMatch\n", "line 5: the row has no object_id"),
        (HEAD + COLUMNS + ROW.replace("0.5", "1\tno"), "line 5: .* must be Not or empty"),
        (HEAD + "subject_id\tobject_id\n", "line 4: the header has no column predicate_id"),
        (HEAD + "#   B: c: d\n" + COLUMNS, "line 4: the metadata is not valid YAML"),
        ("# curie_map: [a]\n" + COLUMNS, "the curie_map must have"),
    ],
)
def test_a_bad_file_is_refused_with_place_and_cause(text, message):
    with pytest.raises(FileError, match=message):
        read(text)


def test_a_set_keeps_what_we_do_not_understand():
    text = f'{HEAD}# mood: [calm, "1.10"]\nnote\t{COLUMNS}"a\t""b""\nc"\t{ROW}'
    written = serialise(parse_alignment(text.encode(), "file"), ".sssom.tsv")
    again = parse_mapping_set(written, "file")
    assert again.metadata["mood"] == ["calm", "1.10"]
    assert again.table.header.cells[0] == "note"
    assert again.table.rows[0].cells[0] == 'a\t"b"\nc'


def test_the_older_match_term_type_gives_the_type_of_both_sides():
    text = (
        f"{HEAD}subject_id\tsubject_label\tpredicate_id\tobject_id\tmatch_term_type\n"
        "A:x\t\tskos:exactMatch\tNO:y\tDataPropertyMatch\n"
        "\tword\tskos:exactMatch\tNO:z\tTermMatch\n"
    )
    with pytest.warns(MambaWarning, match="skipped in scoring and reasoning: 1 about a literal"):
        alignment = parse_alignment(text.encode(), "file")
    assert [kind for _, kind in alignment.entities.values()] == ["data property"] * 2
    assert b"\towl data property\towl data property" in serialise(alignment, ".sssom.tsv")


@pytest.mark.parametrize("label", ["=1+1", "+a", "-a", "@a", "'=a"])
def test_a_label_is_no_formula_and_reads_back(label):
    alignment = Alignment((CELL,), entities={CELL.entity1: Described(label, "class")})
    content = serialise(alignment, ".sssom.tsv")
    assert f"\t'{label}\t".encode() in content
    assert parse_alignment(content, "file").entities == alignment.entities


def test_a_confidence_above_one_is_cut_with_a_warning():
    with pytest.warns(MambaWarning, match="1 were cut"):
        content = serialise(Alignment((CELL._replace(confidence=1.4),)), ".sssom.tsv")
    assert read(content.decode()) == [CELL._replace(confidence=1.0)]


def test_sssom_py_validates_the_output_and_loses_no_row(nasty, tmp_path):
    from sssom.parsers import parse_sssom_table
    from sssom.validators import validate

    alignment = nasty(3, size=120)
    alignment.write(tmp_path / "out.sssom.tsv")
    mappings = parse_sssom_table(tmp_path / "out.sssom.tsv")
    assert not any(report.results for report in validate(mappings).values())
    expand = mappings.converter.expand
    pairs = [(expand(row.subject_id), expand(row.object_id)) for row in mappings.df.itertuples()]
    assert sorted(pairs) == sorted(cell[:2] for cell in alignment)


def test_a_set_of_literal_mappings_needs_no_column_of_identifiers():
    rows = "subject_label\tpredicate_id\tobject_id\ntome\tskos:exactMatch\tA:x\n"
    with pytest.warns(MambaWarning, match="1 about a literal"):
        assert read(HEAD + "# subject_type: rdfs literal\n" + rows) == []


def test_a_row_that_its_reviewer_disagrees_with_is_no_correspondence():
    columns = COLUMNS.replace("predicate_modifier", "reviewer_agreement")
    with pytest.warns(MambaWarning, match="1 that a reviewer disagrees with"):
        assert read(HEAD + columns + ROW.replace("y\t0.5", "z\t1\t-0.9") + ROW) == [CELL]


def test_a_set_in_the_older_profile_for_literals_is_read():
    with pytest.warns(MambaWarning, match="1 about a literal"):
        assert read(f"{HEAD}literal\tpredicate_id\tobject_id\nword\tskos:exactMatch\tNO:y\n") == []
