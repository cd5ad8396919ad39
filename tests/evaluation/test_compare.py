import json
import math
import sys
from statistics import fmean

import pytest
from scipy.stats import spearmanr

from mamba_py.aligner import align
from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.model import Alignment
from mamba_py.comparison import plot
from mamba_py.comparison.matrices import similarity_matrix
from mamba_py.errors import FileError, MambaError, MambaWarning
from mamba_py.evaluation.compare import compare, compare_result
from mamba_py.evaluation.tracks import read_track
from mamba_py.matrix import cesm
from mamba_py.matrix.select import select


@pytest.fixture(scope="module")
def pair(examples):
    return examples / "library.ttl", examples / "bookshop.owl"


@pytest.fixture(scope="module")
def result(pair):
    return align(*pair)


@pytest.fixture(scope="module")
def cells(result):
    return result.alignment.correspondences


def by_name(comparison):
    return {each.name: each for each in comparison.alignments}


def test_alignments_come_best_first_and_the_reference_has_no_say(result, cells):
    crossed = Alignment((Correspondence(cells[0].entity1, cells[1].entity2),))
    given = {"none": Alignment(()), "crossed": crossed, "two": Alignment(cells[:2])}
    blind = compare_result(result, given)
    assert [a.name for a in blind.alignments if a.name in given] == ["two", "crossed", "none"]
    told = compare_result(result, given, reference=Alignment((*crossed, cells[0])))
    assert told.disputed == blind.disputed
    assert [a.estimate for a in told.alignments] == [a.estimate for a in blind.alignments]
    assert by_name(told)["crossed"].true == pytest.approx((1, 0.5, 2 / 3))
    assert by_name(told)["two"].true == (0.5, 0.5, 0.5)
    assert "f1" not in blind.alignments[0].as_json()
    json.dumps(told.as_json(), allow_nan=False)


def test_cesm_and_its_scores_are_those_of_select(pair, result):
    found = by_name(compare_result(result, matcher="term", beta=0.8, seed=3))["CESM"]
    chosen = select(similarity_matrix(*pair, "term"), "cesm", beta=0.8, seed=3)
    assert found.size == len(chosen.pairs) > 0
    scores = [found.predictors[name] for name in ("mcd", "mwbm", "q")]
    assert scores == pytest.approx([chosen.mcd, chosen.mwbm, chosen.q])


def test_format_direction_and_repetition_make_no_difference(result, cells, tmp_path):
    paths = [tmp_path / name for name in ("a.rdf", "b.sssom.tsv", "c.json")]
    Alignment(cells[:3] * 2).write(paths[0])
    for path in paths[1:]:
        Alignment(tuple(Correspondence(c.entity2, c.entity1) for c in cells[:3])).write(path)
    found = [a for a in compare_result(result, paths * 2).alignments if a.origin == "given"]
    (alone,) = (a for a in compare_result(result, paths[0]).alignments if a.origin == "given")
    assert [a.name for a in found] == [str(path) for path in paths * 2]
    assert {(a.size, a.estimate) for a in found} == {(3, alone.estimate)}


def test_a_copy_of_the_map_alignment_ties_with_it(result):
    first, second, _ = compare_result(result, result.alignment).alignments
    assert (first.name, second.name) == ("alignment 1", "MAP")
    assert first.estimate == second.estimate


def test_unknown_entities_count_against_an_alignment(result, cells):
    stray = Correspondence("urn:nowhere", cells[0].entity2)
    given = {"clean": Alignment(cells[:3]), "stray": Alignment((*cells[:3], stray))}
    with pytest.warns(MambaWarning, match="stray: in 1 of 4 cells"):
        found = by_name(compare_result(result, given))
    clean, dirty = found["clean"], found["stray"]
    assert (dirty.size, dirty.unique, dirty.least_certain[0].label1) == (4, 1, "urn:nowhere")
    assert dirty.estimate.f1 < clean.estimate.f1
    assert dirty.predictors["mwbm"] == clean.predictors["mwbm"]
    assert dirty.predictors["mcd"] == pytest.approx(clean.predictors["mcd"] * math.sqrt(3 / 4))


def test_other_relations_are_left_out_with_a_warning(result, cells):
    given = {"mixed": Alignment((cells[0], cells[1]._replace(relation="<")))}
    with pytest.warns(MambaWarning, match="mixed: left out 1 of 2 cells"):
        assert by_name(compare_result(result, given))["mixed"].size == 1


