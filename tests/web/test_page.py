from mamba_py.aligner import align
from mamba_py.curation.decision_file import DecisionFile
from mamba_py.matching.decisions import Decision, Subject
from tests.web.curator import (
    GALLERY,
    MUSEUM,
    add,
    answer,
    confirmed,
    expect,
    on_file,
    press,
    select,
)


def test_a_full_review_exports_what_align_gives_under_its_decisions(
    museum, tab, examples, tmp_path
):
    page = tab(museum)
    select(page, "museum#Painting", "Painting = Picture")
    expect(page.locator(".entity").first).to_contain_text("A work in paint on canvas")
    expect(page.locator(".entity").last.locator(".shared").first).to_have_text("WorkOfArt")
    expect(page.locator("#why")).to_contain_text("synonyms")
    expect(page.locator("#rivals")).to_contain_text("Painting = OilPicture")
    press(page, "a", "Accepted: Painting = Picture. Saved.")
    assert on_file(museum.file) == {"accepted Painting = Picture"}

    select(page, "lecture", "Lecture = Talk")
    page.locator(".heading").get_by_role("button", name="Reject").click()
    confirmed(page, "− Lecture = Talk")

    page.keyboard.press("2")
    select(page, "exhibition", "“exhibition” = “exposition”")
    expect(page.locator("#carried li")).to_have_count(3)
    page.keyboard.press("r")
    answer(page, "− Exhibition = Exposition", "Reject")
    confirmed(page, "− TemporaryExhibition = TemporaryExposition")

    add(page, "Correspondence", "donor", "collector")
    confirmed(page, "+ Donor = Collector")
    add(page, "Two words that mean the same", "describes", "lists")
    answer(page, "Accepting this would", "Accept")
    confirmed(page, "Accepted: “describes” = “lists”")
    add(page, "Ignorable modifier", "", "entry")
    confirmed(page, "Accepted: Ignore “entry” in the target")
    assert on_file(museum.file) == {
        "accepted Painting = Picture",
        "rejected Lecture = Talk",
        "rejected exhibition = exposition",
        "accepted Donor = Collector",
        "accepted describes = lists",
        "accepted - = entry",
    }

    page.keyboard.press("e")
    with page.expect_download() as download:
        page.get_by_role("link", name="SSSOM").click()
    fresh = align(examples / "museum.ttl", examples / "gallery.ttl", decisions=museum.file)
    fresh.alignment.write(written := tmp_path / "aligned.sssom.tsv")
    assert download.value.suggested_filename == "museum-gallery.sssom.tsv"
    assert download.value.path().read_text("utf-8") == written.read_text("utf-8")


def test_the_keys_walk_the_list_and_a_decision_brings_the_next_row(museum, tab):
    page = tab(museum)
    second = page.locator("#row-1 span[title]:not(.mark)").all_inner_texts()
    page.keyboard.press("j")
    expect(page.locator("#detail h2")).to_have_text(" = ".join(second))
    press(page, "a", f"Accepted: {' = '.join(second)}")
    expect(page.locator("#detail h2")).not_to_have_text(" = ".join(second))
    expect(page.locator("#row-1")).to_have_attribute("aria-selected", "true")


def test_undo_goes_back_step_by_step_after_a_reload(museum, tab):
    page = tab(museum)
    select(page, "lecture", "Lecture = Talk")
    press(page, "a", "Accepted")
    page.keyboard.press("3")
    expect(page.locator(".heading .badge")).to_have_text("Accepted")
    press(page, "r", "Rejected")
    page.reload()
    expect(page.locator(".heading .badge")).to_have_text("Rejected")
    press(page, "u", "+ Lecture = Talk")
    assert on_file(museum.file) == {"accepted Lecture = Talk"}
    press(page, "Control+z", "The alignment is unchanged")
    assert on_file(museum.file) == set()
    expect(page.locator("#undo")).to_be_disabled()


def test_two_tabs_do_not_overwrite_each_other(museum, tab):
    one, other = tab(museum), tab(museum)
    select(one, "lecture", "Lecture = Talk")
    select(other, "lecture", "Lecture = Talk")
    other.route("**/api/state*", lambda route: route.abort())
    press(one, "r", "Rejected")
    press(other, "a", "Not saved: meanwhile this was rejected elsewhere")
    other.unroute("**/api/state*")
    expect(other.locator(".heading .badge")).to_have_text("Rejected")

    select(other, "visitor", "Visitor = Visitant")
    press(other, "a", "Accepted")
    expect(one.locator("#decided")).to_have_text("2")
    press(one, "u", "Undone: Lecture = Talk")
    assert on_file(museum.file) == {"accepted Visitor = Visitant"}


