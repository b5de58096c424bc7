from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.games import REFERENCE_ROUND


@pytest.mark.parametrize("scripts", [True, False])
def test_back_and_start_changes_the_game_and_makes_no_second(new_phone, scripts):
    phone = new_phone(java_script_enabled=scripts)
    phone.page.goto("/")
    phone.press("New game")
    phone.page.locator("#player_0").fill("Ana")
    phone.page.locator("#player_1").fill("Cy")
    phone.page.get_by_text("Or choose rules by name").click()
    phone.page.locator("#rules-family").check()
    phone.page.locator("#decks").fill("6")
    phone.page.locator(".bottom-bar .primary").click()
    phone.page.locator("#board").wait_for()
    first = phone.game()
    phone.page.go_back()
    phone.page.locator("#player_1").fill("Cyd")
    phone.page.locator(".bottom-bar .primary").click()
    phone.page.locator("#board").wait_for()
    again = phone.game()
    assert (again["key"], again["rules"]) == (first["key"], first["rules"])
    assert [side["players"][0] for side in again["sides"]] == ["Ana", "Cyd"]
    phone.page.goto("/")
    expect(phone.page.locator("a.game")).to_have_count(1)


def test_a_watching_phone_follows_a_rematch_with_one_tap(phone, new_phone):
    game = phone.open_game()
    for number in range(1, 5):
        for side, entry in enumerate(REFERENCE_ROUND):
            place = f"/games/{game['key']}/rounds/{number}/sides/{side}"
            phone.server.api("PUT", place, {"entry": entry, "override": "Agreed"})
    watcher = new_phone()
    watcher.page.goto(f"/g/{game['watch_key']}")
    phone.page.goto(f"/g/{game['key']}/rematch")
    phone.page.locator(".bottom-bar .primary").click()
    phone.page.locator("#board").wait_for()
    watcher.press("Go to the next game")
    assert watcher.page.url.endswith(phone.game()["watch_key"])
    assert (watcher.touches, watcher.scrolls) == (1, 0)


@pytest.mark.parametrize("page", ["/new", "/"])
def test_an_evening_game_in_america_is_filed_under_that_day(new_phone, page):
    phone = new_phone(timezone_id="America/Chicago")
    phone.page.clock.set_fixed_time(datetime(2026, 3, 15, 2, tzinfo=UTC))
    phone.page.goto(page)
    phone.page.locator("main form button:visible").last.click()
    phone.page.locator("#board").wait_for()
    assert phone.game()["date"] == "2026-03-14"
