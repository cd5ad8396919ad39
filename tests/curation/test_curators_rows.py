import csv
import warnings
from dataclasses import replace

import pytest
import yaml

from mamba_py import Alignment, Correspondence, Decision, Subject, align, check, repair
from mamba_py.alignment.formats import read_alignment, serialise
from mamba_py.alignment.output import EXTENSIONS
from mamba_py.alignment.vocabulary import SKOS
from mamba_py.curation.decision_file import DecisionFile, read_decisions
from mamba_py.errors import MambaWarning
from mamba_py.ontology.reader import read_ontology
from tests.matching.sketch import sketch

pytestmark = pytest.mark.filterwarnings("ignore::mamba_py.errors.MambaWarning")

A, B = "https://example.org/a#", "https://example.org/b#"
SOURCE = sketch("a", "Keel Mast Sail Oar Rope Flag Deck Fin", properties=[("owns", "", "")])
TARGET = sketch("b", "Keel Mast Sail Oar Rope Flag Deck Flipper", properties=[("has", "", "")])
HEAD = f"""\
#curie_map:
#  ex: https://example.org/terms/
#  orcid: https://orcid.org/
#  ours: {A}
#  theirs: {B}
#mapping_set_id: https://example.org/boats
#license: https://creativecommons.org/licenses/by/4.0/
#publication_date: 2026-03-01
#mapping_date: 2026-02-01
#extension_definitions:
#  - slot_name: ext_ticket
#    property: ex:ticket
"""
COLUMNS = (
    "subject_id predicate_id predicate_modifier object_id mapping_justification "
    "author_id confidence comment ext_ticket"
)
BY_HER = "semapv:ManualMappingCuration\torcid:0000-0000-0000-0000\t0.8\t- checked twice\t17"
STATEMENTS = [
    "ours:Keel\towl:equivalentClass\t\ttheirs:Keel",
    "ours:Keel\tskos:exactMatch\t\ttheirs:Keel",
    "ours:Mast\tskos:broadMatch\t\ttheirs:Mast",
    "theirs:Sail\tskos:broadMatch\t\tours:Sail",
    "ours:Oar\tskos:exactMatch\tNot\ttheirs:Oar",
    "ours:Rope\tskos:closeMatch\t\ttheirs:Rope",
    "ours:Flag\tskos:exactMatch\t\tsssom:NoTermFound",
    "ours:Deck\tskos:broadMatch\t\tsssom:NoTermFound",
    "ours:Fin\tsemapv:crossSpeciesExactMatch\t\ttheirs:Flipper",
    "ours:Gone\tskos:exactMatch\t\ttheirs:Keel",
    "ours:owns\trdfs:subPropertyOf\t\ttheirs:has",
]
CELLS = {
    ("Keel", "Keel", "="),
    ("Mast", "Mast", "<"),
    ("Sail", "Sail", ">"),
    ("Rope", "Rope", SKOS + "closeMatch"),
    ("Deck", "Deck", "="),
    ("Fin", "Flipper", "="),
    ("owns", "has", "<"),
}


@pytest.fixture
def hers(tmp_path):
    def hers(statements=STATEMENTS, head=HEAD):
        rows = [COLUMNS.replace(" ", "\t"), *(f"{each}\t{BY_HER}" for each in statements)]
        (path := tmp_path / "hers.sssom.tsv").write_text(head + "\n".join(rows) + "\n")
        return path

    return hers


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.sssom.tsv"


def parsed(path):
    lines = path.read_text().splitlines(keepends=True)
    metadata = yaml.safe_load("".join(line[1:] for line in lines if line.startswith("#")))
    rows = csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t")
    return metadata, [{slot: cell for slot, cell in row.items() if cell} for row in rows]


def names(alignment):
    return {(c.entity1.removeprefix(A), c.entity2.removeprefix(B), c.relation) for c in alignment}


def in_her_columns(rows):
    slots = COLUMNS.split()
    return sorted([row.get(slot, "") for slot in slots] for row in rows if "author_id" in row)


def test_her_rows_and_metadata_reach_a_valid_output(hers, out):
    from sssom.parsers import parse_sssom_table
    from sssom.validators import validate

    align(SOURCE, TARGET, decisions=hers()).alignment.write(out)
    (before, written), (after, rows) = parsed(hers()), parsed(out)
    assert in_her_columns(rows) == in_her_columns(written)
    assert before.pop("curie_map").items() <= after["curie_map"].items()
    del before["mapping_date"]
    assert before.items() <= after.items()
    mappings = parse_sssom_table(out)
    assert not any(report.results for report in validate(mappings).values())
    assert len(mappings.df) == len(STATEMENTS) + 1


