import asyncio
import gzip
import json
import shutil
import socket
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import psutil
import pytest

from mamba_py.aligner import align
from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.formats import parse_alignment
from mamba_py.alignment.model import Alignment
from mamba_py.alignment.oaei import to_xml
from mamba_py.coherence.check import check
from mamba_py.web import melt
from mamba_py.web.limits import ServiceLimits

LIBRARY, BOOKSHOP = "https://example.org/library#", "https://example.org/bookshop#"
OWL = "@prefix owl: <http://www.w3.org/2002/07/owl#> .\n"
FORM = {"Content-Type": "multipart/form-data; boundary=edge"}


def chunks(fields):
    """As MELT's client sends them: binary parts, in chunks, with no Content-Length."""
    for name, content in fields.items():
        yield (
            f'--edge\r\nContent-Disposition: form-data; name="{name}"; filename="{name}.rdf"\r\n'
            "Content-Type: application/octet-stream\r\nContent-Transfer-Encoding: binary\r\n\r\n"
        ).encode()
        yield content.encode() if isinstance(content, str) else content
        yield b"\r\n"
    yield b"--edge--\r\n"


@pytest.fixture
def pair(examples):
    files = {"source": "library.ttl", "target": "bookshop.owl"}
    return {field: (examples / name).read_bytes() for field, name in files.items()}


@pytest.fixture
def match(matcher, pair):
    return lambda **fields: matcher.http.post("match", content=chunks(pair | fields), headers=FORM)


def names(response):
    assert response.status_code == 200, response.text
    cells = parse_alignment(response.content, "answer")
    return {tuple(iri.partition("#")[2] for iri in cell[:2]) for cell in cells}


def alignment_of(*cells):
    given = (Correspondence(LIBRARY + a, BOOKSHOP + b, *rest) for a, b, *rest in cells)
    return to_xml(Alignment(tuple(given)))


def test_the_answer_is_what_align_writes(match, pair, examples):
    expected = to_xml(align(examples / "library.ttl", examples / "bookshop.owl").alignment)
    assert match().content == expected
    assert (
        match(source=gzip.compress(pair["source"]), inputAlignment="", extra="x").content
        == expected
    )


def test_the_input_alignment_is_accepted_for_that_request_alone(match):
    given = alignment_of(("Borrower", "Customer"))
    assert ("Borrower", "Customer") in names(match(inputAlignment=given))
    assert ("Borrower", "Customer") not in names(match())


def test_an_incompatible_cell_of_the_input_alignment_forbids_its_pair(match):
    without = names(match(inputAlignment=alignment_of(("Book", "Book", "%"))))
    assert ("Book", "Book") in names(match()) - without


@pytest.mark.parametrize(("confidence", "is_mapped"), [(0.0, False), (0.2, False), (0.95, True)])
def test_a_doubtful_cell_of_the_input_alignment_is_evidence(match, confidence, is_mapped):
    given = alignment_of(("Borrower", "Customer", "=", confidence))
    assert (("Borrower", "Customer") in names(match(inputAlignment=given))) == is_mapped


@pytest.mark.parametrize("confidence", [0.6, 1.0, 7.5])
def test_an_incoherent_input_alignment_gets_a_coherent_answer(match, examples, confidence):
    given = alignment_of(("Book", "Person", "=", confidence), ("Person", "Person", "=", confidence))
    response = match(inputAlignment=given)
    assert len(names(response) & {("Book", "Person"), ("Person", "Person")}) == 1
    answer = parse_alignment(response.content, "answer")
    assert check(examples / "library.ttl", examples / "bookshop.owl", answer).coherent


@pytest.mark.parametrize(
    ("switch", "left"),
    [("RDFProperties", {"cites"}), ("ObjectProperties", {"publisher", "editor"})],
)
def test_plain_properties_have_a_switch_of_their_own(match, switch, left):
    text = OWL + (
        "@prefix r: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> . @prefix : <urn:{}#> ."
        ":publisher a r:Property . :cites a owl:ObjectProperty ."
        ":editor a r:Property ; <http://www.w3.org/2000/01/rdf-schema#range> owl:Thing ."
    )
    parameters = json.dumps({f"http://oaei.ontologymatching.org/matching{switch}": False})
    answer = match(source=text.format("a"), target=text.format("b"), parameters=parameters)
    assert names(answer) == {(name, name) for name in left}


