"""Every refusal as a status and a sentence: JSON for programs, a page for people."""

import logging
import re

from flask import Flask, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, default_exceptions

from scorekeeper.ledger.refusals import Conflict, LimitReached, NotFound, Refusal, WrongGameState
from scorekeeper.parsing.phrases import N_, InputError
from scorekeeper.services.access import DeadLink, Forbidden, GameDeleted, NightClosed
from scorekeeper.sheets import PrintFailed
from scorekeeper.storage.errors import StorageError
from scorekeeper.web import browser_session
from scorekeeper.web.context import wants_json
from scorekeeper.wording.language import _, describe_error, say
from scorekeeper.wording.verdicts.json_answers import error_document

_TITLES = {
    403: N_("This link cannot do that"),
    404: N_("Nothing here"),
    409: N_("That cannot be done now"),
    429: N_("One moment"),
    500: N_("Something went wrong"),
    503: N_("The computer needs a hand"),
}
_OWN_TITLES: dict[type, str] = {
    Conflict: N_("The game has moved on"),
    LimitReached: N_("A limit has been reached"),
    GameDeleted: N_("A deleted game"),
    NightClosed: N_("The night is closed"),
}
_REASONS = {
    404: N_("There is no page at this address. Check the link, or scan the code again."),
    405: N_("This address does not take that kind of request."),
}


def install(app: Flask) -> None:
    app.register_error_handler(InputError, _unreadable)
    app.register_error_handler(Refusal, _refusal)
    app.register_error_handler(StorageError, _unavailable)
    app.register_error_handler(PrintFailed, _unavailable)
    app.register_error_handler(HTTPException, _http)
    app.register_error_handler(Exception, _bug)


def refuse(
    status: int, message: str, field: str | None = None, cause: Refusal | None = None
) -> ResponseReturnValue:
    headers = {"Retry-After": "60"} if status == 429 else {}
    if wants_json():
        return {"error": {"field": field, "message": message}}, status, headers
    title = _(_OWN_TITLES.get(type(cause)) or _TITLES.get(status, N_("That did not work")))
    return render_template("error.html", title=title, message=message, ways=_ways_on(cause)), status, headers


def _ways_on(cause: Refusal | None) -> dict[str, str]:
    """Links back to where the reader was, by their words. They hold no key that the reader lacks."""
    if isinstance(cause, GameDeleted) and (group := browser_session.group(cause.group_id)):
        return {_("Deleted games"): url_for("past_games.deleted", key=group.key)}
    if isinstance(cause, DeadLink):
        return {}
    if game := re.match("/g/([0-9a-f]{32})/.", request.path):
        return {
            _("Back to the game"): url_for("scoreboard.show", key=game[1]),
            _("Changes and undo"): url_for("rounds.history", key=game[1]),
        }
    if isinstance(cause, WrongGameState) and (
        night := re.match(r"/h/(\w+)/nights/([0-9a-f]{24})/", request.path)
    ):
        return {_("Club night"): url_for("club.show", key=night[1], night_id=night[2])}
    if not isinstance(cause, Forbidden) and (rules := re.match("/h/([0-9a-f]{32})/rules", request.path)):
        return {_("House rules"): url_for("house_rules.index", key=rules[1])}
    return {}


def _unreadable(fault: InputError) -> ResponseReturnValue:
    return (error_document(fault, "body"), 400) if wants_json() else refuse(400, describe_error(fault))


def _refusal(refusal: Refusal) -> ResponseReturnValue:
    status = 404 if isinstance(refusal, NotFound) else 403 if isinstance(refusal, Forbidden) else 409
    return refuse(status, say(refusal.reason), cause=refusal)


def _unavailable(fault: StorageError | PrintFailed) -> ResponseReturnValue:
    logging.getLogger("scorekeeper").error("%s (%s)", fault.reason.template, fault.__cause__)
    return refuse(503, say(fault.reason))


def _http(fault: HTTPException) -> ResponseReturnValue:
    status = fault.code or 400
    if status == 413:
        limit = (request.max_content_length or 0) // 1024
        return refuse(413, _("That is too much to send at once: the limit is {kb} KB.", kb=limit), "body")
    if fault.description != default_exceptions[status].description:
        return refuse(status, str(fault.description))
    return refuse(status, _(_REASONS.get(status, N_("That request could not be understood."))))


def _bug(fault: Exception) -> ResponseReturnValue:
    # Flask's own report would give the path, and the path holds a key.
    logging.getLogger("scorekeeper").error("Fault in %s %s", request.method, request.url_rule, exc_info=fault)
    return refuse(
        500, _("Scorekeeper made a mistake. The scores that were saved are safe. Please try again.")
    )
