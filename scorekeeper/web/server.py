"""Waitress, set up for many phones that each ask for very little."""

import logging
import socket
from typing import Any

from flask import Flask
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server

from scorekeeper.web.site import Site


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
        threads=8,
        connection_limit=1000,
        asyncore_use_poll=True,
        ident="Scorekeeper",
        **proxy,
    )
