"""The file gets the decisions that the curator made, all of them and no others."""

from statistics import median_high

import pytest

from mamba_py.curation.decision_file import DecisionFile
from mamba_py.matching.decisions import Decision, Subject
from tests.web.curator import (
    GALLERY,
    MUSEUM,
    STEP,
    Delay,
    add,
    answer,
    confirmed,
    expect,
    heading,
    lose_reply,
    on_file,
    press,
    select,
)


def test_a_double_click_decides_one_row_however_fast_the_server_is(museum, tab):
    page = tab(museum)
    first = heading(page).inner_text()
    page.locator(".heading").get_by_role("button", name="Reject").hover()
    page.mouse.down()
    page.mouse.up()
    confirmed(page, f"Rejected: {first}")
    page.locator(".heading").get_by_role("button", name="Reject").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(page.locator("#hint")).to_have_text("A double click counts once.")
    assert on_file(museum.file) == {f"rejected {first}"}


def test_a_key_does_not_decide_a_row_that_has_only_just_appeared(museum, tab):
    page = tab(museum)
    first = heading(page).inner_text()
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.keyboard.press("r")
    expect(heading(page)).not_to_have_text(first)
    page.keyboard.press("r")
    expect(page.locator("#hint")).to_contain_text("had only just appeared")
    assert on_file(museum.file) == {f"rejected {first}"}


def test_what_is_done_during_a_solve_waits_its_turn(museum, tab):
    page = tab(museum)
    select(page, "lecture", "Lecture = Talk")
    delay = Delay(page)
    page.keyboard.type("rr")
    expect(page.locator("#hint")).to_have_text("That is rejected already.")
    select(page, "visitor", "Visitor = Visitant")
    page.keyboard.type("rua")
    add(page, "Correspondence", "donor", "collector")
    expect(page.locator("#saving")).to_contain_text("4 more waiting")
    delay.end()
    confirmed(page, "Accepted: Donor = Collector")
    assert on_file(museum.file) == {
        "rejected Lecture = Talk",
        "accepted Visitor = Visitant",
        "accepted Donor = Collector",
    }


def test_a_late_reply_does_not_move_a_curator_who_has_gone_on(museum, tab):
    page = tab(museum)
    delay = Delay(page)
    page.keyboard.type("ajj")
    third = heading(page).inner_text()
    delay.end()
    confirmed(page, "Accepted")
    expect(heading(page)).to_have_text(third)


def test_undo_reverses_the_right_step_after_lost_replies(museum, tab):
    page = tab(museum)
    select(page, "visitor", "Visitor = Visitant")
    press(page, "a", "Accepted")
    select(page, "lecture", "Lecture = Talk")
    lose_reply(page)
    press(page, "r", "− Lecture = Talk")
    lose_reply(page)
    press(page, "u", "Undone: Lecture = Talk")
    assert on_file(museum.file) == {"accepted Visitor = Visitant"}


@pytest.mark.parametrize("has_arrived", [True, False])
def test_a_step_outlasts_a_reload_before_its_answer(museum, tab, has_arrived):
    page = tab(museum)
    select(page, "lecture", "Lecture = Talk")
    page.route(STEP, lambda route: (has_arrived and route.fetch(), route.abort()))
    page.keyboard.press("r")
    expect(page.locator("#saving")).to_contain_text("No answer yet")
    page.goto(museum.url + "static/icon.svg")
    page.unroute_all(behavior="ignoreErrors")
    page.goto(museum.url)
    confirmed(page, "Rejected: Lecture = Talk")
    press(page, "u", "Undone")
    assert on_file(museum.file) == set()
    expect(page.locator("#undo")).to_be_disabled()


def test_an_undo_that_clashes_does_not_block_the_steps_before_it(museum, tab):
    page = tab(museum)
    select(page, "lecture", "Lecture = Talk")
    press(page, "r", "Rejected")
    add(page, "Correspondence", "person", "person")
    confirmed(page, "Accepted: Person = Person")
    press(page, "x", "Retracted")
    clashing = Decision(Subject.ENTITIES, MUSEUM + "Painter", GALLERY + "Event")
    DecisionFile(museum.file).record(clashing)
    page.keyboard.press("u")
    answer(page, "Painter = Event", "Cancel")
    confirmed(page, "The next undo goes to the step before")
    press(page, "u", "meanwhile this was retracted")
    press(page, "u", "Undone: Lecture = Talk")
    assert on_file(museum.file) == {"accepted Painter = Event"}


def test_a_refused_decision_offers_to_retract_the_one_that_it_clashes_with(museum, tab):
    page = tab(museum)
    add(page, "Correspondence", "person", "person")
    confirmed(page, "Accepted: Person = Person")
    before = museum.file.read_bytes()
    add(page, "Correspondence", "donor", "auction")
    answer(page, "Person = Person", "Cancel")
    expect(page.locator("#add-note")).to_contain_text("clashes with accepted Person = Person")
    assert museum.file.read_bytes() == before
    page.get_by_role("button", name="Save").click()
    answer(page, "Person = Person", "Retract this")
    confirmed(page, "Accepted: Donor = Auction; retracted Person = Person")
    assert on_file(museum.file) == {"accepted Donor = Auction"}
    press(page, "u", "Undone")
    assert on_file(museum.file) == {"accepted Person = Person"}


