"""Renaming and merging a group's players."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.services.players import PlayersShareAGame
from scorekeeper.web.context import services
from scorekeeper.web.forms.buttons import read_button_form
from scorekeeper.web.records.forms import RenameForm

blueprint = Blueprint("players", __name__, url_prefix="/h/<key>/players")


@blueprint.route("", methods=["GET", "POST"])
def rename(key: str) -> ResponseReturnValue:
    players = services().players
    known, last = players.of(key), players.latest_renaming(key)
    old, new = request.form.get("old"), request.form.get("new")
    if last and not last.undone and (last.old, last.new) == (old, new) and old not in known:
        # A second tap, on a name that the first has taken away.
        return redirect(url_for(".rename", key=key), 303)
    form, doubt = RenameForm.build(known), None
    if form.validate_on_submit():
        try:
            players.rename(key, form.old.value, form.new.value, anyway="anyway" in request.form)
            return redirect(url_for(".rename", key=key), 303)
        except PlayersShareAGame as found:
            doubt = found
    page = render_template(
        "records/players.html",
        key=key,
        form=form,
        known=known,
        doubt=doubt,
        last=last,
        similar=[] if doubt or form.errors else players.similar(key),
    )
    return page, 400 if form.errors else 200


@blueprint.post("/apart")
def keep_apart(key: str) -> ResponseReturnValue:
    services().groups.identify(key)
    read_button_form()
    services().players.keep_apart(key, request.form.get("one", ""), request.form.get("other", ""))
    return redirect(url_for(".rename", key=key), 303)


@blueprint.post("/undo")
def undo(key: str) -> ResponseReturnValue:
    services().groups.identify(key)
    services().players.undo(key, read_button_form("renaming")["renaming"] or 0)
    return redirect(url_for(".rename", key=key), 303)
