from functools import cache
from itertools import combinations

import pytest

from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.formats import read_alignment
from mamba_py.alignment.model import Alignment
from mamba_py.coherence.check import check
from mamba_py.coherence.repair import repair
from mamba_py.errors import MambaWarning
from mamba_py.matching.decisions import Decisions
from mamba_py.ontology.reader import read_ontology
from mamba_py.ontology.reasoning.reasoner import Reasoner
from tests.hermit import confirms, unsatisfiable_in_each
from tests.matching.sketch import sketch
from tests.ontology.reasoning.random_pairs import random_pair

SOURCE = sketch("a", "A B C D", disjoint=["AB", "AC"], properties=[("p", "A", None)])
TARGET = sketch("b", "A B C D", below=["BA", "CA"], properties=[("p", "D", None)])


def cell(one, other, confidence=1.0, relation="="):
    return Correspondence(f"{SOURCE.iri}#{one}", f"{TARGET.iri}#{other}", relation, confidence)


def removed(*cells, **options):
    return list(repair(SOURCE, TARGET, Alignment(cells), **options).removed)


@pytest.mark.parametrize("solver", ["cbc", "highs"])
@pytest.mark.parametrize("scale", [1, 1e30])
def test_two_weaker_cells_outweigh_a_stronger_one(solver, scale):
    strong, *weak = (
        cell("A", "A", 0.9 * scale),
        cell("B", "B", 0.5 * scale),
        cell("C", "C", scale / 2),
    )
    assert removed(strong, *weak, solver=solver) == [strong]


def test_a_worthless_cell_goes_only_if_it_conflicts():
    conflicting = cell("B", "B", 0.0)
    assert removed(cell("A", "A", 0.1), conflicting, cell("D", "D", -1.0)) == [conflicting]


def test_a_coherent_alignment_comes_back_unchanged():
    backwards = Correspondence(f"{TARGET.iri}#D", f"{SOURCE.iri}#D", "<", 0.3)
    cells = cell("D", "A", 0.0), cell("D", "B"), cell("A", "B", 1, "?"), cell("X", "A"), backwards
    given = Alignment((*cells, cell("D", "B")), "one", "other")
    with pytest.warns(MambaWarning, match="in 1 of 6 cells"):
        done = repair(SOURCE, TARGET, given)
    assert (done.alignment, done.optimal, done.objective) == (given, True, 4.3)
    assert repair(SOURCE, TARGET, Alignment(())).alignment == Alignment(())


def test_an_unsatisfiable_property_alone_is_reported_and_removes_nothing():
    cells = cell("p", "p"), cell("B", "D")
    found = check(SOURCE, TARGET, Alignment(cells))
    assert found.coherent
    assert [(each.is_class, each.cells) for each in found.conflicts] == [(False, (0, 1))]
    assert removed(*cells) == []


def test_running_out_of_time_still_gives_a_coherent_alignment():
    cells = cell("A", "A", 0.9), cell("B", "B", 0.5), cell("C", "C", 0.5)
    done = repair(SOURCE, TARGET, Alignment(cells), time_limit=1e-9)
    assert done.objective + done.gap >= 1.0
    assert check(SOURCE, TARGET, done.alignment).coherent


@pytest.mark.parametrize("seed", range(20))
def test_repair_equals_brute_force(seed, tmp_path):
    *paths, cells = random_pair(seed, tmp_path)
    ontologies = [read_ontology(path) for path in paths]
    subsets = (s for size in range(len(cells) + 1) for s in combinations(cells, size))
    best = next(
        subset
        for subset in sorted(subsets, key=lambda s: -sum(each.confidence for each in s))
        if not Reasoner(*ontologies).conflicts([each[:3] for each in subset])
    )
    done = repair(*ontologies, Alignment(tuple(cells)))
    assert done.objective == pytest.approx(sum(each.confidence for each in best))
    assert check(*ontologies, done.alignment).coherent


@pytest.fixture(scope="module")
def archived(data):
    """For a pattern of files: the paths of the two ontologies, and the arguments of `check`."""
    folder, read = data / "tracks" / "conference" / "ontologies", cache(read_ontology)
    ontologies = {path.stem.lower(): path for path in folder.iterdir()}

    def archived(pattern):
        for file in sorted((data / "peers" / "conference").glob(pattern)):
            paths = [ontologies[name] for name in file.stem.lower().split("-")]
            yield paths, (*map(read, paths), read_alignment(file))

    return archived


@pytest.mark.filterwarnings("ignore::mamba_py.errors.MambaWarning")
def test_hermit_confirms_every_conflict_in_the_archived_alignments(archived):
    claims = {}
    for paths, inputs in archived("*/*.rdf"):
        found = check(*inputs)
        for conflict in found.conflicts:
            if conflict.is_class:
                cells = tuple(each[:3] for each in found.correspondences(conflict))
                claims[*paths, cells, conflict.entity] = None
    assert len(claims) > 200
    assert [claim for claim, holds in zip(claims, confirms(claims), strict=True) if not holds] == []


@pytest.mark.filterwarnings("ignore::mamba_py.errors.MambaWarning")
def test_hermit_finds_logmaplt_coherent_after_repair(archived):
    repaired, incoherent = [], 0
    for paths, inputs in archived("LogMapLt/*.rdf"):
        done = repair(*inputs)
        assert check(*inputs).coherent == (not done.removed)
        incoherent += bool(done.removed)
        repaired.append((*paths, done.alignment))
    assert incoherent == 6
    assert unsatisfiable_in_each(repaired) == [set()] * 21


def test_decisions_and_one_to_one_bind_a_repair(examples):
    source, target = (examples / f"coherence-{side}.ttl" for side in ("source", "target"))

    def iris(e, f):
        return (
            f"https://example.org/coherence-source#{e}",
            f"https://example.org/coherence-target#{f}",
        )

    weak, strong = iris("PaperAuthor", "Author"), iris("Reviewer", "Reviewer")
    spare = [iris("PaperDeadline", "Deadline"), iris("PaperDeadline", "Unknown")]
    cells = zip((weak, strong, *spare), (0.6, 0.9, 0.8, 0.7), strict=True)
    alignment = Alignment(tuple(Correspondence(*pair, "=", value) for pair, value in cells))

    def kept(**options):
        with pytest.warns(MambaWarning):
            return [cell[:2] for cell in repair(source, target, alignment, **options).alignment]

    assert kept() == [strong, *spare]
    assert kept(one_to_one=True) == [strong, spare[0]]
    assert kept(decisions=Decisions.on_entities([weak], [spare[0]])) == [weak, spare[1]]
    assert kept(only="properties") == []
