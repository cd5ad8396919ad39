import re
from pathlib import Path

from mamba_py.logic.parser import parse_program
from mamba_py.matching.align import align
from mamba_py.matching.evidence.gather import PROVIDERS

DOCS = Path(__file__).parent.parent / "docs"


def test_the_example_rule_file_is_a_matcher(examples):
    (text,) = re.findall(r"```mln\n(.*?)```", (DOCS / "rules.md").read_text("utf-8"), re.DOTALL)
    pair = examples / "library.ttl", examples / "bookshop.owl"
    assert len(align(*pair, rules=parse_program(text)).alignment) == 7


def test_every_kind_of_evidence_is_documented():
    page = (DOCS / "evidence.md").read_text("utf-8")
    assert [name for name in PROVIDERS if not re.search(rf"[` ]{name}[`(]", page)] == []
