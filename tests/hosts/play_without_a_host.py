"""Run by `test_default_host.py` in a fresh interpreter, which may start no thread, process or socket."""

import _thread
import sys
import threading
from io import BytesIO
from pathlib import Path

FORBIDDEN_EVENTS = ("socket.", "subprocess.", "os.fork", "os.exec", "os.posix_spawn", "os.spawn", "os.system")
SERVER_ONLY = {"ifaddr", "multiprocessing", "psutil", "waitress", "weasyprint", "scorekeeper.hosts"}
attempts = []


def forbid(what, *_):
    # Noted as well as refused, since the app might catch the error.
    attempts.append(what)
    raise RuntimeError(f"Forbidden: {what}")


def play(folder):
    from scorekeeper.services import Services
    from scorekeeper.web.app import create_app
    from scorekeeper.web.host import Host
    from tests.exchange.spreadsheet.sheets import ROWS
    from tests.games import REFERENCE_ROUND
    from tests.web.visitor import Visitor

    services = Services(folder)
    visitor = Visitor(create_app(services, Host()))
    game = visitor.open_game(rounds=[REFERENCE_ROUND] * 4)
    assert "8,660" in visitor.text()
    assert visitor.game()["finished"]
    assert visitor.open(f"/g/{game['key']}/share").all(".qr")

    assert "2,165" in visitor.open(f"/g/{game['key']}/sheet.pdf").text("table")
    assert "cannot make PDFs" in visitor.text("[role=alert]")
    refused = visitor.client.get(f"/api/v1/games/{game['key']}/sheet.pdf")
    assert (refused.status_code, "cannot make PDFs" in refused.json["error"]["message"]) == (503, True)

    def upload(text):
        token = visitor.open(f"/h/{game['group_key']}/import").value("csrf_token")
        data = {"csrf_token": token, "file": (BytesIO(text.encode()), "games")}
        return visitor.open(visitor.url, "POST", data=data)

    assert "newer Scorekeeper" in upload('{"format": "scorekeeper", "version": 99}').text(".alert")
    assert "Added 2 games." in upload(ROWS).press("Add to the group").text()
    services.store.close()


if __name__ == "__main__":
    threading.Thread.start = _thread.start_new_thread = forbid
    sys.addaudithook(lambda event, _: event.startswith(FORBIDDEN_EVENTS) and forbid(event))
    play(Path(sys.argv[1]))
    assert attempts == []
    assert SERVER_ONLY & sys.modules.keys() == set()
