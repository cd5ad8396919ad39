"""A key in a URL reaches its server and nothing else."""

import json
import re
import shutil
import subprocess
import sys
from base64 import b64encode
from contextlib import ExitStack
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread

import pytest

from mamba_py.credentials import without_credentials
from mamba_py.errors import FileError, MambaWarning
from mamba_py.evaluation.batch.run import batch
from mamba_py.ontology.reader import read_ontology
from mamba_py.settings import ReadOptions
from mamba_py.sources import read_source

SECRET = "s3cr3t"
OWL = "@prefix owl: <http://www.w3.org/2002/07/owl#> .\n"
JOURNAL = Path("out/.mamba-py-batch.jsonl")
FILES = {
    "a.ttl": f"{OWL}<> owl:imports <gone.ttl?apikey={SECRET}> . <#Book> a owl:Class .",
    "b.ttl": OWL + "<#Book> a owl:Class . <#Shelf> a owl:Class .",
    "empty.ttl": OWL + "<> a owl:Ontology .",
    "importer.ttl": f"{OWL}<> owl:imports <b.ttl?apikey={SECRET}> . <#Pen> a owl:Class .",
    "near.ttl": OWL + "<> owl:imports <b.ttl> . <#Pen> a owl:Class .",
    "context.jsonld": json.dumps({"@context": f"gone.json?apikey={SECRET}", "@id": "urn:a"}),
    "table.csv": "book,shelf\n1,2\n",
    "m.csv": ",x,y\na,1,0\nb,0,1\n",
    "d.sssom.tsv": "subject_id\tpredicate_id\tobject_id\tmapping_justification\n"
    "http://a.example/x\tskos:exactMatch\thttp://b.example/x\tsemapv:LexicalMatching\n",
}


class Keyed(SimpleHTTPRequestHandler):
    """Serves those who give the secret. `/to/URL` redirects, and `get?key=…/FILE` gives a file."""

    def do_GET(self):
        self.server.logins.append(self.headers["Authorization"])
        password = b64encode(f"me:{SECRET}/@".encode()).decode()
        if self.path.startswith("/to/"):
            self.send_response(302)
            self.send_header("Location", self.path.removeprefix("/to/"))
            self.end_headers()
        elif SECRET in self.path or self.headers["Authorization"] == f"Basic {password}":
            self.path = re.sub(r"^/(token/|s/)[^/]*|;jsessionid=\w+", "", self.path)
            if self.path.startswith("/get?"):
                self.path = self.path.rpartition("/")[2]
            super().do_GET()
        else:
            self.send_error(401)

    def log_message(self, *_):
        pass


@pytest.fixture
def start_site(tmp_path, monkeypatch):
    for folder in ("site", "work"):
        (tmp_path / folder).mkdir()
    for name, text in FILES.items():
        (tmp_path / "site" / name).write_text(text)
    monkeypatch.chdir(tmp_path / "work")
    with ExitStack() as stack:

        def start():
            handler = partial(Keyed, directory=tmp_path / "site")
            server = stack.enter_context(HTTPServer(("127.0.0.1", 0), handler))
            server.logins, server.host = [], f"127.0.0.1:{server.server_port}"
            Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            stack.callback(server.shutdown)
            return server

        yield start


@pytest.fixture
def site(start_site):
    return f"http://{start_site().host}"


def written():
    files = [path for path in Path().rglob("*") if path.is_file()]
    return "".join(f"{file}\n{file.read_text()}" for file in files)


def statuses(*rows, **options):
    return [(done.file.name, done.status) for done in batch(rows, "out", jobs=1, **options)]


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("https://h.example/o.owl?apikey=K", "https://h.example/o.owl"),
        ("HTTP://me:K@h.example:81/o.owl#K", "HTTP://h.example:81/o.owl"),
        ("https://me@mail.example:K@h.example/o.owl", "https://h.example/o.owl"),
        ("https://me:K/K?K#K@h.example/o.owl", "https://h.example/o.owl"),
        ("https://h.example?X-Amz-Date=1&access_token=K/K@K", "https://h.example"),
        ("ftp://K@[::1]:21/o.owl", "ftp://[::1]:21/o.owl"),
        ("https://h.example:81/o@1.2/o.owl", "https://h.example:81/o@1.2/o.owl"),
        ("https://h.example/token/abc123/o.owl", "https://h.example/token/hidden/o.owl"),
        ("https://h.example/o.owl;v=2;jsessionid=K", "https://h.example/o.owl;v=2"),
        ("https://h.example/apikey=K/o.owl", "https://h.example/apikey=hidden/o.owl"),
        ("folder/what?#1.owl", "folder/what?#1.owl"),
    ],
)
def test_what_is_shown_of_a_location(given, shown):
    assert without_credentials(given) == shown


@pytest.mark.parametrize(
    "command",
    [
        "align a.ttl b.ttl --decisions d.sssom.tsv --write-lp=p.lp --output=o.sssom.tsv",
        "align a.ttl b.ttl --background near.ttl --suggestions d.sssom.tsv --output=o.sssom.tsv",
        "align table.csv empty.ttl --fetch-imports",
        "align context.jsonld b.ttl",
        "align gone.ttl b.ttl",
        "explain a.ttl b.ttl --json --fetch-imports",
        "check a.ttl b.ttl d.sssom.tsv",
        "repair a.ttl b.ttl d.sssom.tsv --output=o.json",
        "compare a.ttl b.ttl d.sssom.tsv --json",
        "matrix a.ttl b.ttl --matcher=term --output=m.csv",
        "select m.csv --method=mwbm",
        "select a.ttl --method=mwbm",
    ],
)
def test_no_command_shows_or_writes_a_credential(site, command):
    def url(file):
        login = site.replace("//", f"//me:{SECRET}@")
        return f"{login}/{file}?apikey={SECRET}&unusual={SECRET}#{SECRET}"

    arguments = [url(word) if "." in word and "=" not in word else word for word in command.split()]
    done = subprocess.run(
        [sys.executable, "-m", "mamba_py", *arguments], capture_output=True, text=True
    )
    is_bad_input = any(word in command for word in ("gone", "context", "select a"))
    assert done.returncode == 2 * is_bad_input, done.stderr
    assert SECRET not in done.stdout + done.stderr + written()


