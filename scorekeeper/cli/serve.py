"""`scorekeeper serve`."""

import errno
import logging
import os
import socket
import sys
import threading
import webbrowser
from argparse import Namespace
from contextlib import closing

from scorekeeper.cli.data_folder import services_for
from scorekeeper.cli.errors import CommandError
from scorekeeper.cli.link import show_link
from scorekeeper.hosts.server.shutdown import stopping_in_order
from scorekeeper.hosts.server.waitress_server import server_for
from scorekeeper.sheets import PdfPrinter, pango_advice
from scorekeeper.web.app import create_app
from scorekeeper.web.server_address import ServerAddress
from scorekeeper.wording.language import _


def serve(options: Namespace) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    with (
        closing(_listen(options.host, options.port)) as listener,
        services_for(options) as services,
        closing(PdfPrinter()) as printer,
        stopping_in_order(services.store.daily.finish),
    ):
        site = ServerAddress(options.host, listener.getsockname()[1], options.public_url)
        services.quotas.new_groups = not options.no_new_groups
        services.quotas.public = bool(site.public_url)
        key = services.groups.home_key()
        server = server_for(create_app(services, site, printer), listener, site)
        print(_("Scorekeeper is running at {address}. Press Ctrl+C to stop it.", address=site.origins()[0]))
        print(_("Games are kept in {folder}.", folder=services.store.folder))
        if sys.stdout.isatty():
            show_link(site, key)
            _open_in_browser(f"{site.own_origin}/h/{key}/connect")
        else:
            print(_("For the home group’s link, run: scorekeeper link"))
        sys.stdout.flush()
        threading.Thread(target=_warm_up, args=(printer,), daemon=True).start()
        server.run()


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            # A port is a name, not a quantity, so it takes no thousands separator.
            raise CommandError(
                _(
                    "Port {port} is in use. If Scorekeeper is not running already, use --port.",
                    port=str(port),
                )
            ) from None
        address = f"{host}:{port}"
        raise CommandError(_("Cannot listen on {address}: {reason}", address=address, reason=error)) from None


def _warm_up(printer: PdfPrinter) -> None:
    if not printer.available():
        print(pango_advice(), file=sys.stderr, flush=True)


def _open_in_browser(url: str) -> None:
    # With no desktop, `webbrowser` would start a text browser on top of the QR code.
    if sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