@pytest.mark.parametrize(
    ("button", "also"), [("Replace", {"rejected Sculptor = Sculptor"}), ("Keep both", set())]
)
def test_a_second_partner_is_accepted_only_after_a_question(museum, tab, button, also):
    page = tab(museum)
    add(page, "Correspondence", "sculptor", "collector")
    expect(page.locator("#question")).to_contain_text("Sculptor = Sculptor")
    assert on_file(museum.file) == set()
    answer(page, "Replace the present partner?", button)
    confirmed(page, "+ Sculptor = Collector")
    assert on_file(museum.file) == {"accepted Sculptor = Collector", *also}
    press(page, "u", "Undone")
    assert on_file(museum.file) == set()


@pytest.mark.parametrize(
    ("kind", "source", "target"),
    [
        ("Correspondence", "Donor", "collec"),
        ("Correspondence", "Donor", "Kollektor"),
        ("Two words that mean the same", "donor", "collecter"),
    ],
)
def test_add_saves_no_guess(museum, tab, kind, source, target):
    page = tab(museum)
    add(page, kind, source, target)
    expect(page.locator("#add-note")).to_contain_text(f"No match for “{target}” in the target")
    assert on_file(museum.file) == set()
    page.keyboard.press("ArrowDown")
    expect(page.locator("#add-target-choices [aria-selected=true]")).to_contain_text("ollector")


@pytest.mark.parametrize("is_moved", [True, False])
def test_decisions_that_vanish_from_the_file_are_offered_back(museum, tab, is_moved):
    page = tab(museum)
    select(page, "visitor", "Visitor = Visitant")
    press(page, "a", "Accepted")
    in_the_editor = museum.file.read_bytes()
    select(page, "lecture", "Lecture = Talk")
    page.keyboard.press("m")
    page.locator("#add-statement").select_option("different")
    page.locator("#add-comment").fill("a talk may be a tour")
    press(page, "Enter", "Rejected")
    if is_moved:
        museum.file.unlink()
    else:
        museum.file.write_bytes(in_the_editor)
    page.reload()
    expect(page.locator("#vanished")).to_contain_text("rejected Lecture = Talk")
    expect(page.locator("#vanished li")).to_have_count(1 + is_moved)
    page.get_by_role("button", name="Restore", exact=True).click()
    confirmed(page, "Restored")
    expect(page.locator("#vanished")).to_be_hidden()
    assert on_file(museum.file) == {"accepted Visitor = Visitant", "rejected Lecture = Talk"}
    assert "a talk may be a tour" in museum.file.read_text()


def test_rows_that_were_deleted_on_purpose_can_be_let_go(museum, tab):
    page = tab(museum)
    press(page, "a", "Accepted")
    museum.file.write_text("")
    page.get_by_role("button", name="Let them go").click()
    expect(page.locator("#vanished")).to_be_hidden()
    assert on_file(museum.file) == set()


def test_a_decision_on_words_shows_its_effect_before_it_is_made(museum, tab):
    page = tab(museum)
    page.keyboard.press("2")
    select(page, "lecture", "“lecture” = “talk”")
    expect(page.locator("#preview")).to_contain_text("would remove 1 correspondence")
    add(page, "Correspondence", "lecture", "talk")
    confirmed(page, "Accepted")
    add(page, "Ignorable modifier", "donor", "")
    answer(page, "Accepting this would change nothing", "Accept")
    confirmed(page, "The alignment is unchanged")
    expect(page.locator("#detail")).to_contain_text("No correspondence rests on this decision")


def test_the_rest_is_accepted_in_one_step_which_ends_the_review_and_can_be_undone(museum, tab):
    page = tab(museum)
    expect(page.locator("#tally")).to_contain_text("0 decided")
    left = museum.http.get("api/undecided").json()
    least = median_high(pair["confidence"] for pair in left)
    sure = sum(pair["confidence"] >= least for pair in left)
    assert 0 < sure < len(left)
    page.keyboard.press("b")
    page.locator("#bulk-least").fill(str(least))
    page.get_by_role("button", name=f"Accept {sure}").click()
    expect(page.locator("#question")).to_contain_text("Accepting this would")
    assert on_file(museum.file) == set()
    lose_reply(page)
    answer(page, f"Accepting {sure} pairs changes others", "Accept")
    confirmed(page, f"with {sure - 1} other decisions")
    expect(page.locator("#tally")).to_contain_text(f"{sure} decided")
    assert len(on_file(museum.file)) == sure
    press(page, "u", "Undone")
    assert on_file(museum.file) == set()

    page.keyboard.press("b")
    page.locator("#bulk-least").fill("0")
    press(page, "Enter", f"with {len(left) - 1} other decisions")
    while misses := museum.http.get("api/rows").json()["rows"]:
        changes = [row | {"previous": None, "verdict": "rejected"} for row in misses]
        museum.http.post("api/decision", json={"changes": changes}).raise_for_status()
    page.goto(museum.url)
    expect(page.locator("#end")).to_contain_text(f"Nothing is left to review: {len(left)} accepted")
