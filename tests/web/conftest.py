import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest


class Server:
    """`mamba-py serve` on a free port of the loopback address."""

    def __init__(self, folder, *arguments, port=0):
        httpx = pytest.importorskip("httpx")
        pytest.importorskip("fastapi", reason="the web extra is not installed")
        command = [sys.executable, "-m", "mamba_py", "serve", *arguments, "--port", port]
        self.process = subprocess.Popen(
            list(map(str, command)), cwd=folder, stderr=subprocess.PIPE, encoding="utf-8"
        )
        self.said = ""
        for line in self.process.stderr:
            self.said += line
            if line.startswith(("Review at", "Answering")):
                break
        else:
            pytest.fail(self.said)
        self.url = line.split()[-1].removesuffix("match")
        self.port = httpx.URL(self.url).port
        self.http = httpx.Client(base_url=self.url, timeout=120, trust_env=False, verify=False)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()
        self.process.terminate()
        assert "Exception in ASGI" not in self.process.communicate(timeout=60)[1]


@pytest.fixture
def start(tmp_path):
    with ExitStack() as servers:
        yield lambda *given, **named: servers.enter_context(Server(tmp_path, *given, **named))


@pytest.fixture(scope="module")
def matcher(tmp_path_factory):
    folder = tmp_path_factory.mktemp("matcher")
    with Server(folder, "--max-upload", 2, "--max-memory", 1024) as server:
        yield server


@pytest.fixture(scope="session")
def _museum(tmp_path_factory, examples):
    folder = tmp_path_factory.mktemp("museum")
    with Server(folder, examples / "museum.ttl", examples / "gallery.ttl") as server:
        server.file = folder / "museum-gallery.decisions.sssom.tsv"
        yield server


@pytest.fixture
def museum(_museum):
    """A review with no decisions. The file is its only state, so one server does for many tests."""
    _museum.file.unlink(missing_ok=True)
    lost = (each["change"] for each in _museum.http.get("api/vanished").json())
    topics = [[each[key] for key in ("subject", "source", "target", "relation")] for each in lost]
    _museum.http.post("api/dismiss", json=topics).raise_for_status()
    return _museum


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    api.expect.set_options(timeout=30_000)
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-gpu", "--disable-quic"]
        )
        yield browser
        browser.close()


@pytest.fixture
def tab(browser):
    """Opens a page. A script error, a breach of the content policy or another site is a failure."""
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    # Interception takes a moment to start, and a request right after a first route would slip by.
    context.route("**/no-such-path", lambda route: route.abort())
    faults = []

    def open_tab(server):
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        page.on("request", lambda r: r.url.startswith(server.url) or faults.append(r.url))
        page.goto(server.url)
        page.locator("#detail h2").wait_for()
        return page

    yield open_tab
    context.close()
    assert faults == []
