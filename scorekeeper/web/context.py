"""What the running app was given, for the code that handles a request."""

from dataclasses import dataclass, field

from flask import current_app, request

from scorekeeper.services import Services
from scorekeeper.sheets import Printer
from scorekeeper.web.middleware.rate_limits import Throttle
from scorekeeper.web.server_address import Site


@dataclass(frozen=True)
class Context:
    services: Services
    site: Site
    printer: Printer
    throttle: Throttle = field(default_factory=Throttle)


def context() -> Context:
    found: Context = current_app.extensions["scorekeeper"]
    return found


def services() -> Services:
    return context().services


def wants_json() -> bool:
    """True for the API, and for a page's own script."""
    return request.path.startswith("/api/") or request.headers.get("Accept") == "application/json"
