"""What the page shows, and how a curator finds her way in it."""

import pytest

from mamba_py.alignment.formats import parse_alignment
from tests.web.curator import (
    GALLERY,
    MUSEUM,
    add,
    answer,
    confirmed,
    expect,
    heading,
    on_file,
    press,
    select,
)

PREFIXES = """
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix obo: <http://purl.obolibrary.org/obo/> .
"""
SOURCE = """
obo:AA_0000001 a owl:Class ; rdfs:label "body part"@en .
obo:AA_0000002 a owl:Class ; rdfs:label "skull"@en, "crâne"@fr .
obo:AA_0000003 a owl:Class ; rdfs:label "lorry"@en ; skos:altLabel "wagon"@en .
obo:AA_0000004 a owl:Class ; rdfs:label "old jaw"@en ; owl:deprecated true ;
    obo:IAO_0100001 obo:AA_0000005 .
obo:AA_0000005 a owl:Class ; rdfs:label "jaw"@en .
""" + "".join(
    f'obo:AA_00001{n:02} a owl:Class ; rdfs:label "rib {n}" ; rdfs:subClassOf obo:AA_0000001 .\n'
    for n in range(15)
)
TARGET = """
obo:BB_0000001 a owl:Class ; rdfs:label "body part"@en .
obo:BB_0000002 a owl:Class ; rdfs:label "crâne"@fr, "Schädel"@de .
obo:BB_0000003 a owl:Class ; rdfs:label "truck"@en .
obo:BB_0000005 a owl:Class ; rdfs:label "chops"@en .
"""


@pytest.fixture
def bones(start, tmp_path):
    (tmp_path / "a.ttl").write_text(PREFIXES + SOURCE, "utf-8")
    (tmp_path / "b.ttl").write_text(PREFIXES + TARGET, "utf-8")
    server = start("a.ttl", "b.ttl", "--decisions", "d.tsv")
    server.file = tmp_path / "d.tsv"
    return server


def test_reasons_are_plain_and_weights_come_on_request(museum, tab):
    page = tab(museum)
    select(page, "lecture", "Lecture = Talk")
    why = museum.http.get("api/why", params={"source": "Lecture", "target": "Talk"}).json()
    expect(page.locator("#gist")).to_have_text(why["summary"])
    expect(page.locator("#why .for li")).to_have_text(why["speaks_for"])
    expect(page.locator("#why details li").first).to_be_hidden()
    page.get_by_text("Weights and rules").click()
    expect(page.locator("#why details li")).to_have_text(why["details"])


def test_labels_neighbours_and_identifiers_lead_a_curator_through_an_ontology(bones, tab):
    page = tab(bones)
    select(page, "CRANE", "skull = Schädel")
    expect(page.locator(".chip.matched")).to_have_text(["crâne fr", "crâne fr"])
    expect(page.locator(".entity").last).to_contain_text("Schädel de")

    select(page, "body", "body part = body part")
    page.get_by_role("button", name="and 5 more").click()
    page.get_by_role("button", name="rib 14").click()
    expect(heading(page)).to_have_text("rib 14")
    page.reload()
    page.locator(".entity").get_by_role("button", name="body part").click()
    expect(heading(page)).to_have_text("body part = body part")
    page.go_back()
    expect(heading(page)).to_have_text("rib 14")

    add(page, "Correspondence", "AA:0000005", "BB:0000005")
    confirmed(page, "Accepted: jaw = chops")


def test_a_decision_on_an_obsolete_term_moves_to_its_replacement(bones, tab):
    obo = "http://purl.obolibrary.org/obo/"
    bones.file.write_text(
        "subject_id\tpredicate_id\tobject_id\tcomment\n"
        f"{obo}AA_0000004\tskos:exactMatch\t{obo}BB_0000005\tas in the atlas\n"
    )
    page = tab(bones)
    expect(page.locator("#idle")).to_contain_text("Obsolete terms are named by 1 decision")
    page.get_by_role("button", name="See the decisions").click()
    expect(page.locator("#detail")).to_contain_text('replaced by AA:0000005 "jaw"')
    page.get_by_role("button", name="Move the decision here").click()
    confirmed(page, "+ jaw = chops")
    expect(page.locator("#comment")).to_have_text("as in the atlas")
    assert on_file(bones.file) == {"accepted AA_0000005 = BB_0000005"}