def test_neither_her_date_nor_our_tool_is_claimed_for_the_others_rows(hers, out):
    align(SOURCE, TARGET, decisions=hers()).alignment.write(out)
    metadata, rows = parsed(out)
    assert not {"mapping_date", "mapping_tool", "subject_source"} & metadata.keys()
    assert {("author_id" in r, r.get("mapping_date"), r.get("mapping_tool")) for r in rows} == {
        (True, "2026-02-01", None),
        (False, None, "mamba-py"),
    }


def test_her_names_for_the_ontologies_stay_in_the_metadata(hers, out):
    file = hers(STATEMENTS[:3], HEAD + "#subject_source: ex:boats\n")
    align(SOURCE, TARGET, decisions=file).alignment.write(out)
    metadata, rows = parsed(out)
    assert (metadata["subject_source"], metadata["object_source"]) == ("ex:boats", "b_source:")
    assert not any("subject_source" in row for row in rows)


@pytest.mark.parametrize("extension", [e for e in EXTENSIONS if e != ".sssom.tsv"])
def test_every_format_has_her_relations(hers, tmp_path, extension):
    align(SOURCE, TARGET, decisions=hers()).alignment.write(tmp_path / f"out{extension}")
    assert names(check(SOURCE, TARGET, tmp_path / f"out{extension}").alignment) == CELLS


@pytest.mark.parametrize("statements", [STATEMENTS, STATEMENTS[:3]])
def test_the_output_as_decisions_gives_the_same_output(hers, out, statements):
    align(SOURCE, TARGET, decisions=hers(statements)).alignment.write(out)
    first = out.read_text()
    align(SOURCE, TARGET, decisions=out).alignment.write(out)
    assert out.read_text() == first


def test_a_row_goes_with_its_cell(hers, out):
    found = align(SOURCE, TARGET, decisions=hers(), only="classes").alignment
    assert names(found) == CELLS - {("owns", "has", "<")}
    kept = tuple(cell for cell in found if cell.entity1 != A + "Keel")
    replace(found, correspondences=kept).write(out)
    left = {row["subject_id"] for row in parsed(out)[1]}
    assert "ours:Oar" in left
    assert not left & {"ours:Keel", "ours:owns"}


def test_solving_again_keeps_the_rows_of_the_decisions_that_stay(hers, out):
    result = align(SOURCE, TARGET, decisions=hers([STATEMENTS[0], STATEMENTS[2]]))
    stays = [each for each in result.task.settings.decisions if each.relation == "<"]
    result.resolve([*stays, Decision(Subject.ENTITIES, A + "Oar", B + "Oar")]).alignment.write(out)
    rows = {row["subject_label"]: row for row in parsed(out)[1]}
    assert rows["Mast"]["comment"] == "- checked twice"
    assert rows["Oar"]["mapping_justification"] == "semapv:ManualMappingCuration"
    assert rows["Keel"]["mapping_justification"] == "semapv:LexicalMatching"


def test_a_reviewers_disagreement_is_written_as_a_rejection(out):
    (typed := out.with_name("typed.sssom.tsv")).write_text(
        HEAD + "subject_id\tpredicate_id\tobject_id\treviewer_label\treviewer_agreement\n"
        "ours:Oar\tskos:exactMatch\ttheirs:Oar\tthe hull team\t-1.0\n"
    )
    align(SOURCE, TARGET, decisions=typed).alignment.write(out)
    (row,) = (row for row in parsed(out)[1] if row["subject_id"] == "ours:Oar")
    assert (row["predicate_modifier"], row["reviewer_label"]) == ("Not", "the hull team")
    assert "reviewer_agreement" not in row
    assert "disputed_reviewer_agreement=-1.0" in row["other"].split("|")


def test_every_row_has_an_identifier_if_hers_do(out):
    (typed := out.with_name("typed.sssom.tsv")).write_text(
        HEAD + "record_id\tsubject_id\tpredicate_id\tobject_id\n"
        "ex:1\tours:Oar\tskos:exactMatch\ttheirs:Oar\n"
    )
    align(SOURCE, TARGET, decisions=typed).alignment.write(out)
    rows = parsed(out)[1]
    assert len({row["record_id"] for row in rows}) == len(rows) > 1


