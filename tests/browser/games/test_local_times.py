from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect


def test_a_games_history_is_timed_by_the_phones_clock(new_phone):
    phone = new_phone(timezone_id="Asia/Kathmandu")
    key = phone.open_game()["key"]
    phone.server.api("PUT", f"/games/{key}/rounds/1/sides/0", {"entry": {}})
    phone.page.goto(f"/g/{key}/history")
    shown = phone.page.locator("time")
    there = datetime.fromisoformat(shown.get_attribute("datetime")).astimezone(ZoneInfo("Asia/Kathmandu"))
    expect(shown).to_have_text(f"{there:%I:%M %p}".lstrip("0"))
