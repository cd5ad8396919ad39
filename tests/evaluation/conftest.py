import pytest

from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.model import Alignment
from mamba_py.alignment.output import write_alignment


def write_ontology(path, name, classes, properties):
    declarations = [f":{entity} a owl:Class ." for entity in classes.split()]
    declarations += [f":{entity} a owl:ObjectProperty ." for entity in properties.split()]
    path.write_text(
        f"@prefix : <http://{name}.example/#> .\n"
        "@prefix owl: <http://www.w3.org/2002/07/owl#> .\n" + "\n".join(declarations)
    )


def write_cells(path, cells):
    """Cells are spelled `a:Paper=b:Article`."""
    pairs = [cell.replace(":", ".example/#").split("=") for cell in cells.split()]
    path.parent.mkdir(exist_ok=True)
    write_alignment(
        Alignment(tuple(Correspondence(f"http://{a}", f"http://{b}") for a, b in pairs)), path
    )


@pytest.fixture
def track(tmp_path):
    """Equal names find all but `Xylo = Quux`, and wrongly add `Bank = Bank`."""
    folder = tmp_path / "track"
    folder.mkdir()
    write_ontology(folder / "a.ttl", "a", "Paper Bank Xylo", "cites")
    write_ontology(folder / "B.ttl", "b", "Paper Quux", "cites")
    write_ontology(folder / "c.ttl", "c", "Paper Bank", "")
    write_cells(folder / "a-b.rdf", "a:Paper=b:Paper a:Xylo=b:Quux a:cites=b:cites")
    write_cells(folder / "a-c.rdf", "a:Paper=c:Paper")
    return folder


@pytest.fixture
def submission(tmp_path):
    folder = tmp_path / "submission"
    write_cells(folder / "A-B.RDF", "a:Paper=b:Paper a:cites=b:cites")
    write_cells(folder / "a-c.rdf", "a:Paper=c:Paper a:Bank=c:Bank")
    return folder
