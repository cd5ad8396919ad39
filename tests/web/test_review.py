from concurrent.futures import ThreadPoolExecutor

import pytest

from mamba_py.aligner import align
from mamba_py.alignment.formats import parse_alignment
from mamba_py.alignment.output import EXTENSIONS
from mamba_py.curation.decision_file import DecisionFile, read_decisions
from mamba_py.matching.decisions import Decision, Subject
from mamba_py.web.catalogue import Catalogue
from tests.matching.sketch import labelled

MUSEUM, GALLERY = "https://example.org/museum#", "https://example.org/gallery#"


def pair(source, target, verdict, previous=None, **more):
    topic = {"subject": "entities", "source": MUSEUM + source, "target": GALLERY + target}
    return topic | {"previous": previous, "verdict": verdict} | more


def take(server, *changes, **step):
    return server.http.post("api/decision", json={"changes": changes, **step})


def decide(server, *change):
    return take(server, pair(*change))


def undo(server, answer):
    return take(server, *answer.json()["undo"], is_undo=True)


def write(server, *pairs):
    for source, target in pairs:
        DecisionFile(server.file).record(Decision(Subject.ENTITIES, source, target))


def rows(server, **query):
    return server.http.get("api/rows", params=query).json()["rows"]


def test_the_default_file_is_named_after_the_inputs_and_announced(museum):
    assert f"Decisions are saved to {museum.file}" in museum.said
    assert museum.url.startswith("http://127.0.0.1:")


def test_csv_is_exported_with_curies(museum):
    assert "\nmuseum:Lecture,gallery:Talk,=," in museum.http.get("api/export/csv").text


@pytest.mark.parametrize("extension", [e for e in EXTENSIONS if e != ".csv"])
def test_every_other_format_is_exported(museum, extension):
    content = museum.http.get(f"api/export/{extension[1:]}").content
    mapped = {(row["source"], row["target"]) for row in rows(museum, show="mapped")}
    assert {frozenset(cell[:2]) for cell in parse_alignment(content, "export")} == set(
        map(frozenset, mapped)
    )
    assert (MUSEUM + "Lecture", GALLERY + "Talk") in mapped


def test_a_word_that_is_left_out_can_be_overruled(museum):
    (row,) = rows(museum, view="words", search="entry")
    assert (row["subject"], row["carries"]) == ("modifier", 1)
    change = take(museum, row | {"previous": None, "verdict": "rejected"}, is_confirmed=True)
    assert [r["labels"] for r in change.json()["removed"]] == [["Ticket", "EntryTicket"]]


def test_decisions_made_at_once_all_reach_the_file(museum):
    names = ["Artist", "Painter", "Sculptor", "Curator", "Room", "Event"]
    with ThreadPoolExecutor(len(names)) as threads:
        answers = list(threads.map(lambda name: decide(museum, name, name, "accepted"), names))
    assert [answer.status_code for answer in answers] == [200] * len(names)
    assert {d.source for d in read_decisions(museum.file)} == {MUSEUM + name for name in names}


def test_a_decision_written_the_other_way_round_is_the_same_decision(museum):
    write(museum, (GALLERY + "Talk", MUSEUM + "Lecture"))
    assert decide(museum, "Lecture", "Talk", "rejected").status_code == 409
    assert decide(museum, "Lecture", "Talk", "rejected", "accepted").status_code == 200
    assert [decision.accepted for decision in read_decisions(museum.file)] == [False]


def test_a_file_that_cannot_be_read_is_left_alone(museum):
    museum.file.write_text("half an edit")
    assert decide(museum, "Lecture", "Talk", "rejected").status_code == 422
    assert museum.http.get("api/export/rdf").status_code == 422
    assert museum.file.read_text() == "half an edit"


def test_a_clash_in_the_file_is_reported_and_can_be_retracted(museum):
    write(museum, (MUSEUM + "Person", GALLERY + "Person"), (MUSEUM + "Painter", GALLERY + "Event"))
    assert "cannot all hold" in museum.http.get("api/state").json()["problem"]
    assert decide(museum, "Painter", "Event", None, "accepted").json()["state"]["problem"] is None


