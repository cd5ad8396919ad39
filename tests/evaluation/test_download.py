import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from zipfile import ZipFile

import pytest

from mamba_py.errors import FileError
from mamba_py.evaluation import download
from mamba_py.evaluation.download import DownloadError, locate_track
from mamba_py.evaluation.tracks import read_track

ANATOMY = "/anatomy/anatomy-dataset.zip"
ONTOLOGIES = "/conference/data/conference.zip"
REFERENCES = "/conference/data/reference-alignment.zip"


def archive(names):
    content = BytesIO()
    with ZipFile(content, "w") as members:
        for name in names.split():
            members.writestr(name, name)
    return content.getvalue()


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        body = self.server.files.get(self.path)
        if body == "stall":
            self.server.finished.wait()
        elif body is None:
            self.send_error(404)
        else:
            self.send_response(200)
            self.send_header("Content-Length", "999" if body == b"cut off" else str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture(autouse=True)
def mirror(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.asked = []
        server.finished = threading.Event()
        server.files = {
            ANATOMY: archive(
                "data/ data/mouse.owl data/human.owl data/reference.rdf data/trivial.rdf "
                "__MACOSX/data/._mouse.owl __MACOSX/data/mouse.owl"
            ),
            ONTOLOGIES: archive("Library.owl shop.owl unused.owl"),
            REFERENCES: archive("library-shop.rdf"),
        }
        monkeypatch.setenv("MAMBA_PY_OAEI_URL", server.url + "/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.finished.set()
        server.shutdown()


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MAMBA_PY_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def contents(track):
    (case,) = read_track(locate_track(track))
    return case.name, *(file.read_text() for file in case[1:])


def test_conference_is_assembled_from_two_archives_and_fetched_once(mirror, cache):
    for _ in range(2):
        assert contents("conference") == (
            "library-shop",
            "Library.owl",
            "shop.owl",
            "library-shop.rdf",
        )
    assert mirror.asked == [ONTOLOGIES, REFERENCES]
    assert list(cache.iterdir()) == [cache / "conference"]


def test_anatomy_goes_from_mouse_to_human():
    assert contents("anatomy") == (
        "mouse-human",
        "data/mouse.owl",
        "data/human.owl",
        "data/reference.rdf",
    )


def test_a_folder_of_the_same_name_wins(mirror, tmp_path):
    (tmp_path / "anatomy").mkdir()
    assert locate_track("anatomy").samefile(tmp_path / "anatomy")
    assert mirror.asked == []


@pytest.mark.parametrize("name", ["anatomie", "./anatomy", ""])
def test_any_other_name_is_refused_with_the_known_ones(name):
    with pytest.raises(FileError, match=r"not a folder, nor .* \(anatomy, conference\)"):
        locate_track(name)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (None, "404"),
        (b"cut off", "cannot be fetched"),
        (b"<html>Please sign in</html>", "not a complete zip archive"),
        (archive("README.txt"), "do not hold the conference track"),
    ],
    ids=["missing", "cut off", "no archive", "wrong archive"],
)
def test_a_broken_download_leaves_nothing_and_can_be_retried(mirror, cache, answer, cause):
    good, mirror.files[REFERENCES] = mirror.files[REFERENCES], answer
    with pytest.raises(DownloadError, match=cause):
        locate_track("conference")
    assert list(cache.iterdir()) == []
    mirror.files[REFERENCES] = good
    assert contents("conference")[0] == "library-shop"


def test_a_server_that_never_answers_times_out(mirror, monkeypatch):
    monkeypatch.setattr(download, "TIMEOUT_SECONDS", 0.05)
    mirror.files[ANATOMY] = "stall"
    with pytest.raises(DownloadError, match="timed out"):
        locate_track("anatomy")


def test_following_the_advice_of_a_failed_download_works(mirror, cache):
    files, mirror.files = mirror.files, {}
    with pytest.raises(DownloadError) as raised:
        locate_track("conference")
    assert str(raised.value).splitlines()[-1] == (
        f"Fetch {mirror.url}{ONTOLOGIES} and {mirror.url}{REFERENCES} "
        f"and put each archive, still zipped, in {cache}"
    )
    (cache / "conference.zip").write_bytes(files[ONTOLOGIES])
    (cache / "reference-alignment.zip").write_bytes(files[REFERENCES])
    assert contents("conference")[0] == "library-shop"


def test_a_damaged_archive_in_the_cache_is_named(cache):
    cache.mkdir()
    (cache / "anatomy-dataset.zip").write_bytes(b"PK")
    with pytest.raises(DownloadError, match=r"cache/anatomy-dataset\.zip: not a complete zip"):
        locate_track("anatomy")


def test_a_cache_that_cannot_be_made_says_how_to_choose_another(cache):
    cache.touch()
    with pytest.raises(FileError, match="set MAMBA_PY_CACHE"):
        locate_track("anatomy")
