import json
import re
import shutil
import subprocess
import sys

import pytest

PAIR = "ontologies/library.ttl", "ontologies/bookshop.owl"


@pytest.fixture(autouse=True)
def checkout(examples, tmp_path):
    shutil.copytree(examples, tmp_path / "ontologies")


def test_the_manuals_round_trip_of_verdicts_runs(examples, tmp_path):
    if not shutil.which("awk"):
        pytest.skip("the manual's commands need a POSIX shell")
    page = (examples.parent / "docs" / "outside-knowledge.md").read_text("utf-8")
    assert (examples / "verdicts.csv").read_text() in page
    script = "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL))
    script = script.replace("mamba-py", f"'{sys.executable}' -m mamba_py")
    subprocess.run(["sh", "-ec", script], cwd=tmp_path, check=True)
    doubtful, second = ((tmp_path / x).read_text() for x in ("doubtful.csv", "second.csv"))
    assert ("BookReview" in doubtful, "Writer" in doubtful) == (True, False)
    assert ("BookReview" in second, "Customer" in second) == (False, True)


@pytest.mark.parametrize("option", ["--background", "--suggestions"])
def test_no_output_overwrites_them(run, option):
    done = run("align", *PAIR, option, "ontologies/verdicts.csv", "-o", "ontologies/verdicts.csv")
    assert (done.returncode, "already uses that file" in done.stderr) == (2, True)


def test_batch_aligns_again_when_a_background_or_a_pairs_suggestions_change(run, tmp_path):
    (tmp_path / "pairs.tsv").write_text("{0}\t{1}\tone\n{1}\t{0}\tother\n".format(*PAIR))
    (folder := tmp_path / "opinions").mkdir()
    background = tmp_path / "ontologies" / "trade.obo"

    def statuses():
        options = "--background", background, "--suggestions", folder, "--jobs", 1, "--json"
        done = run("batch", "pairs.tsv", "-o", "out", *options)
        return [pair["status"] for pair in json.loads(done.stdout)["pairs"]]

    (folder / "one.csv").write_text("source,target,relation\nCover,BookCover,%\n")
    assert statuses() == ["aligned", "aligned"]
    one, other = ((tmp_path / "out" / f"{x}.rdf").read_text() for x in ("one", "other"))
    assert ("BookCover" in one, "BookCover" in other, "Customer" in one) == (False, True, True)
    (folder / "one.csv").write_text("source,target\nCover,BookCover\n")
    assert statuses() == ["aligned", "kept"]
    background.write_text(background.read_text().replace("borrower", "patron"))
    assert statuses() == ["aligned", "aligned"]
    assert run("batch", "pairs.tsv", "-o", folder, "--suggestions", folder).returncode == 2
