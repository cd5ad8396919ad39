import pytest

from mamba_py.errors import FileError, MambaWarning
from mamba_py.evaluation.tracks import read_track

pytestmark = pytest.mark.filterwarnings("error")


def lay_out(folder, names):
    for name in names.split():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    return folder


def cases(folder):
    return [(name, *(file.name for file in files)) for name, *files in read_track(folder)]


def test_case_folders_are_found_whatever_their_extensions_and_clutter(tmp_path):
    lay_out(tmp_path, "B/source.obo.gz B/target.obo.gz B/reference.rdf B/source.png README.md")
    lay_out(tmp_path, "a/Source.OWL a/target.ttl a/Reference.xml a/._target.ttl")
    lay_out(tmp_path, "__MACOSX/reference.rdf .trash/reference.rdf")
    assert cases(tmp_path) == [
        ("a", "Source.OWL", "target.ttl", "Reference.xml"),
        ("B", "source.obo.gz", "target.obo.gz", "reference.rdf"),
    ]


def test_one_case_folder_is_a_track_under_its_own_name(tmp_path, monkeypatch):
    monkeypatch.chdir(lay_out(tmp_path / "x-y", "source.owl target.owl reference.rdf"))
    assert cases(".") == [("x-y", "source.owl", "target.owl", "reference.rdf")]


def test_the_unpacked_anatomy_archive_is_a_track(tmp_path):
    lay_out(tmp_path, "human.owl mouse.owl reference.rdf trivial.rdf")
    assert cases(tmp_path) == [("mouse-human", "mouse.owl", "human.owl", "reference.rdf")]


@pytest.mark.parametrize(("onto", "ref"), [("", ""), ("ontologies/", "references/")])
def test_references_name_their_ontologies_in_any_letter_case(tmp_path, onto, ref):
    lay_out(tmp_path, f"{onto}Library.owl {onto}shopOf.owl {onto}unused.owl")
    lay_out(tmp_path, f"{ref}library-shopof.rdf __MACOSX/library-shopof.rdf")
    assert cases(tmp_path) == [
        ("library-shopof", "Library.owl", "shopOf.owl", "library-shopof.rdf")
    ]


def test_ontology_names_may_hold_hyphens_and_dots(tmp_path):
    lay_out(tmp_path, "my-shop.rdf go-1.2.obo.gz my-shop-go-1.2.rdf")
    assert cases(tmp_path) == [
        ("my-shop-go-1.2", "my-shop.rdf", "go-1.2.obo.gz", "my-shop-go-1.2.rdf")
    ]


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ("a.owl b.owl a-b.rdf a-gone.rdf", "a-gone.rdf: skipped"),
        ("a-b/source.owl a-b/target.owl a-b/reference.rdf c/source.owl c/target.owl", "c: skipped"),
    ],
)
def test_an_incomplete_case_is_never_skipped_in_silence(tmp_path, names, message):
    with pytest.warns(MambaWarning, match=message):
        assert [case.name for case in read_track(lay_out(tmp_path, names))] == ["a-b"]


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ("", "no test case found: a track holds"),
        ("a.owl b.owl", "no test case found"),
        ("track/x/source.owl track/x/target.owl track/x/reference.rdf", "no test case found"),
        ("x/source.owl x/reference.rdf", r"x: the test case has a reference but no target\.\*"),
        ("source.owl source.ttl target.owl reference.rdf", "source.ttl could be 'source' too"),
        ("a.owl b.owl ra1/a-b.rdf ra2/a-b.rdf", "ra2/a-b.rdf could be 'a-b' too"),
        ("a.owl a-b.owl b-c.owl c.owl a-b-c.rdf", "could mean a with b-c or a-b with c"),
    ],
)
def test_a_folder_that_is_no_clear_track_is_refused(tmp_path, names, message):
    with pytest.raises(FileError, match=message):
        read_track(lay_out(tmp_path, names))


def test_the_public_tracks_have_all_their_cases(data):
    sizes = {track.name: len(read_track(track)) for track in (data / "tracks").iterdir()}
    assert {name: size for name, size in sizes.items() if size != 1} == {
        "benchmark": 4,
        "conference": 21,
        "dh": 4,
    }