def test_the_page_says_why_a_pair_would_outlast_its_words(start, tab, tmp_path):
    for name, labels in (("a", '"red van", "red rig"'), ("b", '"red vans", "red rigs"')):
        entity = f"obo:{name.upper()}_0000001 a owl:Class ; rdfs:label {labels} ."
        (tmp_path / f"{name}.ttl").write_text(PREFIXES + entity)
    page = tab(start("a.ttl", "b.ttl", "--rules", "paper"))
    page.keyboard.press("2")
    expect(heading(page)).to_contain_text("“")
    page.keyboard.press("r")
    expect(page.locator("#question")).to_contain_text("Rejecting this would change nothing")
    answer(page, "would stay, as “red ", "Cancel")
    confirmed(page, "Not saved")


def test_nodes_of_a_schema_have_their_paths_and_columns_are_columns(start, tab, tmp_path):
    element = '<element name="{}"><complexType><sequence>{}</sequence></complexType></element>'
    parts = "".join(element.format(name, '<element name="City"/>') for name in ("Buyer", "Seller"))
    order = element.format("Order", parts)
    xsd = f'<schema xmlns="http://www.w3.org/2001/XMLSchema">{order}</schema>'
    (tmp_path / "a.xsd").write_text(xsd)
    (tmp_path / "b.csv").write_text("buyer_city,seller_city,total\nOslo,Rome,3\n")
    page = tab(start("a.xsd", "b.csv"))
    add(page, "Correspondence", "city", "buyer_city")
    expect(page.locator("#add-note")).to_contain_text("No match for “city”")
    page.get_by_role("option", name="Order/Buyer/City").last.click()
    page.get_by_role("button", name="Why not?").click()
    expect(heading(page)).to_have_text("Order/Buyer/City = buyer_city")
    expect(page.locator(".entity h3")).to_have_text(["Source · element", "Target · column"])
    expect(page.locator(".entity .iri")).to_have_text(["a.xsd", "b.csv"])


def test_an_entity_without_a_partner_gets_a_relation_or_none_with_a_comment(museum, tab):
    page = tab(museum)
    page.keyboard.press("4")
    select(page, "restorer", "Restorer")
    page.keyboard.press("a")
    expect(page.locator("#hint")).to_contain_text("Choose a candidate")
    press(page, "0", "Accepted: Restorer has no equivalent in the target")

    select(page, "auction", "Auction")
    page.locator("#candidates").get_by_role("button", name="Relate").first.click()
    page.locator("#add-source").fill("event")
    page.locator("#add-statement").select_option("broader")
    page.locator("#add-comment").fill("<b>sales</b> only")
    press(page, "Enter", "Accepted: Event is broader than Auction")
    assert on_file(museum.file) == {"accepted Restorer = -", "accepted Event > Auction"}
    exported = museum.http.get("api/export/sssom.tsv").text
    assert all(text in exported for text in ("skos:narrowMatch", "<b>sales</b> only"))


def test_an_entity_is_listed_with_its_nearest_candidate_and_gives_way_once_it_has_one(museum, tab):
    page = tab(museum)
    page.keyboard.press("4")
    nearest = page.locator("#candidates .link").first.inner_text()
    entity = heading(page).inner_text()
    expect(page.locator("#row-0 i")).to_have_text(f"{nearest}?")
    page.locator("#candidates").get_by_role("button", name="Relate").first.click()
    page.locator("#add-statement").select_option("close")
    press(page, "Enter", "is close to")
    expect(heading(page)).not_to_have_text(entity)
    expect(page.locator("#row-0")).to_have_attribute("aria-selected", "true")


def test_any_pair_takes_another_relation_and_keeps_its_comment(museum, tab):
    page = tab(museum)
    select(page, "lecture", "Lecture = Talk")
    page.keyboard.press("m")
    page.locator("#add-statement").select_option("narrower")
    page.locator("#add-comment").fill("talks include tours")
    press(page, "Enter", "− Lecture = Talk")
    page.keyboard.press("3")
    expect(page.locator("#comment")).to_have_text("talks include tours")
    page.keyboard.press("m")
    page.locator("#add-statement").select_option("close")
    page.get_by_role("button", name="Save").click()
    confirmed(page, "Accepted: Lecture is close to Talk")
    expect(page.locator("#comment")).to_have_text("talks include tours")
    assert on_file(museum.file) == {"accepted Lecture closeMatch Talk"}
    press(page, "u", "Undone")
    cells = parse_alignment(museum.http.get("api/export/rdf").content, "export")
    assert (MUSEUM + "Lecture", GALLERY + "Talk", "<") in [cell[:3] for cell in cells]


