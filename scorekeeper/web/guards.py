"""What every request must pass, and what every response carries."""

import logging
import re

from flask import Flask, Response, abort, request

from scorekeeper.web.context import context
from scorekeeper.wording.language import _

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    # Addresses hold keys, so no other site may be told where a visitor came from.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def install(app: Flask) -> None:
    app.before_request(_check_host)
    app.after_request(_add_headers)
    for name in ("waitress", "scorekeeper"):
        logging.getLogger(name).addFilter(_without_keys)


def _without_keys(record: logging.LogRecord) -> bool:
    """No request is logged, but Waitress and Flask both give the path of one that fails."""
    record.msg, record.args = re.sub("[0-9a-f]{32}", "KEY", record.getMessage()), None
    return True


def _check_host() -> None:
    if not context().site.answers_to(request.headers.get("Host", "localhost")):
        abort(
            400,
            _("Scorekeeper does not answer to that name. Use its address, or start it with --public-url."),
        )


def _add_headers(response: Response) -> Response:
    response.headers.extend(_HEADERS)
    response.headers.setdefault("Cache-Control", "private, no-cache")
    return response