def test_parameters_switch_kinds_of_entities_off(match):
    key = "http://oaei.ontologymatching.org/matching"
    as_json = json.dumps({f"{key}Classes": False, f"{key}ObjectProperties": False})
    assert names(match(parameters=as_json)) == {("title", "title")}
    assert names(match()) - names(match(parameters=f"{key}DataProperties: false")) == {
        ("title", "title")
    }


def test_a_table_is_known_by_its_name_without_the_folder(matcher, examples):
    fields = {"source": "clients.csv", "target": "customers.csv"}
    files = {f: (f"../../{name}", (examples / name).read_bytes()) for f, name in fields.items()}
    expected = align(examples / "clients.csv", examples / "customers.csv").alignment
    assert matcher.http.post("match", files=files).content == to_xml(expected)


@pytest.mark.parametrize(
    ("fields", "status", "cause"),
    [
        ({"source": ""}, 422, "source/source.rdf: the file is empty"),
        ({"target": "<rdf:RDF>\n<"}, 422, "target/target.rdf, line "),
        ({"source": b"\x1f\x8b broken"}, 422, "the gzip data is damaged"),
        ({"source": gzip.compress(b" " * (3 << 20))}, 413, "more than the limit of 2 MiB"),
        ({"source": b" " * (3 << 20)}, 413, "larger than the limit of 2 MiB"),
        ({"inputAlignment": "nonsense"}, 422, "not an alignment"),
        ({"parameters": "{"}, 422, "neither JSON nor YAML"),
    ],
    ids=["empty", "xml", "gzip", "bomb", "large", "alignment", "parameters"],
)
def test_a_bad_upload_gets_its_cause_and_no_path(match, fields, status, cause):
    response = match(**fields)
    assert (response.status_code, cause in response.text) == (status, True), response.text
    assert tempfile.gettempdir() not in response.text


def test_a_bad_form_gets_its_cause(matcher, pair):
    whole = b"".join(chunks(pair))
    for body, cause in (
        (b"".join(chunks({"source": "x"})), "no field target"),
        (whole[:-100], "cut short"),
        (whole.replace(b'name="target"', b'name="source"'), "given twice"),
        (b"--edge\r\nno header\r\n\r\n", "malformed"),
    ):
        response = matcher.http.post("match", content=body, headers=FORM)
        assert (response.status_code, cause in response.text) == (400, True), response.text


def test_relative_iris_do_not_give_the_folder_away(match):
    response = match(source=OWL + "<#Book> a owl:Class .")
    assert [cell.entity1 for cell in parse_alignment(response.content, "answer")] == [
        "file:///source/source.rdf#Book"
    ]


def test_an_upload_reads_no_file_and_fetches_no_url(start, pair, tmp_path):
    asked = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    (tmp_path / "own.ttl").write_text(OWL + "<https://example.org/own#Invoice> a owl:Class .")
    (tmp_path / "own.txt").write_text("Invoice")
    server = start("--fetch-imports", "--allow-host", "matcher.example")

    def match(source):
        form = FORM | {"Host": "matcher.example:8080"}
        return server.http.post("match", content=chunks(pair | {"source": source}), headers=form)

    with HTTPServer(("127.0.0.1", 0), Recorder) as site:
        Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        url, file = f"http://127.0.0.1:{site.server_port}/x", (tmp_path / "own.ttl").as_uri()
        imports = f"<urn:a> a owl:Ontology ; owl:imports <{url}>, <{file}> . <#Book> a owl:Class ."
        assert names(match(OWL + imports)) == {("Book", "Book")}
        assert match(json.dumps({"@context": url, "@id": "urn:a"})).status_code == 422
        entity = (
            f'<!DOCTYPE r [<!ENTITY e SYSTEM "{(tmp_path / "own.txt").as_uri()}">]>'
            '<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" '
            'xmlns:s="http://www.w3.org/2000/01/rdf-schema#">'
            '<s:Class r:about="urn:a"><s:label>&e;</s:label></s:Class></r:RDF>'
        )
        assert "Invoice" not in match(entity).text
        by_address = server.http.post("match", data={"source": url, "target": file})
        assert (by_address.status_code, "opens no URL" in by_address.text) == (415, True)
        site.shutdown()
    assert asked == []


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps the address space")
def test_an_upload_that_exhausts_memory_leaves_the_server_serving(match):
    prefix = f"@prefix : <urn:{'x' * 500_000}#> .\n"
    response = match(source=OWL + prefix + "".join(f":C{n} a owl:Class .\n" for n in range(9999)))
    assert (response.status_code, "memory" in response.text) == (422, True), response.text
    assert ("Author", "Writer") in names(match())


