"""What the running app was given, for the code that handles a request."""

from dataclasses import dataclass

from flask import current_app, request

from scorekeeper.services import Services
from scorekeeper.sheets import Printer
from scorekeeper.web.site import Site


@dataclass(frozen=True)
class Context:
    services: Services
    site: Site
    printer: Printer


def context() -> Context:
    found: Context = current_app.extensions["scorekeeper"]
    return found


def services() -> Services:
    return context().services


def wants_json() -> bool:
    """True for the API, and for a page's own script."""
    return request.path.startswith("/api/") or request.headers.get("Accept") == "application/json"
