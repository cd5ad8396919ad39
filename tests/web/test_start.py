import socket
import sys

import pytest

from mamba_py.errors import MambaError
from mamba_py.web.server import serve

pytest.importorskip("fastapi", reason="the web extra is not installed")


def test_one_ontology_is_not_enough(examples):
    with pytest.raises(MambaError, match="both SOURCE and TARGET"):
        serve(examples / "library.ttl", port=0)


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    with pytest.raises(MambaError, match=r'pip install "\.\[web\]"'):
        serve(port=0)


def test_a_taken_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(MambaError, match=f"cannot listen on 127.0.0.1, port {port}: "):
            serve(port=port)


def test_a_file_that_cannot_be_written_is_refused_before_the_review(examples, tmp_path):
    pair = examples / "library.ttl", examples / "bookshop.owl"
    with pytest.raises(MambaError, match="there is no folder"):
        serve(*pair, port=0, decisions=tmp_path / "missing" / "mine.sssom.tsv")