def test_each_cell_is_agreed_or_names_who_found_it(result, cells):
    comparison = compare_result(
        result, [Alignment(cells[:2]), Alignment(cells[1:4]), Alignment(())]
    )
    alignments = comparison.alignments
    assert [cell[:2] for cell in comparison.agreed] == [cells[1][:2]]
    for at, each in enumerate(alignments):
        disputed = {cell[:2] for cell in comparison.disputed if at in cell.found_by}
        assert disputed == each.links - {cells[1][:2]}
        assert each.shared == tuple(len(each.links & other.links) for other in alignments)


def test_only_restricts_every_alignment_and_the_reference(pair, result):
    whole = result.alignment
    classes = {c[:2] for c in whole if whole.entities[c.entity1].kind == "class"}
    found = by_name(compare(*pair, {"whole": whole}, reference=whole, only="properties"))
    assert found["whole"].size == found["MAP"].size == len(whole) - len(classes) > 0
    assert found["whole"].true == (1, 1, 1)
    assert found["CESM"].links and not found["CESM"].links & classes


def test_an_ontology_without_entities_gives_zeros_and_a_plot(pair, tmp_path):
    empty = tmp_path / "empty.ttl"
    empty.write_text("<urn:o> a <http://www.w3.org/2002/07/owl#Ontology> .")
    with pytest.warns(MambaWarning, match="no class or property"):
        comparison = compare(pair[0], empty)
    for each in comparison.alignments:
        assert {each.size, *each.estimate, *each.predictors.values()} == {0}
    assert len(plot.draw(comparison).axes[0].lines) == 3


def test_a_matrix_too_large_for_cesm_is_noted(result, monkeypatch):
    assert compare_result(result).notes == ()
    monkeypatch.setattr(cesm, "MAX_SIZE", 2)
    (note,) = compare_result(result).notes
    assert "greedy match" in note


@pytest.mark.parametrize("setting", [{"matcher": "x"}, {"beta": math.nan}, {"seed": -1}])
def test_a_bad_setting_is_refused_before_any_file_is_read(setting):
    with pytest.raises(MambaError, match=f"{next(iter(setting))} must be"):
        compare("no.owl", "no.owl", **setting)


def test_a_bad_alignment_is_found_before_the_ontologies_are_read():
    with pytest.raises(FileError, match=r"no\.rdf"):
        compare("no.owl", "no.owl", ["no.rdf"])


def test_the_plot_has_each_alignment_and_a_front_that_trades_mwbm_for_mcd(result, cells, tmp_path):
    comparison = compare_result(result, {r"$\odd{$": Alignment(cells[:2])})
    front, *dots = (line.get_xydata().T for line in plot.draw(comparison).axes[0].lines)
    assert [dot.ravel().tolist() for dot in dots] == [
        [each.predictors["mwbm"], each.predictors["mcd"]] for each in comparison.alignments
    ]
    weights, deviations = front.round(9).tolist()
    assert weights == sorted(weights, reverse=True) and weights[0] > weights[-1]
    assert deviations == sorted(deviations)
    plot.write_plot(comparison, tmp_path / "front.png")
    assert (tmp_path / "front.png").read_bytes().startswith(b"\x89PNG")


def test_without_matplotlib_the_error_says_how_to_install_it(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(MambaError, match=r'pip install "\.\[plot\]"'):
        plot.check_plot(tmp_path / "front.png")


@pytest.mark.filterwarnings("ignore::mamba_py.errors.MambaWarning")
def test_on_conference_mcd_follows_precision_and_the_first_choice_beats_chance(data, monkeypatch):
    # CESM has no vote, so its quick variant leaves these figures as they are.
    monkeypatch.setattr(cesm, "MAX_SIZE", 0)
    monkeypatch.setattr(cesm, "_SAMPLES_OVER_BLOCKS", 0)
    gains, correlations = [], []
    for case in read_track(data / "tracks" / "conference"):
        files = sorted((data / "peers" / "conference").glob(f"*/{case.name.lower()}.rdf"))
        comparison = compare(case.source, case.target, files, reference=case.reference)
        given = [each for each in comparison.alignments if each.origin == "given"]
        assert len(given) == 12
        gains.append(given[0].true.f1 - fmean(each.true.f1 for each in given))
        scores = [(each.predictors["mcd"], each.true.precision) for each in given]
        correlations.append(spearmanr(scores).statistic)
    assert fmean(gains) >= 0.03
    assert fmean(correlations) >= 0.5
