import csv
import io
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from mamba_py.aligner import align
from mamba_py.curation.decision_file import DecisionFile, read_decisions
from mamba_py.errors import DecisionError, FileError, MambaWarning
from mamba_py.matching.decisions import Decision, Subject
from tests.matching.sketch import cells, sketch

A, B = "https://example.org/a#", "https://example.org/b#"
HEAD = f"#curie_map:\n#  a: {A}\n#  b: {B}\n"
COLUMNS = "subject_id\tpredicate_id\tobject_id\tpredicate_modifier\n"
ROW = "a:Keel\tskos:exactMatch\tb:Keel\t\n"


def on(e, f, accepted=True):
    return Decision(Subject.ENTITIES, A + e, B + f, accepted)


KEEL = on("Keel", "Keel")
FOREIGN = Decision(Subject.ENTITIES, "http://c.example/é x#y", "urn:d:1", False)
EVERY_KIND = {
    KEEL,
    FOREIGN,
    Decision(Subject.WORDS, "contribution", "paper", False),
    Decision(Subject.WORDS, "null", "007"),
    Decision(Subject.WORDS, "=größe", "true"),
    Decision(Subject.ENTITIES, A + "Keel", B + "Hull", relation="<"),
    Decision(Subject.ENTITIES, A + "Keel", B + "Fin", relation="http://example.org/resembles"),
    Decision(Subject.NO_MATCH, "", B + "Oar"),
    Decision(Subject.MODIFIER, "conference", ""),
    Decision(Subject.MODIFIER, "", "regular", False),
}


@pytest.fixture
def file(tmp_path):
    return DecisionFile(tmp_path / "d.sssom.tsv", (A[:-1], B[:-1]))


def write(file, text):
    file.path.write_bytes(text.encode())


def test_every_kind_of_decision_is_read_back_and_leaves_no_other_file(file):
    assert set(file.read()) == set()
    for decision in EVERY_KIND:
        file.record(decision, ("one\ttwo", '"three'))
    assert set(read_decisions(file.path)) == EVERY_KIND
    assert list(file.path.parent.iterdir()) == [file.path]


def test_sssom_py_validates_the_file_and_loses_no_row(file):
    from sssom.parsers import parse_sssom_table
    from sssom.validators import validate

    for decision in sorted(EVERY_KIND):
        file.record(decision)
    mappings = parse_sssom_table(file.path)
    assert not any(report.results for report in validate(mappings).values())
    assert len(mappings.df) == len(EVERY_KIND)
    assert (mappings.df.predicate_modifier == "Not").sum() == 3


def test_words_and_labels_stay_text_in_a_spreadsheet(file):
    file.record(Decision(Subject.WORDS, "007", "true"))
    file.record(KEEL, ("=1+1", "keel"))
    rows = [line.split("\t") for line in file.path.read_text().splitlines()[-2:]]
    assert [(row[1], row[5]) for row in rows] == [("'007", "'true"), ("'=1+1", "keel")]


def test_a_verdict_replaces_the_one_before_however_that_was_written(file):
    file.record(Decision(Subject.WORDS, "Contribution", "Paper"))
    file.record(Decision(Subject.ENTITIES, KEEL.target, KEEL.source))
    file.record(Decision(Subject.WORDS, "contribution", "paper", False))
    file.record(on("Keel", "Keel", False))
    assert [decision.accepted for decision in file.read()] == [False, False]


def test_between_two_releases_the_mirrored_pair_is_another_subject(file):
    both = {Decision(Subject.ENTITIES, A + x, A + y, x < y) for x, y in ("xy", "yx")}
    for decision in both:
        file.record(decision)
    assert set(file.read()) == both


def test_retracting_leaves_the_opposite_verdict(file):
    file.retract(KEEL)
    assert not file.path.exists()
    write(file, HEAD + COLUMNS + ROW + ROW + ROW.replace("\t\n", "\tNot\n"))
    file.retract(KEEL)
    assert set(file.read()) == {on("Keel", "Keel", False)}


