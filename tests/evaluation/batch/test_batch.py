import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread

import pytest

from mamba_py.aligner import align
from mamba_py.alignment.formats import read_alignment, serialise
from mamba_py.errors import MambaError, MambaWarning
from mamba_py.evaluation.batch.run import batch
from mamba_py.matching.rules import RULES_FOLDER

pytestmark = pytest.mark.usefixtures("library")

BOOKS = ("library.ttl", "bookshop.owl")
CONFLICT = ("coherence-source.ttl", "coherence-target.ttl")
FIGURE = ("figure1-source.ttl", "figure1-target.ttl")


def run(pairs, output="out", **options):
    with ThreadPoolExecutor(2) as threads:
        return batch(pairs, output, executor=threads, **options)


def statuses(outcomes):
    return [outcome.status for outcome in outcomes]


def case(folder):
    Path(folder).mkdir()
    return tuple(map(shutil.copy, FIGURE, (f"{folder}/source.ttl", f"{folder}/target.ttl")))


def test_a_failed_pair_stops_no_other_and_a_rerun_does_only_what_is_missing():
    pairs = [("late.ttl", "bookshop.owl"), BOOKS, (*FIGURE, "figure")]
    first = run(pairs)
    assert statuses(first) == ["failed", "aligned", "aligned"]
    assert first[0].error.endswith("late.ttl: no such file or directory")
    assert Path("out/library-bookshop.rdf").read_bytes() == serialise(
        align(*BOOKS).alignment, "rdf"
    )

    shutil.copy("library.ttl", "late.ttl")
    Path("out/figure.rdf").unlink()
    second = run(pairs, time_limit=100)
    assert statuses(second) == ["aligned", "kept", "aligned"]
    assert second[1].objective == first[1].objective


@pytest.mark.parametrize(
    ("changed", "options", "reason"),
    [
        (FIGURE[0], {}, "its inputs have changed"),
        ("mine.mln", {}, "other options"),
        ("unrelated", {"one_to_one": True}, "other options"),
    ],
)
def test_a_stale_result_is_made_again_with_the_reason(changed, options, reason):
    shutil.copy(RULES_FOLDER / "paper.mln", "mine.mln")
    run([(*FIGURE, "x")], rules="mine.mln")
    with Path(changed).open("a") as file:
        file.write("\n")
    with pytest.warns(MambaWarning, match=reason):
        assert statuses(run([(*FIGURE, "x")], rules="mine.mln", **options)) == ["aligned"]


def test_a_changed_import_makes_a_result_stale():
    Path("root.ttl").write_text(
        "@prefix owl: <http://www.w3.org/2002/07/owl#> .\n"
        "<urn:root> a owl:Ontology ; owl:imports <library.ttl> ."
    )
    pairs = [("root.ttl", "bookshop.owl")]
    assert run(pairs)[0].correspondences > 5
    assert statuses(run(pairs)) == ["kept"]
    shutil.copy(FIGURE[0], "library.ttl")
    with pytest.warns(MambaWarning, match="a file that its inputs import has changed"):
        assert run(pairs)[0].correspondences < 5


@pytest.mark.filterwarnings("ignore::mamba_py.errors.MambaWarning")
def test_an_import_that_was_missing_and_has_come_makes_a_result_stale():
    Path("root.ttl").write_text(
        "@prefix owl: <http://www.w3.org/2002/07/owl#> .\n"
        "<urn:root> a owl:Ontology ; owl:imports <late.ttl>, <bookshop.owl>, <never.ttl> ."
    )
    pairs = [("root.ttl", FIGURE[1]), ("root.ttl", "bookshop.owl")]
    assert statuses(run(pairs)) == ["aligned", "aligned"]
    assert statuses(run(pairs)) == ["kept", "kept"]
    shutil.copy(FIGURE[0], "late.ttl")
    assert statuses(run(pairs)) == ["aligned", "aligned"]
    assert statuses(run(pairs)) == ["kept", "kept"]


@pytest.mark.parametrize(("name", "cause"), [("x", "has changed since"), ("y", "did not write")])
def test_a_file_that_someone_else_wrote_or_edited_is_never_replaced(name, cause):
    run([(*FIGURE, "x")])
    theirs = Path(f"out/{name}.rdf")
    theirs.write_text("a week's work")
    refused, other = run([(*FIGURE, name), BOOKS], one_to_one=True)
    assert statuses([refused, other]) == ["failed", "aligned"]
    assert cause in refused.error
    assert theirs.read_text() == "a week's work"


