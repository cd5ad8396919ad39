import gzip
import json
import os
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from mamba_py import http_client, sources
from mamba_py.errors import FileError, MambaWarning
from mamba_py.ontology.reader import read_ontology
from mamba_py.ontology.vocabulary import OWL, RDF
from mamba_py.settings import ReadOptions

pytestmark = pytest.mark.filterwarnings("error::mamba_py.errors.MambaWarning")

FETCH = ReadOptions(fetch_imports=True)
SITE = "http://example.org/"


def ontology(name, *imports, iri=None):
    """Turtle that declares the one class `urn:x:<name>`."""
    links = "".join(f"; owl:imports <{imported}> " for imported in imports)
    return (
        "@prefix owl: <http://www.w3.org/2002/07/owl#> .\n"
        f"<{iri or SITE + name}> a owl:Ontology {links}. <urn:x:{name}> a owl:Class ."
    )


def catalog(entries):
    return f'<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">{entries}</catalog>'


def names(source, *options):
    found = read_ontology(source, *options).entities
    return " ".join(entity.iri.removeprefix("urn:x:") for entity in found)


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / "mes données" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def server(monkeypatch):
    """Serves `pages` on loopback: text, bytes, or a function that answers the request."""
    monkeypatch.setenv("no_proxy", "*")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            site.requests.append((self.path, self.headers["Accept"]))
            page = site.pages.get(self.path)
            with suppress(ConnectionError):
                if callable(page):
                    page(self)
                elif page is None:
                    self.answer(404)
                else:
                    self.answer(200, page if isinstance(page, bytes) else page.encode())

        def answer(self, status, body=b"", **headers):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as site:
        site.pages, site.requests, site.closing = {}, [], threading.Event()
        site.url = f"http://127.0.0.1:{site.server_port}"
        threading.Thread(target=site.serve_forever, args=[0.01]).start()
        yield site
        site.closing.set()
        site.shutdown()


def test_the_catalog_locates_imports_and_the_root_keeps_its_iri(write):
    write("parts/deep one.ttl", ontology("a", SITE + "lib/b.ttl"))
    write("mirror/b.ttl", ontology("b"))
    entries = f"""<group xml:base="parts/"><uri name="{SITE}a" uri="deep%20one.ttl"/></group>
        <rewriteURI uriStartString="{SITE}lib/" rewritePrefix="mirror/"/>"""
    write("catalog-v001.xml", catalog(entries))
    root = write("z.ttl", ontology("z", SITE + "a"))
    assert names(root) == "a b z"
    assert read_ontology(root).iri == SITE + "z"


@pytest.mark.parametrize(
    ("file", "imported"),
    [
        ("a.ttl", SITE + "a"),
        ("A.owl.gz", "https://example.org/a#"),
        ("a.owl", SITE + "releases/2/a.owl"),
        ("renamed.rdf", SITE + "a"),
        ("a.owl", "file:/C:/Users/someone/a.owl"),
        ("sub/a.ttl", "sub/a.ttl"),
    ],
)
def test_an_import_is_found_beside_the_ontology(write, file, imported):
    content = ontology("a").encode()
    write(file, gzip.compress(content) if file.endswith(".gz") else content)
    assert names(write("z.ttl", ontology("z", imported))) == "a z"


def test_obo_imports_are_followed(write):
    write("part.obo", "format-version: 1.2\n\n[Term]\nid: X:2\nname: two\n")
    root = write("all.obo", "format-version: 1.2\nimport: part.obo\n\n[Term]\nid: X:1\nname: a\n")
    assert [entity.iri[-3:] for entity in read_ontology(root).entities] == ["X_1", "X_2"]


def test_cycles_end(write):
    write("a.ttl", ontology("a", SITE + "z", "z.ttl", "a.ttl"))
    root = write("z.ttl", ontology("z", SITE + "a", SITE + "z"))
    assert names(root) == "a z"
    assert read_ontology(root).iri == SITE + "z"


def test_the_other_ontology_in_the_folder_is_not_mistaken_for_an_import(write):
    wanted = "http://example.net/target.rdf"
    write("target.rdf", ontology("target", wanted))
    with pytest.warns(MambaWarning, match=f"skipped the import {wanted}: not found"):
        assert names(write("source.rdf", ontology("source", wanted))) == "source"


def test_a_broken_import_or_catalog_is_named_and_skipped(write):
    write("a.ttl", ontology("a")[:-5])
    write("b.ttl", ontology("b"))
    write("catalog-v001.xml", "<catalog>")
    with pytest.warns(MambaWarning) as caught:
        assert names(write("z.ttl", ontology("z", SITE + "a", SITE + "b"))) == "b z"
    first, second = (str(warning.message) for warning in caught)
    assert "catalog-v001.xml, line 1" in first
    assert "a.ttl, line 2" in second