def test_a_search_tells_of_the_decided_pairs_that_the_filter_hides(museum, tab):
    page = tab(museum)
    select(page, "lecture", "Lecture = Talk")
    press(page, "a", "Accepted")
    expect(page.locator("#filtered")).to_contain_text("The filter hides 1 matching row")
    page.get_by_role("button", name="Show all").click()
    expect(page.locator(".heading .badge")).to_have_text("Accepted")


def test_back_and_a_reload_keep_the_place(museum, tab):
    page = tab(museum)
    page.keyboard.type("jjj")
    fourth = heading(page).inner_text()
    page.keyboard.press("2")
    expect(heading(page)).to_contain_text("“")
    for again in (page.go_back, page.reload):
        again()
        expect(heading(page)).to_have_text(fourth)
        expect(page.locator("#row-3")).to_have_attribute("aria-selected", "true")


def test_idle_rows_and_a_failed_export_are_shown(museum, tab):
    museum.file.write_text(
        "subject_id\tpredicate_id\tobject_id\tmapping_justification\n"
        f"{MUSEUM}Donor\tskos:exactMatch\t{GALLERY}Collector\tsemapv:LexicalMatching\n"
    )
    page = tab(museum)
    expect(page.locator("#idle")).to_contain_text("line 2: nothing is decided by 1 row(s) made by")
    museum.file.write_text("half an edit")
    page.keyboard.press("e")
    page.get_by_role("link", name="SSSOM").click()
    expect(page.locator("#export-note")).to_contain_text("Not exported")


def test_nothing_is_wider_than_a_phone(museum, tab):
    page = tab(museum)
    page.set_viewport_size({"width": 390, "height": 844})
    too_wide = """[...document.querySelectorAll("body, header, nav, .pager, #detail, .card")]
        .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.outerHTML)"""
    for key, shown in (("1", "#why details"), ("2", "#preview p"), ("4", "#candidates")):
        page.keyboard.press(key)
        page.locator(shown).wait_for()
        assert page.evaluate(too_wide) == []
        # In one step, since the page may replace a card between finding and measuring it.
        page.wait_for_function("() => document.querySelector('.card')?.offsetWidth > 350")


def test_a_column_shows_its_commonest_values_as_text(start, tab, tmp_path):
    values = ["Oslo", "<b>Rome</b>", "<b>Rome</b>", "x" * 500, *(f"town {n}" for n in range(9))]
    (tmp_path / "a.csv").write_text("\n".join(["city", *values]))
    (tmp_path / "b.csv").write_text("City\n")
    page = tab(start("a.csv", "b.csv"))
    shown = ["<b>Rome</b>", "Oslo", "x" * 59 + "…", "town 0", "town 1"]
    expect(page.locator(".entity .value")).to_have_text(shown)
    expect(page.locator(".entity dt", has_text="Values")).to_have_count(1)


def test_accepting_in_bulk_first_lists_the_other_pairs_that_would_move(start, tab, data, tmp_path):
    folder = data / "schemas/xsd-samples"
    page = tab(start(folder / "purchase-order-CIDX.xsd", folder / "purchase-order-Excel.xsd"))
    for button, outcome in (("Cancel", "Not saved"), ("Accept", "− PO/POBillTo = ")):
        assert list(tmp_path.glob("*.tsv")) == []
        page.keyboard.press("b")
        expect(page.locator("#bulk-dialog")).to_be_visible()
        page.keyboard.press("Enter")
        answer(page, "− PO/POBillTo = PurchaseOrder/InvoiceTo/Address", button)
        confirmed(page, outcome)


def test_a_label_that_matched_without_its_brackets_is_marked(start, tab, tmp_path):
    for name, label in (("a", "rock (music)"), ("b", "rock")):
        entity = f'obo:{name.upper()}_0000001 a owl:Class ; rdfs:label "{label}" .'
        (tmp_path / f"{name}.ttl").write_text(PREFIXES + entity)
    page = tab(start("a.ttl", "b.ttl"))
    expect(page.locator(".chip.matched")).to_have_text(["rock (music)", "rock"])
    expect(page.locator("#words")).to_have_count(0)
