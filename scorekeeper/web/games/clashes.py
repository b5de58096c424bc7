"""Asking the table which is right, where two copies of a game differ."""

import re

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.ledger.changes import Slot
from scorekeeper.ledger.merging.clashes import ClashAnswer
from scorekeeper.storage.tables.keys import Role
from scorekeeper.web.context import services
from scorekeeper.web.forms.buttons import read_button_form
from scorekeeper.web.games.notices import back_to_scoreboard, notice_of
from scorekeeper.wording.games.clashes import clash_question

blueprint = Blueprint("clashes", __name__, url_prefix="/g/<key>/clashes")


@blueprint.get("")
def ask(key: str) -> ResponseReturnValue:
    """One question at a time, since an answer about the rules or the players changes how the rest read."""
    opened = services().games.open(key, Role.SCORE)
    if not opened.clashes:
        return redirect(url_for("scoreboard.show", key=key))
    return render_template(
        "games/clash.html",
        opened=opened,
        question=clash_question(opened.game, opened.clashes[0]),
        notice=notice_of(opened, request.args.get("did", 0, type=int)),
    )


@blueprint.post("")
def answer(key: str) -> ResponseReturnValue:
    services().games.open(key, Role.SCORE)
    given = read_button_form("round", "side", "chosen")
    about = Slot(given["round"], given["side"] or 0) if given["round"] else request.form.get("about", "")
    shown = tuple(map(int, re.findall("[0-9]{1,9}", request.form.get("shown", ""))))
    changed = services().games.settle(key, ClashAnswer(about, shown, given["chosen"] or 0))
    if changed.opened.clashes:
        return redirect(url_for(".ask", key=key, did=changed.number), 303)
    return back_to_scoreboard(changed)
