import shutil

from mamba_py.matching.rules import RULES_FOLDER


def test_learn_refuses_to_overwrite_the_weights_that_it_starts_from(run, tmp_path):
    shutil.copy(RULES_FOLDER / "paper.mln", tmp_path / "mine.mln")
    done = run("learn", "track", "--rules", "mine.mln", "-o", "mine.mln")
    assert done.returncode == 2
    assert "mine.mln: this command already uses that file" in done.stderr