@pytest.mark.parametrize("imported", ["a.ttl", SITE + "a", "http://[", "file://[", "a%00.ttl"])
def test_pipes_and_nonsense_are_skipped(write, imported):
    root = write("z.ttl", ontology("z", imported).replace(f"<{imported}>", f'"{imported}"'))
    os.mkfifo(root.parent / "a.ttl")
    os.mkfifo(root.parent / "catalog-v001.xml")
    with pytest.warns(MambaWarning, match="skipped the import"):
        assert names(root) == "z"


def test_without_local_imports_no_other_file_is_read(write):
    alone = ReadOptions(local_imports=False)
    other = write("a.ttl", ontology("a"))
    with pytest.warns(MambaWarning, match="may not refer to local files"):
        assert names(write("z.ttl", ontology("z", other.as_uri())), alone) == "z"
    write("context.json", '{"@context": {}}')
    with pytest.raises(FileError, match="may not refer to local files"):
        read_ontology(write("z.json", '{"@context": "context.json"}'), alone)


def test_a_real_catalog_is_followed(data):
    ssn = read_ontology(data / "formats" / "ontologies" / "ssn" / "ssn.ttl")
    assert ssn.iri == "http://www.w3.org/ns/ssn/"
    assert "http://www.w3.org/ns/sosa/madeSampling" in {entity.iri for entity in ssn.entities}


def test_a_url_is_read_through_redirects_and_gzip(server):
    server.pages["/caf%C3%A9"] = lambda request: request.answer(303, Location="/a.gz")
    server.pages["/a.gz"] = gzip.compress(ontology("a").encode())
    assert names(server.url + "/café") == "a"
    assert all("text/turtle" in accept for _, accept in server.requests)


def test_imports_are_downloaded_only_on_request(server, write):
    server.pages = {"/a": ontology("a", "b"), "/b": ontology("b", "a")}
    root = write("z.ttl", ontology("z", server.url + "/a"))
    with pytest.warns(MambaWarning, match="--fetch-imports"):
        assert names(root) == "z"
    assert server.requests == []
    with pytest.warns(MambaWarning, match="--fetch-imports"):
        assert names(server.url + "/a") == "a"
    assert names(root, FETCH) == "a b z"


def test_contexts_are_downloaded_only_on_request(server, write):
    server.pages["/c"] = '{"@context": {"owl": "http://www.w3.org/2002/07/owl#"}}'
    document = {"@context": server.url + "/c", "@id": "urn:x:a", "@type": "owl:Class"}
    root = write("a.jsonld", json.dumps(document))
    with pytest.raises(FileError, match=r"context .* needs --fetch-imports"):
        read_ontology(root)
    assert server.requests == []
    assert names(root, FETCH) == "a"


def test_a_download_cannot_lead_to_a_local_file(server, write):
    private = write("private.ttl", ontology("private")).as_uri()
    server.pages["/a"] = ontology("a", private)
    server.pages["/moved"] = lambda request: request.answer(302, Location=private)
    server.pages["/json"] = json.dumps({"@context": private})
    with pytest.warns(MambaWarning, match="may not refer to local files"):
        assert names(write("z.ttl", ontology("z", server.url + "/a")), FETCH) == "a z"
    with pytest.raises(FileError, match="302"):
        read_ontology(server.url + "/moved", FETCH)
    with pytest.raises(FileError, match="may not refer to local files"):
        read_ontology(server.url + "/json", FETCH)


def drip(request):
    request.answer(200)
    while not request.server.closing.wait(0.01):
        request.wfile.write(b" ")


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (None, "HTTP status 404"),
        (lambda request: request.answer(302, Location="/a"), "HTTP status 302"),
        (lambda r: r.answer(302, Location=r.server.url.replace("http", "ftp")), "not http"),
        (lambda request: request.answer(200, b"<a>", Content_Length=9), "closed early"),
        (lambda request: request.answer(200, Content_Length=1 << 40), "larger than the limit"),
        (lambda request: request.answer(200, b" " * 20_000), "larger than the limit"),
    ],
)
def test_a_failed_download_names_its_cause(server, monkeypatch, page, cause):
    monkeypatch.setattr(sources, "MAX_BYTES", 10_000)
    server.pages["/a"] = page
    with pytest.raises(FileError, match=cause):
        read_ontology(server.url + "/a")


@pytest.mark.parametrize("page", [drip, lambda request: request.server.closing.wait()])
def test_a_stalled_download_ends(server, monkeypatch, page):
    monkeypatch.setattr(http_client, "TIMEOUT", 0.1)
    server.pages["/a"] = page
    with pytest.raises(FileError, match=r"too slow|timed out"):
        read_ontology(server.url + "/a")


