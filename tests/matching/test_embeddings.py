import shutil
import sys

import pytest

from mamba_py.aligner import align
from mamba_py.errors import FileError, MambaError
from mamba_py.lexicon.embeddings import Embedder, _files
from mamba_py.settings import DEFAULT_EMBEDDINGS
from tests.matching.sketch import cells, sketch


@pytest.fixture(scope="module")
def model_files():
    pytest.importorskip("onnxruntime", reason="the embeddings extra is not installed")
    try:
        return _files(DEFAULT_EMBEDDINGS)
    except FileError:
        pytest.skip("the embedding model cannot be downloaded")


def test_embeddings_find_what_no_word_does_in_either_direction(model_files):
    source = sketch("a", "Device Smartphone", below=[("Smartphone", "Device")])
    target = sketch("b", "Device MobilePhones Invoice", below=[("MobilePhones", "Device")])
    assert cells(align(source, target)) == {("Device", "Device")}
    assert ("Smartphone", "MobilePhones") in cells(align(source, target, embeddings=True))
    assert ("MobilePhones", "Smartphone") in cells(align(target, source, embeddings=True))


def test_a_folder_serves_as_the_model(model_files, tmp_path):
    for file in model_files:
        shutil.copy(file, tmp_path)
    ship, boat, tax = Embedder(str(tmp_path)).embed(["ship", "a large boat", "income tax"])
    assert ship @ ship == pytest.approx(1)
    assert ship @ boat > 0.3 > ship @ tax


def test_a_folder_without_a_model_is_refused(model_files, tmp_path):
    with pytest.raises(FileError, match=r"has no onnx/model\.onnx"):
        align("unread.owl", "unread.owl", embeddings=tmp_path)


def test_without_the_extra_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(MambaError, match=r'pip install "\.\[embeddings\]"'):
        Embedder("any")
