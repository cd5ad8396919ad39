import doctest
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mamba_py.aligner import align
from mamba_py.logic.parser import parse_program
from mamba_py.matching.evidence.catalogue import PROVIDERS

DOCS = Path(__file__).parent.parent / "docs"
PAGES = [DOCS.parent / "README.md", DOCS.parent / "CHANGELOG.md", *sorted(DOCS.glob("*.md"))]


def test_the_example_rule_file_is_a_matcher(examples):
    (text,) = re.findall(r"```mln\n(.*?)```", (DOCS / "rules.md").read_text("utf-8"), re.DOTALL)
    pair = examples / "library.ttl", examples / "bookshop.owl"
    assert len(align(*pair, rules=parse_program(text)).alignment) == 7


def test_every_kind_of_evidence_is_documented():
    page = (DOCS / "evidence.md").read_text("utf-8")
    assert [name for name in PROVIDERS if not re.search(rf"[` ]{name}[`(]", page)] == []


@pytest.fixture
def checkout(examples, tmp_path, monkeypatch):
    """A working folder that looks like the project's root."""
    for name in ("ontologies", "rules"):
        shutil.copytree(examples.parent / name, tmp_path / name)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", ["python.md", "../README.md"])
def test_the_python_examples_run(checkout, page):
    outcome = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert outcome.attempted >= 5
    assert outcome.failed == 0


@pytest.mark.parametrize(
    "page", [p for p in PAGES if "```console" in p.read_text("utf-8")], ids=lambda p: p.name
)
def test_the_console_examples_print_what_they_show(checkout, page):
    """`...` stands for anything, and the widths of spaces don't count."""
    blocks = re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    for command, shown in re.findall(
        r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks), re.MULTILINE
    ):
        name, *arguments = shlex.split(command.replace("\\\n", " "))
        assert name == "mamba-py"
        done = subprocess.run(
            [sys.executable, "-m", "mamba_py", *arguments], capture_output=True, encoding="utf-8"
        )
        printed = done.stdout + done.stderr
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(shown, printed, flags), printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_its_heading(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
