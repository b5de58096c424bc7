"""Waitress, set up for many phones that each ask for very little."""

import logging
import socket
from typing import Any

from flask import Flask
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server

from scorekeeper.web.capacity import connection_limit
from scorekeeper.web.site import Site
from scorekeeper.web.throttle import PDFS_AT_ONCE

_THREADS_FOR_THE_TABLES = 4
# Waitress takes in a whole body before the app sees it. Up to here the app refuses an import that is too
# large in its own words; past here Waitress refuses it unread.
_LARGEST_UPLOAD = 32 * 1024 * 1024


def server_for(app: Flask, listener: socket.socket, site: Site) -> BaseWSGIServer | MultiSocketServer:
    # A queue of a few polls is normal here, and not worth a line in the terminal.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    proxy: dict[str, Any] = {}
    if site.public_url:
        proxy = {
            "trusted_proxy": "127.0.0.1",
            "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
        }
    return create_server(
        app,
        sockets=[listener],
        threads=PDFS_AT_ONCE + _THREADS_FOR_THE_TABLES,
        connection_limit=connection_limit(),
        max_request_body_size=_LARGEST_UPLOAD,
        asyncore_use_poll=True,
        ident="Scorekeeper",
        **proxy,
    )
