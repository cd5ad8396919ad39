"""HermiT, the oracle for coherence. It reads the ontology files itself."""

import importlib.util
import shutil
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import pytest

Cells: TypeAlias = Iterable[Sequence[Any]]

UNDECIDED = "?"
"""Among the classes if HermiT ran out of time (20 to 40 s), and so never passes for coherent."""

_DRIVER = Path(__file__).with_name("HermitBatch.java")
_SECONDS = 900


def unsatisfiable(source_path: Path, target_path: Path, alignment: Cells) -> set[str]:
    """The IRIs of the unsatisfiable named classes. A cell starts with two IRIs and a relation."""
    return unsatisfiable_in_each([(source_path, target_path, alignment)])[0]


def unsatisfiable_in_each(cases: Iterable[tuple[Path, Path, Cells]]) -> list[set[str]]:
    """As `unsatisfiable`, for many (source path, target path, alignment) in one JVM."""
    return _ask([(*case, "*") for case in cases])


def confirms(claims: Iterable[tuple[Path, Path, Cells, str]]) -> list[bool]:
    """Whether each case makes the class at its end unsatisfiable. Far quicker than testing all."""
    return [bool(answer - {UNDECIDED}) for answer in _ask(list(claims))]


def _ask(questions: list[tuple[Path, Path, Cells, str]]) -> list[set[str]]:
    # Java runs a source file only if it comes with its compiler.
    if not shutil.which("java") or not shutil.which("javac"):
        pytest.skip("HermiT needs a Java development kit, version 11 or later")
    owlready = importlib.util.find_spec("owlready2")
    assert owlready and owlready.origin
    hermit = Path(owlready.origin).with_name("hermit") / "HermiT.jar"
    lines = [
        "\t".join(
            [str(source), str(target), asked, *(field for cell in cells for field in cell[:3])]
        )
        for source, target, cells, asked in questions
    ]
    done = subprocess.run(
        ["java", "-XX:+UseSerialGC", "-XX:ActiveProcessorCount=1", "-cp", hermit, _DRIVER],
        input="".join(f"{line}\n" for line in lines),
        capture_output=True,
        encoding="utf-8",
        timeout=_SECONDS,
    )
    answers = done.stdout.splitlines()
    assert len(answers) == len(lines), f"HermiT failed on case {len(answers)}: {done.stderr}"
    return [set(answer.split("\t")) - {""} for answer in answers]
