"""Renaming and merging a group's players."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.services.players import SatTogether
from scorekeeper.web.context import services
from scorekeeper.web.forms.buttons import read_button_form
from scorekeeper.web.records.forms import RenameForm

blueprint = Blueprint("players", __name__, url_prefix="/h/<key>/players")


@blueprint.route("", methods=["GET", "POST"])
def rename(key: str) -> ResponseReturnValue:
    players = services().players
    known = players.of(key)
    form, doubt = RenameForm.build(known), None
    if form.validate_on_submit():
        try:
            players.rename(key, form.old.value, form.new.value, anyway="anyway" in request.form)
            return redirect(url_for(".rename", key=key), 303)
        except SatTogether as found:
            doubt = found
    page = render_template(
        "records/players.html",
        key=key,
        form=form,
        known=known,
        doubt=doubt,
        last=players.latest_renaming(key),
    )
    return page, 400 if form.errors else 200


@blueprint.post("/undo")
def undo(key: str) -> ResponseReturnValue:
    services().groups.identify(key)
    services().players.undo(key, read_button_form("renaming")["renaming"] or 0)
    return redirect(url_for(".rename", key=key), 303)
