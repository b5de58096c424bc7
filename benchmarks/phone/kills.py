"""Kill the browser during saves, fifty times, and look for every save that it had confirmed."""

import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from scorekeeper import cli
from tests.browser.phone_edition.kills import kill_during_saves, lost
from tests.browser.phone_edition.lone_phone import WITHOUT_SHARED_WORKER, LonePhone
from tests.browser.phone_edition.static_host import StaticHost

KILLS = 50


def main():
    moments, confirmed = random.Random(1), []
    with TemporaryDirectory() as temporary, sync_playwright() as playwright:
        folder = Path(temporary)
        assert cli.main(["site", str(folder / "site")]) == 0
        with StaticHost(folder / "site") as host:
            phone = LonePhone(playwright.chromium, host, folder / "profile")
            phone.visit()
            phone.restart()
            phone.visit()
        for kill in range(KILLS):
            # The engine is in each of its two homes for half of them.
            phone.flags = [WITHOUT_SHARED_WORKER] if kill % 2 else []
            confirmed += kill_during_saves(phone, moments.uniform(0, 0.7))
        missing = lost(phone, confirmed)
        phone.close()
    print(f"{KILLS} kills, {len(confirmed)} confirmed saves, {len(missing)} lost", *missing, sep="\n")
    return bool(missing)


if __name__ == "__main__":
    sys.exit(main())
