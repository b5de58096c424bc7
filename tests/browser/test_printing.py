"""The page that the browser prints, on a phone and on paper."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from scorekeeper.rules.settings.rule_sets import BUILT_IN
from scorekeeper.sheets import PAPERS
from tests.sheets.games import EXTRAS, customs
from tests.sheets.measuring import assert_headed, share_filled


def printed(page):
    return PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages


@pytest.mark.parametrize("width", [320, 390])
def test_a_phone_shows_the_whole_width_of_the_sheet_under_print_and_back(new_phone, width):
    phone = new_phone(viewport={"width": width, "height": 568})
    game = phone.open_game()
    phone.page.goto(f"/g/{game['key']}/sheet")
    sheet = phone.page.locator(".paper-page").bounding_box()
    assert 0 < sheet["x"] < sheet["x"] + sheet["width"] < width
    assert sheet["width"] > 0.9 * width
    phone.press("Back")
    assert (phone.page.url.endswith(game["key"]), phone.scrolls) == (True, 0)


def test_the_browser_fills_one_page_under_every_built_in_set(phone):
    for name in BUILT_IN:
        for paper in PAPERS:
            phone.page.goto(f"/sheet?rules={name}&paper={paper}")
            [page] = printed(phone.page)
            assert share_filled(page) > 0.92, (name, paper)


def test_the_browser_heads_the_later_pages_of_large_print(phone):
    phone.page.goto(f"/g/{phone.open_game()['key']}/sheet?large=y")
    _first, second = (" ".join(page.extract_text().split()) for page in printed(phone.page))
    assert "Ana and Bo · Cy and Inês" in second
    assert "Page 2 of 2" in second


def test_the_browser_heads_every_later_page_of_long_notes_and_many_extras(phone):
    key = phone.open_game({"notes": {"customs": customs(40)}, "extras": EXTRAS})["key"]
    for sheet in ("sheet?what=card", "sheet?large=y"):
        phone.page.goto(f"/g/{key}/{sheet}")
        assert_headed([" ".join(page.extract_text().split()) for page in printed(phone.page)])