def test_what_we_do_not_know_survives_in_its_place(file):
    before = (
        "# Checked in March\n"
        "# curie_map:\n"
        f"#     b: {B}  # theirs\n"
        f"#     a: {A}\n"
        "# mapping_set_id: urn:x:1\n"
        "# license: urn:x:2\n"
        "# other: team=hull\n"
        "# confidence: 0.50\n"
        "note\tsubject_id\tpredicate_id\tobject_id\tmapping_justification\n"
        '"two\nlines"\ta:Keel\towl:equivalentClass\tb:Keel\tsemapv:ManualMappingCuration\n'
        "# the rest is from Ada\n"
        "\n"
        "old\ta:Gone\tskos:broadMatch\tb:Keel\tsemapv:ManualMappingCuration"
    )
    write(file, before)
    file.record(on("Keel", "Keel", False))
    file.record(Decision(Subject.ENTITIES, A + "Mast", "http://ships.example/Mast"))
    assert file.path.read_text() == (
        before.replace(f"{A}\n", f"{A}\n#     ships: http://ships.example/\n")
        .replace("justification\n", "justification\tpredicate_modifier\n")
        .replace("Curation\n", "Curation\tNot\n")
        + "\t\n\ta:Mast\tskos:exactMatch\tships:Mast\tsemapv:ManualMappingCuration\t\n"
    )


@pytest.mark.parametrize(
    "head",
    [
        f'#curie_map: {{a: "{A}", b: "{B}"}}\n#title: x\n',
        f'#curie_map: {{\n#  a: "{A}",\n#  b: "{B}"\n#}}\n',
        HEAD + "#subject_type: owl class\n",
        "",
    ],
)
def test_a_prefix_is_added_wherever_the_others_are(file, head):
    file.path.with_name("d.sssom.yml").write_text(HEAD.replace("\n#", "\n")[1:])
    write(file, head + COLUMNS + ROW + COLUMNS)
    for decision in EVERY_KIND:
        file.record(decision)
    assert set(file.read()) == EVERY_KIND


@pytest.mark.parametrize(("separator", "encoding"), [(";", "utf-8-sig"), ("\t", "utf-16")])
def test_a_file_that_a_spreadsheet_saved_is_read_and_extended(file, separator, encoding):
    saved = io.StringIO()
    lines = ("My decisions\n" + HEAD + COLUMNS.upper() + ROW).splitlines()
    rows = [(line.split("\t") + [""] * 5)[:5] for line in lines]
    csv.writer(saved, delimiter=separator, quoting=csv.QUOTE_ALL).writerows(rows)
    file.path.write_bytes(saved.getvalue().encode(encoding))
    assert set(file.read()) == {KEEL}
    for decision in EVERY_KIND:
        file.record(decision)
    assert set(file.read()) == EVERY_KIND


def test_in_our_own_output_only_the_edited_rows_bind(file):
    source, target = sketch("a", "Keel Mast Sail"), sketch("b", "Keel Mast Sail")
    align(source, target).alignment.write(file.path)
    text = file.path.read_text().replace("_string\n", "_string\tpredicate_modifier\n")
    write(file, text.replace("LexicalMatching", "ManualMappingCuration", 1).rstrip() + "\tNot\n")
    with pytest.warns(MambaWarning, match=r"1 row\(s\) made by a program"):
        assert set(file.read()) == {KEEL, on("Sail", "Sail", False)}
        assert cells(align(source, target, decisions=file.path)) == {("Keel",) * 2, ("Mast",) * 2}


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (ROW.replace("exactMatch", "exactmatch"), "skos:exactmatch, which has a letter in the"),
        ("a:Keel\tskos:broadMatch\tsssom:NoTermFound", "leaves an equivalent possible"),
    ],
)
def test_a_row_that_decides_nothing_is_named(file, row, reason):
    write(file, HEAD + COLUMNS + "#" + ROW + row)
    with pytest.warns(MambaWarning, match=f"line 6: .*{reason}"):
        assert set(file.read()) == set()


def with_columns(**cells):
    header = "\t".join(["subject_id", "predicate_id", "object_id", *cells])
    return f"{HEAD}{header}\n" + "\t".join(["a:Keel\tskos:exactMatch\tb:Keel", *cells.values()])


LEXICAL = {"mapping_justification": "semapv:LexicalMatching"}


