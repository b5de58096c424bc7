"""What one phone remembers, in its cookie. It is a convenience: every key can be scanned again."""

import hashlib
import secrets
from contextlib import suppress
from dataclasses import dataclass

from flask import Flask, Request, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface

from scorekeeper.ledger.refusals import Refusal
from scorekeeper.services.game_cache import OpenGame
from scorekeeper.web.context import services

_MOST_REMEMBERED = 8


@dataclass(frozen=True)
class SessionGroup:
    key: str
    id: int


class LazySessionInterface(SecureCookieSessionInterface):
    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        # Polls and the API come without a cookie, and need not wait for a signer to be set up.
        return (
            super().open_session(app, request) if "HTTP_COOKIE" in request.environ else SecureCookieSession()
        )

    def get_cookie_path(self, app: Flask) -> str:
        # The cookie holds keys, so other apps on the same host are not sent it.
        return request.script_root or "/"


def remember(name: str, value: object) -> None:
    if session.get(name) != value:
        session[name] = value
        session.permanent = True


def remember_game(key: str) -> None:
    _put_first("games", key)


def remember_group(key: str) -> None:
    _put_first("groups", key)


def own_token(form: str) -> str:
    """A form's token as only this phone can send it, so that the form's address opens nothing elsewhere."""
    remember("secret", session.get("secret") or secrets.token_hex(16))
    return hashlib.sha256(f"{session['secret']}/{form}".encode()).hexdigest()


def games() -> list[OpenGame]:
    """The games opened on this phone, latest first, each once and under its stronger key."""
    found: dict[str, OpenGame] = {}
    for key in session.get("games", []):
        with suppress(Refusal):
            opened = services().games.open(key)
            if opened.may_score or opened.watch_key not in found:
                found[opened.watch_key] = opened
    return list(found.values())


def group(group_id: int | None = None) -> SessionGroup | None:
    """The group that this phone used last or, given an id, that group if this phone holds its key."""
    for key in session.get("groups", []):
        with suppress(Refusal):
            held = SessionGroup(key, services().groups.identify(key))
            if group_id in (None, held.id):
                return held
    return None


def _put_first(name: str, key: str) -> None:
    remember(name, [key, *(other for other in session.get(name, []) if other != key)][:_MOST_REMEMBERED])