@pytest.mark.parametrize(
    "key",
    [
        "x7Qp2LmZ9vKa4TrB8sWd",
        "8b5b7825-538d-40e0-9e9e-5ab9274a9aeb",
        "9e107d9d372bb6826bd81d3542a419d6",
        "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln_X-1",
    ],
)
@pytest.mark.parametrize("place", ["s/{}/o.owl", "files/{}.owl", "files/{}"])
def test_a_random_step_of_a_path_is_hidden_once_and_for_all(key, place):
    shown = without_credentials("https://h.example/" + place.format(key))
    assert re.fullmatch("https://h.example/" + place.format("hidden-.{8}"), shown)
    assert without_credentials(shown) == shown


@pytest.mark.parametrize(
    "url",
    [
        "https://h.example/obo/go/releases/2024-01-17/go-basic.owl.gz",
        "https://h.example/o/r/2fd4e1c67a2d28fced849ee1bb76e7391b93eb12/v1.2.3/o.ttl",
        "https://h.example/authors/keywords/auth/o.owl",
        "https://h.example/BuildingOntologyV2Release2024/NCIThesaurus20240117.owl",
        "file:///tmp/token/x7Qp2LmZ9vKa4TrB8sWd/o.owl",
    ],
)
def test_an_ordinary_path_is_kept(url):
    assert without_credentials(url) == url


@pytest.mark.parametrize("folder", [f"token/{SECRET}", f"s/x7Qp2LmZ9v{SECRET}Ka4TrB"])
def test_a_secret_in_a_path_reaches_relative_imports_and_no_file(site, folder):
    row = f"{site}/{folder}/near.ttl", f"{site}/b.ttl;jsessionid={SECRET}"
    run = partial(statuses, row, reading=ReadOptions(fetch_imports=True))
    assert [run(), run()] == [[("near-b.rdf", "aligned")], [("near-b.rdf", "kept")]]
    assert "#Shelf" in written()
    assert SECRET not in written()


def test_relative_iris_tell_documents_apart_but_not_keys(site):
    def iris(query):
        return [entity.iri for entity in read_ontology(f"{site}/b.ttl?{query}").entities]

    assert iris(f"apikey={SECRET}") == [f"{site}/b.ttl#Book", f"{site}/b.ttl#Shelf"]
    first = iris(f"id=1&token={SECRET}")
    assert first == iris(f"id=1&token={SECRET}2") != iris(f"id=2&token={SECRET}")


def test_a_login_follows_a_redirect_to_its_own_server_alone(start_site):
    own, other = start_site(), start_site()
    login = f"http://me:{SECRET}%2F%40@{own.host}"
    assert read_source(f"{login}/to//m.csv") == FILES["m.csv"].encode()
    with pytest.raises(FileError, match="HTTP status 401") as caught:
        read_source(f"{login}/to/http://{other.host}/m.csv")
    assert other.logins == [None]
    assert SECRET not in repr(caught.value)


@pytest.mark.parametrize("parameter", ["apikey", "unusual"])
def test_a_batch_stores_no_key_and_resumes_under_a_new_one(site, parameter):
    def rows(key):
        files = ("b.ttl", "table.csv"), ("gone.ttl", "b.ttl")
        return [[f"{site}/{file}?{parameter}={key}" for file in pair] for pair in files]

    assert SECRET not in repr(batch(rows(SECRET), "out", jobs=1)) + written()
    assert statuses(*rows(SECRET + "2")) == [("b-table.rdf", "kept"), ("gone-b.rdf", "failed")]


def test_documents_that_only_a_key_tells_apart_keep_their_files(site):
    one, two, target = (f"{site}/get?key={SECRET}/{f}.ttl" for f in ("b", "empty", "b"))
    assert statuses((one, target)) == [("get-get.rdf", "aligned")]
    with pytest.warns(MambaWarning, match="no class or property"):
        (name, status), kept = statuses((two, target), (one, target))
    assert (status, kept) == ("aligned", ("get-get.rdf", "kept"))
    assert statuses((one, target), (two, target)) == [kept, (name, "kept")]


def test_an_import_that_needs_a_key_is_compared_without_storing_it(site):
    row = f"{site}/importer.ttl?apikey={SECRET}", f"{site}/table.csv?apikey={SECRET}"
    run = partial(statuses, row, reading=ReadOptions(fetch_imports=True))
    assert [run()[0][1], run()[0][1]] == ["aligned", "kept"]
    assert SECRET not in written()
    Path("../site/b.ttl").write_text(OWL + "<#Book> a owl:Class .")
    with pytest.warns(MambaWarning, match="a file that its inputs import has changed"):
        assert run()[0][1] == "aligned"


def test_a_journal_that_holds_keys_is_cleaned_and_still_counts(site):
    row = f"{site}/b.ttl?apikey={SECRET}", shutil.copy("../site/table.csv", ".")
    statuses(row)
    line = json.dumps(json.loads(JOURNAL.read_text()) | {"source": row[0]})
    JOURNAL.write_text(f"\n{line}\n{line[: line.index('target')]}")
    assert statuses(row) == [("b-table.rdf", "kept")]
    assert SECRET not in written()
