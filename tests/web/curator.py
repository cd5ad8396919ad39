"""What a curator does on the review page, and a network that delays or loses its requests."""

import time

import pytest

from mamba_py.curation.decision_file import read_decisions
from mamba_py.ontology.names import local_name

expect = pytest.importorskip("playwright.sync_api").expect

MUSEUM, GALLERY = "https://example.org/museum#", "https://example.org/gallery#"
STEP = "**/api/decision"


def on_file(file):
    """Each decision as `accepted Lecture = Talk`, with `-` for an empty side."""
    return {
        f"{'accepted' if each.accepted else 'rejected'} {local_name(each.source) or '-'} "
        f"{local_name(each.relation)} {local_name(each.target) or '-'}"
        for each in (read_decisions(file) if file.exists() else ())
    }


def heading(page):
    return page.locator("#detail h2")


def select(page, search, title):
    page.locator("#search").fill(search)
    # The address has a topic again once the list for this search has arrived.
    page.wait_for_url(lambda url: "subject=" in url.partition("search=")[2])
    expect(heading(page)).to_have_text(title)
    page.keyboard.press("Enter")


def confirmed(page, text):
    expect(page.locator("#outcome")).to_contain_text(text)
    expect(page.locator("body.busy")).to_have_count(0)


def press(page, key, outcome):
    page.keyboard.press(key)
    confirmed(page, outcome)


def add(page, kind, source, target):
    page.keyboard.press("n")
    page.get_by_label(kind, exact=True).check()
    page.locator("#add-source").fill(source)
    page.locator("#add-target").fill(target)
    page.keyboard.press("Enter")


def answer(page, question, button):
    dialog = page.locator("#question-dialog")
    expect(dialog).to_contain_text(question)
    dialog.get_by_role("button", name=button).click()


class Delay:
    """The server takes the next step, and the page hears of it only on `end`."""

    def __init__(self, page):
        self._page, self._held = page, []
        page.route(STEP, lambda route: self._held.append((route, route.fetch())), times=1)

    def wait(self):
        deadline = time.monotonic() + 30
        while not self._held:
            assert time.monotonic() < deadline, "the page sent no step"
            self._page.evaluate("new Promise(requestAnimationFrame)")

    def end(self):
        self.wait()
        route, response = self._held.pop()
        route.fulfill(response=response)


def lose_reply(page):
    """The server takes the next step, and its answer never arrives."""

    def lose(route):
        route.fetch()
        route.abort()

    page.route(STEP, lose, times=1)