def test_importing_skos_needs_no_file_and_gives_no_warning(tmp_path):
    path = tmp_path / "a.ttl"
    skos = ("http://www.w3.org/2004/02/skos/core", "http://www.w3.org/2008/05/skos-xl")
    path.write_text(ontology("a", *skos))
    assert len(read_ontology(path).entities) == 1


def entry(name, uri):
    return f'<uri name="{name}" uri="{uri}"/>'


@pytest.mark.parametrize(
    "entries",
    [
        entry(f"duplicate:{SITE}a", "old/x.ttl") + entry(SITE + "a", "new/x.ttl"),
        entry(f"shadowed:{SITE}a", "old/x.ttl") + entry(SITE + "a", "new/x.ttl"),
        entry("https://example.org/a", "old/x.ttl") + entry(SITE + "a", "new/x.ttl"),
        entry(SITE + "a", "gone.ttl") + entry(SITE + "a", "new/x.ttl"),
        '<nextCatalog catalog="old/c.xml"/>' + entry(SITE + "a", "new/x.ttl"),
        '<nextCatalog catalog="new/c.xml"/><nextCatalog catalog="old/c.xml"/>',
        '<group xml:base="new/"><nextCatalog catalog="c.xml"/></group>',
        '<nextCatalog catalog="catalog-v001.xml"/><nextCatalog catalog="new/c.xml"/>',
        '<uriSuffix uriSuffix="/a" uri="new/x.ttl"/>',
        f"""<delegateURI uriStartString="urn:" catalog="old/c.xml"/>
            <delegateURI uriStartString="{SITE}" catalog="new/c.xml"/>""",
    ],
)
def test_a_catalog_leads_to_the_file_that_it_means(write, entries):
    for folder in ("old", "new"):
        write(f"{folder}/x.ttl", ontology(folder, iri=SITE + "a"))
        write(f"{folder}/c.xml", catalog(entry(SITE + "a", "x.ttl")))
    write("catalog-v001.xml", catalog(entries))
    assert names(write("z.ttl", ontology("z", SITE + "a"))) == "new z"


def test_catalogs_in_a_circle_end_and_a_missing_one_is_named(write):
    write("a.ttl", ontology("a"))
    write("catalog-v001.xml", catalog('<nextCatalog catalog="sub/c.xml"/>'))
    further = '<nextCatalog catalog="../catalog-v001.xml"/><nextCatalog catalog="gone.xml"/>'
    write("sub/c.xml", catalog(further))
    with pytest.warns(MambaWarning, match=r"skipped the catalog .*gone\.xml"):
        assert names(write("z.ttl", ontology("z", SITE + "a"))) == "a z"


def test_a_chain_of_catalogs_has_a_limit(write):
    write("a.ttl", ontology("a"))
    for n in range(120):
        write(f"{n or 'catalog-v001'}.xml", catalog(f'<nextCatalog catalog="{n + 1}.xml"/>'))
    with pytest.warns(MambaWarning, match="the limit is 100 catalogs"):
        assert names(write("z.ttl", ontology("z", SITE + "a"))) == "a z"


def test_a_catalog_is_downloaded_only_on_request_and_leads_to_no_local_file(server, write):
    private = write("sub/private.ttl", ontology("private")).as_uri()
    entries = entry(server.url + "/name", private) + entry(server.url + "/name", "a")
    server.pages = {"/c.xml": catalog(entries), "/a": ontology("a")}
    write("catalog-v001.xml", catalog(f'<nextCatalog catalog="{server.url}/c.xml"/>'))
    root = write("z.ttl", ontology("z", server.url + "/name"))
    with pytest.warns(MambaWarning, match="--fetch-imports"):
        assert names(root) == "z"
    assert server.requests == []
    assert names(root, FETCH) == "a z"


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("a.trig", f"<urn:g> {{ <{SITE}a> a <{OWL}Ontology> . <urn:x:a> a <{OWL}Class> }}"),
        ("a.nq.gz", f"<urn:x:a> <{RDF}type> <{OWL}Class> <urn:g> ."),
        ("a.json", json.dumps({"graphs": [{"id": SITE + "a", "nodes": [{"id": "urn:x:a"}]}]})),
    ],
)
def test_named_graphs_and_obo_graphs_can_be_imported(write, file, content):
    if file.endswith(".gz"):
        content = gzip.compress(f"{content}\n<{SITE}a> <{RDF}type> <{OWL}Ontology> .".encode())
    write(file, content)
    assert names(write("z.ttl", ontology("z", SITE + "a"))) == "a z"
