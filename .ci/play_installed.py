"""Play a game in Chromium on an installed `scorekeeper`, away from the checkout.

Usage: play_installed.py COMMAND HOME
"""

import os
import sys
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


def play(phone):
    missing = []
    phone.page.on("response", lambda got: got.status >= 400 and missing.append(got.url))
    phone.page.goto("/")
    phone.press("New game")
    phone.press("Start the game")
    for number in range(1, 5):
        phone.press(f"Score round {number}")
        for clean in (2, 1):
            phone.enter(clean=clean, table="300", left="25")
            phone.save()
    expect(phone.page.locator(".sides .total")).to_have_text(["5,100", "3,100"])
    assert not missing + phone.faults, missing + phone.faults
    return phone.game()["key"]


def main(command, home):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment |= {"HOME": str(home), "XDG_DATA_HOME": str(home / "data")}
    server = InstalledServer(home / "data" / "scorekeeper", command=[command], cwd=home, env=environment)
    server.log = home / "serve.log"
    with server, sync_playwright() as playwright:
        key = play(Phone(launch(playwright), server))
        server.kill()
        server.start()
        sheet = pdf_text(server.fetch("GET", f"/g/{key}/sheet.pdf")[1])
    assert all(total in sheet for total in ("5,100", "3,100")), sheet
    assert any(server.data.iterdir())
    print(f"Played four rounds, restarted and printed them. The data is in {server.data}.")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