def test_a_decision_on_a_lost_entity_is_kept_but_none_is_made(museum):
    assert decide(museum, "Unheard", "Talk", "accepted").status_code == 422
    write(museum, (MUSEUM + "Gone", GALLERY + "Talk"))
    decide(museum, "Room", "Room", "accepted")
    assert [row["stray"] for row in rows(museum, view="decisions")] == [True, False]
    assert undo(museum, decide(museum, "Gone", "Talk", None, "accepted")).status_code == 200
    assert museum.http.get("api/state").json()["strays"] == 1


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
        {"Host": "other.example@localhost"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(museum, headers):
    for method, path in (("GET", "api/state"), ("POST", "api/decision"), ("POST", "match")):
        assert museum.http.request(method, path, headers=headers).status_code == 403


def test_the_page_may_load_nothing_from_another_site(museum):
    policy = museum.http.get("/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self'; style-src 'self';")
    assert museum.http.get("docs").status_code == 404


HER_FILE = (
    f"#curie_map:\n#  m: {MUSEUM}\n#  g: {GALLERY}\n#mapping_set_id: urn:x:set\n"
    "#license: urn:x:licence\n#other: team=archive\n"
    "subject_id\tpredicate_id\tpredicate_modifier\tobject_id\tcomment\n"
    "m:Curator\tskos:exactMatch\t\tsssom:NoTermFound\tnot on their staff\n"
    "g:Talk\tskos:narrowMatch\t\tm:Lecture\ttalks include tours\n"
)


def change(server, row, previous, verdict, **more):
    changed = row | {"previous": previous, "verdict": verdict, "comment": None} | more
    answer = take(server, changed)
    assert answer.status_code == 200, answer.text
    return answer


def test_other_relations_and_missing_matches_are_listed_and_exported(museum):
    museum.file.write_text(HER_FILE)
    assert [(r["labels"], r["relation"], r["holds"]) for r in rows(museum, view="decisions")] == [
        (["Lecture", "Talk"], "<", True),
        (["Curator", ""], "=", False),
    ]
    assert decide(museum, "Lecture", "Talk", "accepted").status_code == 422
    museum.file.write_text(HER_FILE.replace("tours", "guided tours"))
    exported = museum.http.get("api/export/sssom.tsv").text
    assert all(text in exported for text in ("urn:x:licence", "guided tours", "their staff"))


def test_changing_a_verdict_or_retracting_it_can_be_undone_without_loss(museum):
    for at in range(2):
        museum.file.write_text(HER_FILE)
        row = rows(museum, view="decisions")[at]
        change(museum, row, "accepted", "rejected")
        change(museum, row, "rejected", "accepted")
        assert museum.file.read_text() == HER_FILE
        undo(museum, change(museum, row, "accepted", "accepted", comment="on second thoughts"))
        assert museum.file.read_text() == HER_FILE
        retraction = change(museum, row, "accepted", None)
        assert len(read_decisions(museum.file)) == 1
        undo(museum, retraction)
        assert sorted(museum.file.read_text().splitlines()) == sorted(HER_FILE.splitlines())


def test_no_term_found_in_a_third_ontology_is_no_decision_of_the_review(museum):
    museum.file.write_text(
        "subject_id\tpredicate_id\tobject_id\tobject_source\tcomment\n"
        f"{MUSEUM}Curator\tskos:exactMatch\tsssom:NoTermFound\turn:x:zoo\tnot on their staff\n"
    )
    assert rows(museum, view="decisions") == []
    assert "line 2: nothing is decided" in museum.http.get("api/state").json()["idle"][0]
    assert decide(museum, "Curator", "Curator", "accepted").status_code == 200
    assert "their staff" in museum.file.read_text()


def test_a_step_that_arrives_again_after_its_undo_does_nothing(museum):
    first = take(museum, pair("Lecture", "Talk", "rejected"), id="late")
    undo(museum, first)
    again = take(museum, pair("Lecture", "Talk", "rejected"), id="late")
    assert again.json()["removed"] == first.json()["removed"] != []
    assert len(read_decisions(museum.file)) == 0


def test_a_step_that_a_restarted_server_finds_done_is_confirmed_and_can_be_undone(museum):
    write(museum, (MUSEUM + "Lecture", GALLERY + "Talk"))
    undo(museum, take(museum, pair("Lecture", "Talk", "accepted"), is_resent=True))
    assert len(read_decisions(museum.file)) == 0


def test_a_step_reaches_the_file_whole_or_not_at_all(museum):
    write(museum, (MUSEUM + "Lecture", GALLERY + "Talk"))
    before = museum.file.read_bytes()
    both = pair("Room", "Room", "accepted"), pair("Lecture", "Talk", "rejected")
    assert take(museum, *both).status_code == 409
    assert take(museum, both[0], review="of other ontologies").status_code == 409
    assert museum.file.read_bytes() == before


def test_undoing_many_decisions_spares_one_that_was_changed_since(museum):
    both = take(museum, pair("Room", "Room", "accepted"), pair("Lecture", "Talk", "accepted"))
    decide(museum, "Lecture", "Talk", "rejected", "accepted")
    assert undo(museum, both).json()["changed"] == 1
    assert [(d.source, d.accepted) for d in read_decisions(museum.file)] == [
        (MUSEUM + "Lecture", False)
    ]


def test_another_relation_keeps_the_row_and_undo_brings_it_back_as_it_was(museum):
    museum.file.write_text(HER_FILE)
    old = pair("Lecture", "Talk", None, "accepted", relation="<")
    answer = take(museum, pair("Lecture", "Talk", "accepted"), old)
    assert "g:Talk\tskos:exactMatch\t\tm:Lecture\ttalks include tours" in museum.file.read_text()
    undo(museum, answer)
    assert sorted(museum.file.read_text().splitlines()) == sorted(HER_FILE.splitlines())


def test_rows_come_back_into_a_file_that_gave_their_prefixes_to_others(museum):
    museum.file.write_text(HER_FILE)
    had = read_decisions(museum.file)
    assert museum.http.get("api/state").json()["vanished"] == 0
    museum.file.write_text(HER_FILE.partition("m:Curator")[0].replace(MUSEUM, "urn:x:other#"))
    take(museum, *(each["change"] for each in museum.http.get("api/vanished").json()))
    assert read_decisions(museum.file) == had
    assert "not on their staff" in museum.file.read_text()


def test_an_old_copy_of_the_file_also_loses_a_retraction_and_a_comment(museum):
    write(museum, (MUSEUM + "Lecture", GALLERY + "Talk"), (MUSEUM + "Room", GALLERY + "Room"))
    old = museum.file.read_bytes()
    decide(museum, "Lecture", "Talk", None, "accepted")
    take(museum, pair("Room", "Room", "accepted", "accepted", comment="=1+1"))
    museum.file.write_bytes(old)
    take(museum, *(each["change"] for each in museum.http.get("api/vanished").json()))
    assert [(r["labels"], r["comment"]) for r in rows(museum, view="decisions")] == [
        (["Room", "Room"], "=1+1")
    ]
    assert "\t'=1+1" in museum.file.read_text()


def test_decisions_that_return_to_the_file_have_not_vanished(museum):
    decide(museum, "Lecture", "Talk", "rejected")
    moved = museum.file.rename(museum.file.with_name("moved.tsv"))
    assert museum.http.get("api/state").json()["vanished"] == 1
    moved.rename(museum.file)
    assert museum.http.get("api/state").json()["vanished"] == 0


def test_words_that_are_paired_with_themselves_are_listed_only_when_sought(museum):
    assert all(row["source"] != row["target"] for row in rows(museum, view="words"))
    assert ["room", "room"] in [row["labels"] for row in rows(museum, view="words", search="room")]


def test_an_accepted_pair_that_the_review_does_not_report_is_marked(start, examples):
    server = start(examples / "museum.ttl", examples / "gallery.ttl", "--only", "classes")
    assert decide(server, "shownIn", "shownAt", "accepted").json()["row"]["idle"]
    assert not decide(server, "Room", "Room", "accepted").json()["row"]["idle"]


def test_a_database_has_tables_and_columns(start, tmp_path):
    (tmp_path / "shop.sql").write_text("CREATE TABLE buyer (city TEXT);")
    server = start("shop.sql", "shop.sql")
    query = {"side": "source", "subject": "entities", "text": "buyer"}
    choices = server.http.get("api/choices", params=query).json()
    assert [choice["note"] for choice in choices] == ["table", "column"]


def test_equal_labels_stay_marked_once_a_pair_is_decided(museum):
    row = decide(museum, "Room", "Room", "accepted").json()["row"]
    query = {side: row[side] for side in ("source", "target")}
    cards = museum.http.get("api/detail", params=query).json()["entities"]
    assert [card["labels"][0]["matched"] for card in cards] == [True, True]


@pytest.mark.parametrize("body", ["", "[]", '{"changes": []}', '{"changes": [{"subject": 1}]}'])
def test_a_malformed_step_is_refused(museum, body):
    assert museum.http.post("api/decision", content=body).status_code == 400


def test_an_unknown_word_gets_like_words_before_single_letters():
    source = labelled("a", e="vitamin c", f="nephron")
    catalogue = Catalogue(align(source, labelled("b", g="kidney")).symbols.source)
    assert catalogue.words_like("nephric", None)[0]["value"] == "nephron"