def test_a_set_that_is_read_and_written_is_the_same_text(hers, out):
    read_alignment(hers(STATEMENTS * 2)).write(out)
    assert out.read_text() == hers(STATEMENTS * 2).read_text()


def test_a_confidence_changed_in_python_is_written(hers, out):
    found = read_alignment(hers(STATEMENTS[:1]))
    replace(found, correspondences=tuple(c._replace(confidence=0.5) for c in found)).write(out)
    assert out.read_text() == hers(STATEMENTS[:1]).read_text().replace("0.8", "0.5")


def test_a_formula_in_her_row_stays_text(hers, out):
    typed = hers()
    typed.write_text(typed.read_text().replace("- checked twice", "=1+1"))
    read_alignment(typed).write(out)
    assert {row["comment"] for row in parsed(out)[1]} == {"'=1+1"}


def test_repair_changes_nothing_but_the_row_that_it_removes(hers, out):
    source = sketch("a", "Keel Mast Sail", disjoint=[("Keel", "Mast")])
    clash = "ours:Mast\tskos:broadMatch\t\ttheirs:Keel"
    file = hers([*STATEMENTS, clash])
    repair(source, TARGET, file).alignment.write(out)
    assert out.read_text() == hers().read_text()


def test_repair_heeds_every_kind_of_decision(hers, out):
    same = ("Keel", "Mast", "Sail", "Oar", "Rope", "Flag", "Deck")
    cells = [Correspondence(A + name, B + name) for name in same]
    cells += [Correspondence(B + "Mast", A + "Mast", ">")]
    done = repair(SOURCE, TARGET, Alignment(tuple(cells)), decisions=hers())
    assert list(done.alignment) == [cells[0], *cells[-2:]]
    done.alignment.write(out)
    written = {(row["subject_id"], row["predicate_id"]): row for row in parsed(out)[1]}
    assert written["ours:Mast", "skos:broadMatch"]["ext_ticket"] == "17"
    assert ("ours:Rope", "skos:closeMatch") not in written


def test_in_repair_her_broad_match_takes_part_in_coherence(hers):
    source = sketch("a", "Keel Mast", disjoint=[("Keel", "Mast")])
    given = Alignment((Correspondence(A + "Keel", B + "Mast"),))
    assert len(repair(source, TARGET, given, decisions=hers(STATEMENTS[2:3])).alignment) == 0


def test_rows_on_columns_outlast_a_new_column(tmp_path, out):
    source, target = tmp_path / "a.csv", tmp_path / "b.csv"
    source.write_text("id,name,city\n")
    target.write_text("id,name,city,telephone\n")
    old = align(source, target).alignment
    name = next(cell for cell in old if cell.entity1.endswith("#name"))
    decision = Decision(Subject.ENTITIES, *name[:2], relation="<")
    align(source, target).resolve([decision]).alignment.write(out)
    source.write_text("id,name,city,email\n")
    today = {entity.iri for entity in read_ontology(source).entities}
    with warnings.catch_warnings():
        warnings.simplefilter("error", MambaWarning)
        assert {cell.entity1 for cell in check(source, target, old).alignment} <= today
    assert repair(source, target, old, decisions=out).removed == (name,)
    align(source, target, decisions=out).alignment.write(out)
    assert [cell.entity1 in today for cell in read_alignment(out) if cell.relation == "<"] == [True]


def without_a_flag(path, source, *others):
    rows = [f"ours:Flag\tskos:exactMatch\tsssom:NoTermFound\t{source}", *others]
    columns = "subject_id\tpredicate_id\tobject_id\tobject_source\n"
    (typed := path.with_name("typed.sssom.tsv")).write_text(HEAD + columns + "\n".join(rows))
    return typed


@pytest.mark.parametrize("source", ["", "theirs:", "ex:B.owl", "https://example.org/b/1.2/"])
def test_no_term_found_holds_for_the_ontology_that_it_names(out, source):
    found = align(SOURCE, TARGET, decisions=without_a_flag(out, source)).alignment
    assert ("Flag", "Flag", "=") not in names(found)


def test_an_ontologys_name_is_known_from_the_other_rows(out):
    typed = without_a_flag(out, "ex:Q7", "ours:Oar\tskos:exactMatch\ttheirs:Oar\tex:Q7")
    assert ("Flag", "Flag", "=") not in names(align(SOURCE, TARGET, decisions=typed).alignment)