def test_an_edit_of_the_file_appears_on_the_page(museum, tab):
    page = tab(museum)
    select(page, "lecture", "Lecture = Talk")
    rejection = Decision(Subject.ENTITIES, MUSEUM + "Lecture", GALLERY + "Talk", False)
    DecisionFile(museum.file).record(rejection)
    expect(page.locator(".heading .badge")).to_have_text("Rejected")
    museum.file.write_text("not a table")
    expect(page.locator("#problem")).to_contain_text("decisions are SSSOM")


def test_a_hard_stop_loses_no_decision_and_no_undo(start, tab, examples, tmp_path):
    arguments = examples / "library.ttl", examples / "bookshop.owl", "--decisions", "mine.tsv"
    server = start(*arguments)
    page = tab(server)
    select(page, "illustrator", "Illustrator = Illustrator")
    press(page, "r", "Rejected")
    add(page, "Correspondence", "borrower", "customer")
    confirmed(page, "Accepted: Borrower = Customer")
    page.keyboard.press("m")
    page.locator("#add-comment").fill("asked the librarian")
    press(page, "Enter", "Commented")
    press(page, "x", "Retracted")
    server.process.kill()
    server.process.wait()
    expect(page.locator("#problem")).to_contain_text("The server does not answer")

    assert "mine.tsv (1 so far)" in start(*arguments, port=server.port).said
    expect(page.locator("#problem")).to_be_hidden()
    page.reload()
    expect(page.locator("#decided")).to_have_text("1")
    press(page, "u", "+ Borrower = Customer")
    assert "asked the librarian" in (tmp_path / "mine.tsv").read_text()
    page.keyboard.type("uu")
    confirmed(page, "− Borrower = Customer")
    assert on_file(tmp_path / "mine.tsv") == {"rejected Illustrator = Illustrator"}


def test_markup_shows_as_text_and_long_lists_come_in_pages(start, tab, tmp_path):
    markup = "<img src=x onerror=alert(1)><b>bold</b>"
    for name in ("one", "other"):
        (tmp_path / f"{name}.ttl").write_text(
            f"@prefix : <https://example.org/{name}#> .\n"
            "@prefix owl: <http://www.w3.org/2002/07/owl#> .\n"
            "@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"
            f':A a owl:Class ; rdfs:label "{markup}" ; rdfs:comment "{markup}" .\n'
            + "".join(f':C{n} a owl:Class ; rdfs:label "part {n}" .\n' for n in range(119))
        )
    page = tab(start("one.ttl", "other.ttl"))
    page.locator("#filter").select_option("mapped")
    expect(page.locator("#range")).to_contain_text("1–50 of 120")
    page.keyboard.press("]")
    expect(page.locator("#range")).to_contain_text("51–100 of 120")
    expect(page.locator("#rows li")).to_have_count(50)

    select(page, "bold", f"{markup} = {markup}")
    expect(page.locator(".definition").first).to_have_text(markup)
    expect(page.locator("#why")).to_contain_text("bold")
    press(page, "a", f"Accepted: {markup}")
    expect(page.locator("#row-0")).to_contain_text(markup)
    assert page.locator("main img, main b").count() == 0


def test_a_broad_match_and_a_missing_match_are_shown_and_can_be_retracted(museum, tab):
    file = DecisionFile(museum.file)
    file.record(Decision(Subject.ENTITIES, MUSEUM + "Lecture", GALLERY + "Talk", relation="<"))
    file.record(Decision(Subject.NO_MATCH, MUSEUM + "Curator", ""))
    page = tab(museum)
    page.keyboard.press("3")
    expect(page.locator("#detail h2")).to_have_text("Lecture is narrower than Talk")
    expect(page.locator("#gist")).to_contain_text("not mapped")
    press(page, "x", "Retracted")
    expect(page.locator("#detail h2")).to_have_text("Curator has no equivalent in the target")
    press(page, "x", "+ Curator = Curator")
    assert on_file(museum.file) == set()
