"""Replacing links, which ends the old ones."""

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.web import browser_session
from scorekeeper.web.context import services
from scorekeeper.web.forms.buttons import read_button_form

blueprint = Blueprint("links", __name__, url_prefix="/h/<key>")


@blueprint.post("/links")
def replace_all(key: str) -> ResponseReturnValue:
    services().groups.identify(key)
    read_button_form()
    fresh = services().groups.replace_links(key)
    browser_session.remember_group(fresh)
    return redirect(url_for("share.connect", key=fresh, replaced=1), 303)


@blueprint.post("/games/<game_key>/links")
def replace_game(key: str, game_key: str) -> ResponseReturnValue:
    services().groups.identify(key)
    read_button_form()
    return redirect(
        url_for("share.game", key=services().groups.replace_game_links(key, game_key), replaced=1), 303
    )
