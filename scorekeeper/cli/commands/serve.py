"""`scorekeeper serve`."""

import errno
import gc
import logging
import os
import socket
import sys
import threading
import webbrowser
from argparse import Namespace
from contextlib import closing

from scorekeeper.cli.commands.link import show_link
from scorekeeper.cli.data_folder import data_folder
from scorekeeper.cli.errors import CommandError
from scorekeeper.hosts.server.backup_schedule import services_with_backups
from scorekeeper.hosts.server.host import server_host
from scorekeeper.hosts.server.network_addresses import network_hosts
from scorekeeper.hosts.server.pdf_printer import PdfPrinter, pango_advice
from scorekeeper.hosts.server.shutdown import graceful_shutdown
from scorekeeper.hosts.server.waitress_server import server_for
from scorekeeper.web.app import create_app
from scorekeeper.web.middleware.compile_once import compile_scoreboard
from scorekeeper.web.server_address import ServerAddress
from scorekeeper.wording.language import _


def serve(options: Namespace) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    with (
        closing(_listen(options.host, options.port)) as listener,
        data_folder(options) as folder,
        services_with_backups(folder) as (services, backups),
        closing(PdfPrinter()) as printer,
        graceful_shutdown(backups.flush),
    ):
        site = ServerAddress(options.host, listener.getsockname()[1], options.public_url, network_hosts)
        services.quotas.new_groups = not options.no_new_groups
        services.quotas.public = bool(site.public_url)
        key = services.groups.home_key()
        app = create_app(services, server_host(site, printer, backups.on_write))
        compile_scoreboard(app)
        server = server_for(app, listener, site)
        print(_("Scorekeeper is running at {address}. Press Ctrl+C to stop it.", address=site.origins()[0]))
        print(_("Games are kept in {folder}.", folder=services.store.folder))
        if sys.stdout.isatty():
            show_link(site, key)
            _open_in_browser(f"{site.own_origin}/h/{key}/connect")
        else:
            print(_("For the home group’s link, run: scorekeeper link"))
        sys.stdout.flush()
        threading.Thread(target=_warn_without_pango, args=(printer,), daemon=True).start()
        # All that is loaded by now lasts for good, and each full collection would stop the phones to walk it.
        gc.freeze()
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


def _warn_without_pango(printer: PdfPrinter) -> None:
    if not printer.available():
        print(pango_advice(), file=sys.stderr, flush=True)


def _open_in_browser(url: str) -> None:
    # With no desktop, `webbrowser` would start a text browser on top of the QR code.
    if sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
