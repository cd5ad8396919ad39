from concurrent.futures import ThreadPoolExecutor

import pytest

from mamba_py.alignment.formats import parse_alignment
from mamba_py.alignment.output import EXTENSIONS
from mamba_py.curation.decision_file import DecisionFile, read_decisions
from mamba_py.matching.decisions import Decision, Subject

MUSEUM, GALLERY = "https://example.org/museum#", "https://example.org/gallery#"


def decide(server, source, target, verdict, previous=None):
    topic = {"subject": "entities", "source": MUSEUM + source, "target": GALLERY + target}
    return server.http.post("api/decision", json=topic | {"previous": previous, "verdict": verdict})


def write(server, *pairs):
    for source, target in pairs:
        DecisionFile(server.file).record(Decision(Subject.ENTITIES, source, target))


def rows(server, **query):
    return server.http.get("api/rows", params=query).json()["rows"]


def test_the_default_file_is_named_after_the_inputs_and_announced(museum):
    assert f"Decisions are saved to {museum.file}" in museum.said
    assert museum.url.startswith("http://127.0.0.1:")


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_every_format_is_exported(museum, extension):
    content = museum.http.get(f"api/export/{extension[1:]}").content
    mapped = {(row["source"], row["target"]) for row in rows(museum, show="mapped")}
    assert {frozenset(cell[:2]) for cell in parse_alignment(content, "export")} == set(
        map(frozenset, mapped)
    )
    assert (MUSEUM + "Lecture", GALLERY + "Talk") in mapped


def test_a_word_that_is_left_out_can_be_overruled(museum):
    (row,) = rows(museum, view="words", search="entry")
    assert (row["subject"], row["carries"]) == ("modifier", 1)
    change = museum.http.post("api/decision", json=row | {"previous": None, "verdict": "rejected"})
    assert [r["labels"] for r in change.json()["removed"]["rows"]] == [["Ticket", "EntryTicket"]]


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
    assert decide(museum, "Gone", "Talk", None, "accepted").status_code == 200
    assert decide(museum, "Gone", "Talk", "accepted").status_code == 200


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


def change(server, row, previous, verdict):
    answer = server.http.post("api/decision", json=row | {"previous": previous, "verdict": verdict})
    assert answer.status_code == 200, answer.text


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
        change(museum, row, "accepted", None)
        assert len(read_decisions(museum.file)) == 1
        change(museum, row, None, "accepted")
        assert sorted(museum.file.read_text().splitlines()) == sorted(HER_FILE.splitlines())


def test_no_term_found_in_a_third_ontology_is_no_decision_of_the_review(museum):
    museum.file.write_text(
        "subject_id\tpredicate_id\tobject_id\tobject_source\tcomment\n"
        f"{MUSEUM}Curator\tskos:exactMatch\tsssom:NoTermFound\turn:x:zoo\tnot on their staff\n"
    )
    assert rows(museum, view="decisions") == []
    assert decide(museum, "Curator", "Curator", "accepted").status_code == 200
    assert "their staff" in museum.file.read_text()
