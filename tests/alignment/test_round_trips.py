import random
from contextlib import suppress

import pytest

from mamba_py.alignment.formats import parse_alignment, read_alignment, serialise
from mamba_py.alignment.model import Alignment
from mamba_py.alignment.output import EXTENSIONS
from mamba_py.errors import FileError

TABLES = {
    "bioml": b"SrcEntity\tTgtEntity\tScore\nurn:a\turn:b\t0.5\nurn:c\turn:d\t1\n",
    "logmap": b"urn:a|urn:b|=|0.5|CLS\nurn:c|urn:d|<|1.0|OPROP\n",
}
SPLINTERS = [
    *(bytes([byte]) for byte in b"\0\t\n\r \"#&'*,-:;<>[\\]{|}\xff"),
    *(b"null", b"1e999", b"nan", b"\\ud800", b"\\UFFFFFFFF", b"!!", b"[]", b"? ", b"9" * 5000),
]


# CSV has names, which read back only beside the two inputs.
@pytest.mark.parametrize("extension", [e for e in EXTENSIONS if e != ".csv"])
def test_any_alignment_reads_back_the_same(nasty, extension):
    for seed in range(25):
        alignment = nasty(seed)
        assert parse_alignment(serialise(alignment, extension), "file") == alignment


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_an_empty_alignment_reads_back(tmp_path, extension):
    Alignment(()).write(tmp_path / f"out{extension.upper()}")
    assert read_alignment(tmp_path / f"out{extension.upper()}") == Alignment(())


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_equal_alignments_give_equal_bytes_without_control_codes(nasty, extension):
    text = serialise(nasty(0), extension).decode()
    assert serialise(nasty(0), extension).decode() == text
    assert not set(text) & set("\r\x85")


def test_json_keeps_labels_and_kinds(nasty):
    alignment = nasty(1)
    assert parse_alignment(serialise(alignment, ".json"), "file").entities == alignment.entities


@pytest.mark.filterwarnings("ignore::mamba_py.errors.MambaWarning")
@pytest.mark.parametrize("form", [*EXTENSIONS, *TABLES])
def test_a_damaged_file_gives_a_result_or_our_error(nasty, form):
    rng = random.Random(form)
    clean = TABLES.get(form) or serialise(nasty(2, size=2), form)
    for _ in range(400):
        content = clean
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(content) + 1)
            content = content[:at] + rng.choice(SPLINTERS) + content[at + rng.choice([0, 1, 9]) :]
        with suppress(FileError):
            for cell in parse_alignment(content, "file"):
                assert list(map(type, cell)) == [str, str, str, float]