def test_a_file_saved_while_its_pair_runs_is_not_replaced():
    class Meddling(ThreadPoolExecutor):
        def submit(self, *task):
            Path("out/x.rdf").write_text("mine")
            return super().submit(*task)

    with Meddling(1) as threads:
        assert statuses(batch([(*FIGURE, "x")], "out", executor=threads)) == ["failed"]
    assert Path("out/x.rdf").read_text() == "mine"


def test_a_run_that_stopped_between_its_record_and_its_file_is_picked_up():
    file = run([(*FIGURE, "x")], rules="paper")[0].file
    older = file.read_bytes()
    with pytest.warns(MambaWarning, match="other options"):
        run([(*FIGURE, "x")])
    file.write_bytes(older)
    with pytest.warns(MambaWarning, match="an older run"):
        assert statuses(run([(*FIGURE, "x")])) == ["aligned"]


def test_a_result_cut_short_by_the_time_limit_is_not_done():
    with pytest.warns(MambaWarning, match="stopped at the time limit with a gap"):
        assert run([CONFLICT], rules="paper", time_limit=1e-9)[0].optimal is False
    with pytest.warns(MambaWarning, match="aligning again, as it had stopped at the time limit"):
        assert run([CONFLICT], rules="paper")[0].optimal is True


def test_equal_stems_get_names_that_do_not_depend_on_the_order():
    a, b = case("a"), case("b")
    names = [outcome.file.name for outcome in run([a, b])]
    assert re.fullmatch(r"source-target-a-\w{10}\.rdf source-target-b-\w{10}\.rdf", " ".join(names))
    assert [outcome.file.name for outcome in run([b, a], "other")] == names[::-1]


def test_a_pair_keeps_its_name_when_a_rival_is_added_or_runs_alone():
    a, b = case("a"), case("b")
    assert run([b])[0].file.name == "source-target.rdf"
    (rival,) = run([a])
    assert [(outcome.file.name, outcome.status) for outcome in run([a, b])] == [
        (rival.file.name, "kept"),
        ("source-target.rdf", "kept"),
    ]


def test_results_are_kept_when_the_whole_library_moves(library, monkeypatch):
    pairs = [case("a"), case("b"), FIGURE]
    before = [outcome.file for outcome in run(pairs)]
    monkeypatch.chdir(library.rename(library.with_name("moved")))
    assert [(o.file, o.status) for o in run(pairs)] == [(file, "kept") for file in before]


@pytest.mark.parametrize("name", ["../up", "/absolute", "a\\b", "..", "bookshop.owl", "TAKEN"])
def test_a_name_cannot_leave_the_folder_or_take_another_file(library, name):
    before = sorted(library.parent.rglob("*"))
    with pytest.raises(MambaError, match="pair 2: "):
        run([(*FIGURE, "taken"), (*BOOKS, name)], ".")
    assert sorted(library.parent.rglob("*")) == before


def test_a_default_name_avoids_an_input():
    trap = Path(shutil.copy("library.ttl", "library-bookshop.rdf"))
    assert statuses(run([BOOKS, (trap, "bookshop.owl")], ".")) == ["aligned", "aligned"]
    assert trap.read_bytes() == Path("library.ttl").read_bytes()


def test_a_link_is_not_followed_out_of_the_folder():
    Path("out").mkdir()
    Path("out/x.rdf").symlink_to("../elsewhere")
    assert statuses(run([(*FIGURE, "x")])) == ["failed"]
    assert not Path("elsewhere").exists()


def test_the_format_is_the_default_and_a_name_may_choose_another():
    outcomes = run([BOOKS, (*BOOKS, "books.json")], format="sssom.tsv")
    assert [o.file.name for o in outcomes] == ["library-bookshop.sssom.tsv", "books.json"]
    assert [o.file.read_text("utf-8")[0] for o in outcomes] == ["#", "{"]
    assert len(read_alignment(outcomes[0].file)) == len(align(*BOOKS).alignment)


def test_a_table_and_its_ontologies_may_be_urls(library):
    Path("pairs.tsv").write_text("\t".join(FIGURE))
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=library)) as web:
        Thread(target=web.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{web.server_port}"
        first, second = (run(f"{url}/pairs.tsv")[0] for _ in range(2))
        web.shutdown()
    assert first.source == f"{url}/figure1-source.ttl"
    assert first.file.name == "figure1-source-figure1-target.rdf"
    assert statuses([first, second]) == ["aligned", "kept"]
