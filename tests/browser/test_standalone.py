"""What a standalone phone's scripts add: the invitation to install, and "Keep a copy"."""

import json
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from scorekeeper.services import Services
from scorekeeper.web.app import create_app
from scorekeeper.web.host import Host
from tests.browser.accessibility.legibility import SPILLING, UNFOLD, hard_to_see_or_tap
from tests.games import REFERENCE_ROUND, REFERENCE_RULES, TWO_TEAMS
from tests.web.test_standalone import upload
from tests.web.visitor import Visitor

# A share sheet that answers each call with the next of `refusals`, and then takes the file.
SHARE_SHEET = """
window.refusals = [];
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
    if (refusals.length) throw new DOMException("", refusals.shift());
    window.shared = { name: file.name, mimeType: file.type, text: await file.text() };
};"""


@pytest.fixture
def server(services):
    app = create_app(services, Host(standalone=True))
    listening = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=listening.serve_forever, args=[0.05]).start()
    yield SimpleNamespace(port=listening.port, client=app.test_client())
    listening.shutdown()
    listening.server_close()


def finished_game(server):
    made = server.client.post("/api/v1/games", json={"rules": REFERENCE_RULES, "sides": TWO_TEAMS})
    for n in range(8):
        slot = f"{made.location}/rounds/{n // 2 + 1}/sides/{n % 2}"
        server.client.put(slot, json={"entry": REFERENCE_ROUND[n % 2], "override": "Agreed"})
    return f"/g/{made.json['key']}"


def keep(page, says, refusals=()):
    page.evaluate("given => window.refusals = given", list(refusals))
    page.get_by_role("link", name="Keep a copy").dispatch_event("click")
    expect(page.locator("keep-copy [role=status]")).to_have_text(says)


def test_a_shared_copy_imports_and_ends_the_offer_until_the_next_game(phone, server, tmp_path):
    page, game = phone.page, finished_game(server)
    page.add_init_script(SHARE_SHEET)
    page.goto(game)
    keep(page, "", refusals=["AbortError"])
    page.reload()
    expect(page.locator("keep-copy")).to_be_visible()
    keep(page, "The copy is ready. Tap again to choose where it goes.", refusals=["NotAllowedError"])
    keep(page, "Copy made. “Import games” brings it back.")
    shared = page.evaluate("shared")
    assert (shared["name"][-4:], shared["mimeType"]) == (".txt", "text/plain")
    page.reload()
    expect(page.locator("keep-copy")).to_be_hidden()

    # A change's time is noted to the second.
    page.wait_for_timeout(1000)
    page.goto(finished_game(server))
    expect(page.locator("keep-copy")).to_be_visible()

    with closing((replacement := Services(tmp_path / "replacement")).store):
        visitor = Visitor(create_app(replacement, Host(standalone=True))).open("/").follow("Import games")
        upload(visitor, shared["text"].encode(), shared["name"]).press("Add to this phone")
        assert "8,660" in visitor.open("/").text("a.game")


def test_with_no_share_sheet_the_copy_is_downloaded_and_a_failure_is_said(phone, server):
    page = phone.page
    page.goto(finished_game(server))
    page.route("**/export.json", lambda route: route.fulfill(status=503), times=1)
    keep(page, "The copy could not be made. Try again.")
    with page.expect_download() as download:
        keep(page, "The copy is in your downloads. Send it somewhere off this phone.")
    assert download.value.suggested_filename.endswith(".json")
    assert len(json.loads(download.value.path().read_bytes())["games"]) == 1
    page.reload()
    expect(page.locator("keep-copy")).to_be_hidden()


def test_installing_is_a_button_where_it_can_be_and_is_not_suggested_once_done(phone):
    page = phone.page
    page.goto("/")
    page.get_by_text("First, add it").tap()
    expect(page.get_by_text("Tap Share")).to_be_visible()
    page.evaluate(
        "dispatchEvent(Object.assign(new Event('beforeinstallprompt'), {prompt: () => window.asked = true}))"
    )
    expect(page.get_by_text("Tap Share")).to_be_hidden()
    page.get_by_role("button", name="Add to Home Screen").tap()
    assert page.evaluate("window.asked")
    page.add_init_script("navigator.standalone = true")
    page.reload()
    expect(page.locator("#install")).to_be_hidden()


def test_its_screens_meet_the_bar_for_older_eyes(new_phone, server):
    phone = new_phone(viewport={"width": 320, "height": 16_000})
    page, devtools = phone.page, phone.context.new_cdp_session(phone.page)

    def faults(address):
        page.goto(address)
        page.evaluate(UNFOLD)
        return hard_to_see_or_tap(page, devtools) + page.evaluate(SPILLING)

    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    assert faults("/") == []
    assert faults(finished_game(server)) == []
    assert faults(page.locator("keep-copy a").get_attribute("href").removesuffix(".json")) == []