@pytest.mark.parametrize(
    ("cells", "accepted"),
    [
        ({"mapping_justification": ""}, True),
        ({"mapping_justification": "semapv:UnspecifiedMatching"}, True),
        ({"mapping_justification": "semapv:MappingReview"}, True),
        ({"mapping_justification": "https://w3id.org/semapv/vocab/ManualMappingCuration"}, True),
        ({"match_type": "Lexical|HumanCurated"}, True),
        ({"match_type": "Lexical", "mapping_justification": "semapv:ManualMappingCuration"}, True),
        (LEXICAL | {"reviewer_label": "the hull team"}, True),
        (LEXICAL | {"reviewer_agreement": "0,4"}, True),
        (LEXICAL | {"reviewer_agreement": "-0.4"}, False),
        (LEXICAL | {"predicate_modifier": "Not"}, False),
        ({"reviewer_agreement": "-1"}, False),
    ],
)
def test_what_a_person_said_binds(file, cells, accepted):
    write(file, with_columns(**cells))
    assert set(file.read()) == {on("Keel", "Keel", accepted)}


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        ({"mapping_justification": "semapv:LogicalReasoning"}, "by a program"),
        ({"mapping_justification": "semapv:MappingChaining"}, "by a program"),
        ({"mapping_justification": "semapv:EmbeddingBasedBlocking"}, "by a program"),
        ({"match_type": "Lexical"}, "by a program"),
        ({"Match Type": "SemanticSimilarity"}, "by a program"),
        ({"reviewer_agreement": "0.0"}, "unsure"),
        ({"reviewer_agreement": "-1", "predicate_modifier": "Not"}, "disagrees"),
    ],
)
def test_what_no_person_stands_by_does_not_bind(file, cells, reason):
    write(file, with_columns(**cells))
    with pytest.warns(MambaWarning, match=f"line 5: .*{reason}"):
        assert set(file.read()) == set()


def test_disagreeing_with_one_row_leaves_another_that_accepts_the_same(file):
    write(file, with_columns(reviewer_agreement="-1") + "\nb:Keel\tskos:exactMatch\ta:Keel\n")
    with pytest.warns(MambaWarning, match="line 5: .*another row accepts"):
        assert [decision.accepted for decision in file.read()] == [True]


def test_a_pair_that_a_reviewer_disagreed_with_can_be_accepted(file):
    write(file, with_columns(**LEXICAL, reviewer_agreement="-1", comment="see the plans"))
    file.record(KEEL)
    assert set(file.read()) == {KEEL}
    assert file.path.read_text().endswith("LexicalMatching\t1.0\tsee the plans\n")


def test_another_relation_takes_over_the_row_in_its_own_direction(file):
    write(file, with_columns(comment="see the plans"))
    file.record(Decision(Subject.ENTITIES, KEEL.target, KEEL.source, relation="<"))
    assert file.path.read_text().endswith("\na:Keel\tskos:narrowMatch\tb:Keel\tsee the plans\n")


def test_a_verdict_on_a_column_replaces_one_from_before_the_table_changed(file):
    def on_column(digest, accepted):
        ends = (f"urn:schema:{name}.csv:{digest}#city" for name in "ab")
        return Decision(Subject.ENTITIES, *ends, accepted)

    file.record(on_column("0123abcd", True))
    file.record(on_column("ffff0000", False))
    assert set(file.read()) == {on_column("0123abcd", False)}
    file.retract(on_column("ffff0000", False))
    assert set(file.read()) == set()


def test_decisions_in_json_bind_but_are_not_changed(file):
    row = {"subject_id": KEEL.source, "predicate_id": "skos:exactMatch", "object_id": KEEL.target}
    write(file, text := json.dumps({"mappings": [row, row | LEXICAL]}))
    with pytest.warns(MambaWarning, match="mapping 2: .*by a program"):
        assert set(file.read()) == {KEEL}
    with pytest.raises(FileError, match="read but not changed"):
        file.record(FOREIGN)
    assert file.path.read_text() == text