def test_concurrent_requests_each_get_their_own_answer(match):
    words = ["Book", "Person", "Invoice", "Writer", "Customer"]
    sources = [s for word in words for s in (f"{OWL}<urn:a#{word}> a owl:Class .", "<broken")]
    with ThreadPoolExecutor(len(sources)) as threads:
        answers = list(threads.map(lambda source: match(source=source), sources))
    assert [names(answer) for answer in answers[::2]] == [{(word, word)} for word in words]
    assert {answer.status_code for answer in answers[1::2]} == {422}


def test_a_full_queue_refuses_and_empties_when_its_clients_go(matcher, match):
    limits = ServiceLimits()
    head = (
        "POST /match HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n"
        f"Content-Type: {FORM['Content-Type']}\r\nContent-Length: 100\r\n\r\n"
    )
    with ExitStack() as clients:
        for _ in range(limits.jobs + limits.waiting):
            client = clients.enter_context(socket.create_connection(("127.0.0.1", matcher.port)))
            client.sendall(head.encode())
            assert client.recv(100).startswith(b"HTTP/1.1 100")
        assert match().status_code == 429
    assert any(match().status_code == 200 for _ in range(50))


def test_closing_the_service_ends_a_worker_that_is_still_at_work(tmp_path):
    """Or else the event loop would close before it, with a traceback."""
    pytest.importorskip("fastapi", reason="the web extra is not installed")
    from mamba_py.web.match_service import MatchService

    class PatientClient:
        async def receive(self):
            await asyncio.Event().wait()

    async def close_during_a_match():
        service, others = MatchService({}, ServiceLimits()), set(psutil.Process().children())
        match = asyncio.ensure_future(service._run(tmp_path, {}, PatientClient()))
        while not service._workers:
            await asyncio.sleep(0)
        started = set(psutil.Process().children()) - others
        (worker,) = (each for each in started if "mamba_py.web.worker" in each.cmdline())
        match.cancel()
        await service.close()
        assert not worker.is_running()

    asyncio.run(close_during_a_match())


CELL = LIBRARY + "Borrower", BOOKSHOP + "Customer"
WITH_CONFIDENCE = {
    "xml": alignment_of(("Borrower", "Customer", "=", 0.125)).decode(),
    "csv": "source,target,confidence,relation\n{},{},0.125,=\n".format(*CELL),
    "logmap": "{}|{}|=|0.125|CLS\n".format(*CELL),
    "json": json.dumps([{"entity1": CELL[0], "entity2": CELL[1], "confidence": "0.125"}]),
}


@pytest.mark.parametrize("form", WITH_CONFIDENCE)
@pytest.mark.parametrize(
    ("confidence", "is_mapped"),
    [
        ("NaN", False),
        ("null", False),
        ("-0.5", False),
        ("-INF", False),
        ("Infinity", True),
        ("", True),
    ],
)
def test_no_confidence_that_a_matcher_writes_is_an_error(match, form, confidence, is_mapped):
    given = WITH_CONFIDENCE[form].replace("0.125", confidence)
    assert (("Borrower", "Customer") in names(match(inputAlignment=given))) == is_mapped


def test_a_blank_input_alignment_is_none(match):
    assert names(match(inputAlignment="\r\n")) == names(match())


def test_clashing_cells_give_way_under_rules_that_take_them_as_decisions(examples, tmp_path):
    (given := tmp_path / "in.rdf").write_bytes(
        alignment_of(("Book", "Person"), ("Person", "Person"))
    )
    files = {"source": examples / "library.ttl", "target": examples / "bookshop.owl"}
    answer = melt.match(files | {"inputAlignment": given}, {"rules": "paper"})
    assert sum(cell.entity2 == BOOKSHOP + "Person" for cell in answer) == 1


def test_the_servers_background_and_suggestions_count_in_a_match(start, examples, tmp_path):
    (tmp_path / "v.csv").write_text("source,target,relation\nCover,BookCover,%\n")
    shutil.copy(examples / "trade.obo", tmp_path)
    server = start("--background", "trade.obo", "--suggestions", "v.csv")
    sides = {"source": "library.ttl", "target": "bookshop.owl"}
    files = {field: (examples / name).read_bytes() for field, name in sides.items()}
    found = names(server.http.post("/match", files=files))
    assert (("Borrower", "Customer") in found, ("Cover", "BookCover") in found) == (True, False)
