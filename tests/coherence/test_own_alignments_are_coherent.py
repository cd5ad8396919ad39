from mamba_py.aligner import align
from mamba_py.evaluation.tracks import read_track
from tests.hermit import unsatisfiable_in_each


def test_hermit_finds_no_unsatisfiable_class_in_our_conference_alignments(data):
    cases = read_track(data / "tracks/conference")
    aligned = [(c.source, c.target, align(c.source, c.target).alignment) for c in cases]
    assert unsatisfiable_in_each(aligned) == [set()] * 21
