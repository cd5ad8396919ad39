import os
import stat
import subprocess
import sys

import pytest

from mamba_py.errors import FileError
from mamba_py.files import check_writable, replacing


def write(path, text):
    with replacing(path) as draft:
        draft.write_text(text)


@pytest.fixture
def existing(tmp_path):
    path = tmp_path / "out.rdf"
    path.write_text("old")
    return path


def test_the_target_changes_only_when_the_block_ends(existing):
    with replacing(existing) as draft:
        draft.write_text("new")
        assert existing.read_text() == "old"
    assert existing.read_text() == "new"
    assert list(existing.parent.iterdir()) == [existing]


@pytest.mark.parametrize(
    ("failure", "raised"),
    [
        (ValueError(), ValueError),
        (KeyboardInterrupt(), KeyboardInterrupt),
        (OSError(28, "No space left on device"), FileError),
    ],
)
def test_a_failure_leaves_the_old_file_and_nothing_else(existing, failure, raised):
    with pytest.raises(raised), replacing(existing) as draft:
        draft.write_text("half")
        raise failure
    assert existing.read_text() == "old"
    assert list(existing.parent.iterdir()) == [existing]


def test_an_existing_file_keeps_its_permissions(existing):
    existing.chmod(0o640)
    write(existing, "new")
    assert stat.S_IMODE(existing.stat().st_mode) == 0o640


def test_a_new_file_has_the_usual_permissions(existing, tmp_path):
    write(tmp_path / "new.rdf", "new")
    assert (tmp_path / "new.rdf").stat().st_mode == existing.stat().st_mode


def test_a_symbolic_link_is_written_through(existing, tmp_path):
    link = tmp_path / "link.rdf"
    link.symlink_to(existing.name)
    write(link, "new")
    assert link.is_symlink()
    assert existing.read_text() == "new"


def test_the_longest_file_name_can_be_written(tmp_path):
    write(tmp_path / ("x" * 255), "new")
    assert (tmp_path / ("x" * 255)).read_text() == "new"


def test_a_pipe_is_fed_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write(pipe, "new")
        assert reader.read() == "new"
    assert pipe.is_fifo()


def test_standard_output_redirected_to_a_file_is_appended_to(existing):
    script = (
        "from mamba_py.files import replacing\n"
        "with replacing('/dev/stdout') as draft: draft.write_text(' new')"
    )
    with existing.open("a") as log:
        subprocess.run([sys.executable, "-c", script], stdout=log, check=True)
    assert existing.read_text() == "old new"


def test_checking_changes_nothing(existing, tmp_path):
    for path in (existing, tmp_path / "new.rdf", os.devnull):
        check_writable(path)
    assert existing.read_text() == "old"
    assert list(tmp_path.iterdir()) == [existing]


@pytest.mark.parametrize("attempt", [check_writable, lambda path: write(path, "new")])
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (".", "it is a folder"),
        ("new/", "it is a folder"),
        ("missing/out.rdf", "there is no folder"),
        ("out.rdf/out.rdf", "there is no folder"),
        ("loop", "loop"),
        ("x" * 300, "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_path_is_refused_with_its_cause(existing, tmp_path, attempt, name, cause):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(FileError) as raised:
        attempt(f"{tmp_path}/{name}")
    assert raised.value.file == f"{tmp_path}/{name}"
    assert cause in raised.value.cause
