"""The yardstick: Flask doing next to nothing, on the same Waitress. Takes the flags of `serve`."""

import socket
import sqlite3
import sys
import threading
from pathlib import Path

from flask import Flask

from scorekeeper.hosts.server.waitress_server import server_for
from scorekeeper.web.server_address import ServerAddress

app = Flask("bare")
turn = threading.Lock()


@app.get("/")
def nothing():
    return "ok"


@app.put("/row")
def commit():
    with turn, db:
        db.execute("INSERT INTO rows VALUES ('row')")
    return "ok"


if __name__ == "__main__":
    folder = Path(sys.argv[sys.argv.index("--data") + 1])
    folder.mkdir()
    db = sqlite3.connect(folder / "bare.db", check_same_thread=False)
    db.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; CREATE TABLE rows (text)")
    listener = socket.create_server(("127.0.0.1", 0))
    print(f"It is running at 127.0.0.1:{listener.getsockname()[1]}", flush=True)
    server_for(app, listener, ServerAddress()).run()