def test_no_term_found_in_a_third_ontology_is_kept_and_decides_nothing(out):
    typed = without_a_flag(out, "ex:planes")
    with pytest.warns(MambaWarning, match="another ontology: https://example.org/terms/planes"):
        found = align(SOURCE, TARGET, decisions=typed).alignment
    assert ("Flag", "Flag", "=") in names(found)
    assert align(SOURCE, TARGET).resolve(read_decisions(typed)).alignment == found
    assert not repair(SOURCE, TARGET, replace(found, mapping_set=None), decisions=typed).removed
    found.write(out)
    assert "ex:planes" in {row.get("object_source") for row in parsed(out)[1]}


def test_retracting_no_term_found_spares_the_row_on_a_third_ontology(out):
    typed = without_a_flag(
        out, "ex:planes", "ours:Flag\tskos:exactMatch\tsssom:NoTermFound\ttheirs:"
    )
    file = DecisionFile(typed)
    file.restrict_to(read_ontology(SOURCE), read_ontology(TARGET))
    file.retract(*file.read())
    assert not file.read()
    assert [row["object_source"] for row in parsed(typed)[1]] == ["ex:planes"]


def test_an_output_is_not_marked_as_a_decisions_file(hers, out):
    decisions = hers(head=HEAD + "#other: mamba_py_decisions=1|mamba_py_pair=0a-1b|hull=wood\n")
    align(SOURCE, TARGET, decisions=decisions).alignment.write(out)
    assert parsed(out)[0]["other"] == "hull=wood"


def test_repair_adds_her_rows_to_a_set_and_keeps_the_two_apart(hers, out):
    (given := out.with_name("given.sssom.tsv")).write_text(
        f"#curie_map:\n#  theirs: {A}\n#  ours: {B}\n"
        "#license: https://example.org/other\n#mapping_tool: oarsman\n"
        "subject_id\tpredicate_id\tobject_id\tmapping_justification\n"
        "theirs:Keel\tskos:exactMatch\tours:Keel\tsemapv:LexicalMatching\n"
        "theirs:Oar\tskos:exactMatch\tours:Oar\tsemapv:LexicalMatching\n"
    )
    decisions = hers([STATEMENTS[0], STATEMENTS[2], STATEMENTS[4]])
    repair(SOURCE, TARGET, given, decisions=decisions).alignment.write(out)
    metadata, (theirs, accepted, rejected) = parsed(out)
    assert names(read_alignment(out)) == {("Keel", "Keel", "=")}
    assert set(read_decisions(out)) < set(read_decisions(decisions))
    assert (metadata["license"], theirs["mapping_tool"]) == ("https://example.org/other", "oarsman")
    assert not {"mapping_tool", "mapping_date"} & metadata.keys()
    assert list(rejected.values())[1:3] == ["skos:exactMatch", "Not"]
    for row in (accepted, rejected):
        assert (row["mapping_date"], row["ext_ticket"]) == ("2026-02-01", "17")
        assert "creativecommons" in row["license"]
        assert "mapping_tool" not in row


def test_repair_does_not_repeat_the_rows_that_a_set_has(hers, out):
    align(SOURCE, TARGET, decisions=hers()).alignment.write(out)
    for given in (out, hers()):
        repaired = repair(SOURCE, TARGET, given, decisions=hers()).alignment
        assert serialise(repaired, ".sssom.tsv") == given.read_bytes()


@pytest.mark.parametrize("relation", "?%")
def test_check_tells_of_cells_that_it_cannot_check(relation):
    with pytest.warns(MambaWarning, match="1 of 1 cells .* not checked"):
        check(SOURCE, TARGET, Alignment((Correspondence(A + "Oar", B + "Oar", relation),)))


@pytest.mark.parametrize("predicate", ["ex:hasDbXref", "rdfs:seeAlso", "skos:mappingRelation"])
def test_a_row_that_leaves_equivalence_open_is_kept_and_forbids_nothing(hers, out, predicate):
    decisions = hers([f"ours:Keel\t{predicate}\t\ttheirs:Keel"])
    plain = align(SOURCE, TARGET)
    for alignment in (
        align(SOURCE, TARGET, decisions=decisions).alignment,
        plain.resolve(read_decisions(decisions)).alignment,
        repair(SOURCE, TARGET, plain.alignment, decisions=decisions).alignment,
    ):
        assert ("Keel", "Keel", "=") in names(alignment)
        alignment.write(out)
        assert in_her_columns(parsed(out)[1]) == in_her_columns(parsed(decisions)[1])
