import ast
import inspect
import subprocess
import sys
from pathlib import Path

import mamba_py
from mamba_py.alignment.content import Correspondence, Described
from mamba_py.alignment.model import Alignment
from mamba_py.cli.main import COMMANDS


def loaded_by(code):
    script = f"{code}\nimport sys; print(*sys.modules)"
    output = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    return set(output.stdout.split())


def test_importing_the_package_or_the_command_line_loads_nothing_heavy():
    assert not loaded_by("import mamba_py, mamba_py.cli.main") & {"numpy", "lxml", "lark", "rich"}


def test_aligning_loads_no_library_that_it_has_no_use_for(examples):
    pair = str(examples / "library.ttl"), str(examples / "bookshop.owl")
    loaded = loaded_by(f"import mamba_py; mamba_py.align(*{pair})")
    assert "numpy" in loaded
    assert not loaded & {"nltk", "scipy", "rdflib", "owlready2"}
    unused = "alignment.formats", "explanation.why", "ontology.obo", "ontology.schemas.frames"
    assert not loaded & {f"mamba_py.{name}" for name in unused}


def test_checking_loads_no_arrays_and_no_lexicon():
    assert not loaded_by("import mamba_py; mamba_py.check") & {"numpy", "rapidfuzz"}


def test_every_command_has_a_documented_function():
    names = {"matrix": "similarity_matrix"}
    for command in COMMANDS:
        function = getattr(mamba_py, names.get(command, command))
        assert inspect.isfunction(function)
        assert function.__doc__


def test_type_checkers_see_the_names_that_programs_get():
    tree = ast.parse(Path(mamba_py.__file__).read_text(encoding="utf-8"))
    typed = {node.asname for node in ast.walk(tree) if isinstance(node, ast.alias) and node.asname}
    assert typed == {getattr(mamba_py, name).__name__ for name in mamba_py.__all__}


def test_a_notebook_shows_labels_as_text():
    entities = {"urn:a": Described("<b>bold</b>", "class")}
    html = Alignment((Correspondence("urn:a", 'urn:"b'),), entities=entities)._repr_html_()
    assert (
        '<td title="urn:a">&lt;b&gt;bold&lt;/b&gt;</td><td>=</td><td title="urn:&quot;b">' in html
    )
