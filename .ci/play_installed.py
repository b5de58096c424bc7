"""Play a game in Chromium on an installed `scorekeeper`, away from the checkout.

Usage: play_installed.py COMMAND HOME
"""

import os
import sys
from itertools import cycle
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import launch
from tests.browser.phone import Phone
from tests.games import pdf_text
from tests.serving import Server


class InstalledServer(Server):
    def data_flag(self):
        """It has to find the user's data folder by itself."""
        return []


def as_totals(phone):
    phone.enter(clean=2, table="300", left="25")
    return 2 * 500 + 300 - 25


def as_a_total_and_cards(phone):
    phone.enter(clean=2, dirty=1, table="450")
    phone.count_by(left="cards")
    phone.cards("K K 5")
    return 2 * 500 + 300 + 450 - 25


def as_a_tally_and_a_total(phone):
    phone.count_by(left="totals")
    phone.enter(clean=1, held=1, left="85")
    phone.count_by("tally")
    phone.keys("1>3>12>6")
    return 500 - 100 + 50 + 3 * 20 + 12 * 10 + 6 * 5 - 85


def as_melds_turned_into_a_total(phone):
    phone.count_by("melds")
    phone.cards("A A A A A A A 9 9 9 9 9 2 JK")
    phone.count_by("totals", "totals")
    return 500 + 300 + 7 * 20 + 5 * 10 + 20 + 50


def play(phone):
    """Each side is given in another way, and every total is set against pencil arithmetic."""
    missing, totals = [], [0, 0]
    ways = cycle([as_totals, as_a_total_and_cards, as_a_tally_and_a_total, as_melds_turned_into_a_total])
    phone.page.on("response", lambda got: got.status >= 400 and missing.append(got.url))
    phone.page.goto("/")
    phone.press("New game")
    phone.press("Start the game")
    for number in range(1, 5):
        phone.press(f"Score round {number}")
        for side in (0, 1):
            totals[side] += next(ways)(phone)
            phone.save()
        expect(phone.page.locator(".sides .total")).to_have_text([f"{total:,}" for total in totals])
    assert not missing + phone.faults, missing + phone.faults
    return phone.game()["key"], totals


def main(command, home):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment |= {"HOME": str(home), "XDG_DATA_HOME": str(home / "data")}
    server = InstalledServer(home / "data" / "scorekeeper", command=[command], cwd=home, env=environment)
    server.log = home / "serve.log"
    with server, sync_playwright() as playwright:
        key, totals = play(Phone(launch(playwright), server))
        server.kill()
        server.start()
        sheet = pdf_text(server.fetch("GET", f"/g/{key}/sheet.pdf")[1])
    assert all(f"{total:,}" in sheet for total in totals), sheet
    assert any(server.data.iterdir())
    print(f"Played four rounds, restarted and printed them. The data is in {server.data}.")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
