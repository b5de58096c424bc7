"""`scorekeeper link`: the way back to every game of the home group."""

from argparse import Namespace

import segno

from scorekeeper.cli.data_folder import services_for
from scorekeeper.hosts.server.network_addresses import network_hosts
from scorekeeper.web.server_address import ServerAddress
from scorekeeper.wording.language import _


def link(options: Namespace) -> None:
    with services_for(options) as services:
        site = ServerAddress(options.host, options.port, options.public_url, network_hosts)
        show_link(site, services.groups.home_key())


def show_link(site: ServerAddress, key: str) -> None:
    first, *others = (f"{origin}/h/{key}" for origin in site.origins())
    segno.make(first, error="l").terminal(compact=True, border=2)
    print(_("Scan the code with a phone’s camera, or open: {link}", link=first))
    for other in others:
        print(_("If that does not open, try: {link}", link=other))