def test_a_typed_file_of_words_needs_no_metadata_or_identifiers(file):
    write(
        file,
        "subject_label,predicate_id,object_label,subject_type,object_type\n"
        "boat, skos:exactMatch, ship, rdfs:Literal, rdfs literal\n",
    )
    assert set(file.read()) == {Decision(Subject.WORDS, "boat", "ship")}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<Alignment/>", "decisions are SSSOM"),
        (COLUMNS + ROW, "line 2: the prefix 'a' is not in the curie_map"),
        (HEAD + COLUMNS + ROW.replace("\t\n", "\tno\n"), "line 5: .* must be Not or empty"),
        (HEAD + COLUMNS.replace("ifier", "") + ROW[:-1] + "Not", "column 4: Not belongs in"),
        (HEAD + COLUMNS + ROW.replace("b:Keel", ""), "line 5: the row has no object_id"),
        ("#other: mamba_py_decisions=2\n" + COLUMNS, "version 2"),
    ],
)
def test_a_file_that_cannot_be_understood_is_refused_and_left_alone(file, text, message):
    write(file, text)
    for attempt in (file.read, lambda: file.record(KEEL)):
        with pytest.raises(FileError, match=message):
            attempt()
    assert file.path.read_text() == text


@pytest.mark.parametrize("rules", ["default", "paper"])
def test_accepting_and_rejecting_one_pair_is_a_clash_that_names_both(file, rules):
    write(file, HEAD + COLUMNS + ROW + ROW.replace("\t\n", "\tNot\n"))
    with pytest.raises(DecisionError) as clash:
        align(sketch("a", "Keel"), sketch("b", "Keel"), rules=rules, decisions=file.path)
    assert set(clash.value.decisions) == {KEEL, on("Keel", "Keel", False)}


def test_the_old_file_stays_if_the_new_one_does_not_reach_the_disk(file, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    file.record(KEEL)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(FileError, match="No space left"):
        file.record(FOREIGN)
    assert set(file.read()) == {KEEL}


def test_threads_and_processes_lose_none_of_each_others_decisions(file):
    code = f"""
import sys
from mamba_py.curation.decision_file import DecisionFile
from mamba_py.matching.decisions import Decision, Subject
print(flush=True)
for n in range(30):
    DecisionFile(sys.argv[1]).record(Decision(Subject.ENTITIES, "{A}process", "{B}" + str(n)))
"""
    with subprocess.Popen([sys.executable, "-c", code, file.path], stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(file.record, [on("thread", str(n)) for n in range(30)]))
    assert set(file.read()) == {on(who, str(n)) for who in ("process", "thread") for n in range(30)}


def test_the_manuals_example_means_what_it_says(file, examples):
    page = (examples.parent / "docs" / "curating.md").read_text("utf-8")
    write(file, page.partition("```tsv\n")[2].partition("```")[0])
    assert list(map(str, file.read())) == [
        "accepted Document = Document",
        'accepted ignoring "reviewed" in the source',
        'rejected the words "contribution" = "paper"',
    ]


BY_A_TOOL = [
    with_columns(mapping_tool="matcher"),
    with_columns(mapping_justification="semapv:UnspecifiedMatching", mapping_tool_id="a:tool"),
    "#mapping_tool: matcher\n" + with_columns(match_type="Unspecified"),
]


@pytest.mark.parametrize("text", BY_A_TOOL)
def test_a_tools_row_without_a_justification_does_not_bind_even_after_a_decision(file, text):
    write(file, text)
    file.record(on("Oar", "Oar"))
    with pytest.warns(MambaWarning, match="made by a program"):
        assert set(file.read()) == {on("Oar", "Oar")}


@pytest.mark.parametrize("text", BY_A_TOOL)
def test_in_a_marked_decisions_file_such_a_row_binds(file, text):
    write(file, "#other: mamba_py_decisions=1\n" + text)
    assert set(file.read()) == {KEEL}


def test_a_cross_reference_and_an_equivalence_keep_a_row_each(file):
    see_also = KEEL._replace(relation="http://www.w3.org/2000/01/rdf-schema#seeAlso")
    for order in ((see_also, KEEL), (KEEL, see_also)):
        write(file, "")
        for decision in order:
            file.record(decision)
        assert set(file.read()) == {see_also, KEEL}
