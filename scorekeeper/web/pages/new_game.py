"""Setting a game up, and changing its names and seats later."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.ledger.game import Game
from scorekeeper.ledger.table import Table
from scorekeeper.stats.players import rotated
from scorekeeper.storage.keys import Role
from scorekeeper.web import phone
from scorekeeper.web.context import context, services
from scorekeeper.web.forms.fields import posted
from scorekeeper.web.forms.new_game import ASK, NewGameForm
from scorekeeper.web.forms.table import TableForm, table_fields, unnamed_table
from scorekeeper.web.rule_choices import offered_rules

pages = Blueprint("new_game", __name__)


@pages.route("/new", methods=["GET", "POST"])
def start() -> ResponseReturnValue:
    group = phone.group()
    last = services().groups.last_game(group.key) if group else None
    two_teams = last and len(last.table.sides) == 2 and not last.table.solo
    return _set_up(last.table if last and two_teams else unnamed_table(4, 2), last, group)


@pages.route("/g/<key>/rematch", methods=["GET", "POST"])
def rematch(key: str) -> ResponseReturnValue:
    """A new game like this one. It joins the same group only on a phone that holds the group's key."""
    opened = services().games.open(key)
    table = rotated(opened.game.table) if request.args.get("partners") == "new" else opened.game.table
    same_group = phone.group(opened.group_id)
    return _set_up(table, opened.game, same_group or phone.group(), apart=not same_group)


@pages.route("/g/<key>/players", methods=["GET", "POST"])
def players(key: str) -> ResponseReturnValue:
    opened = services().games.open(key, Role.SCORE)
    form = TableForm.having(table_fields(opened.game.table, teams_may_change=False))(posted())
    if form.validate_on_submit():
        services().games.reseat(key, form.table())
        return redirect(url_for("scoreboard.show", key=key), 303)
    return render_template("players.html", opened=opened, form=form, known=[]), 400 if form.errors else 200


def _set_up(
    table: Table, last: Game | None, group: phone.HeldGroup | None, apart: bool = False
) -> ResponseReturnValue:
    offered = offered_rules(last)
    form = NewGameForm.build(table, offered, next(iter(offered)) if last else ASK, posted())
    if "refresh" in request.form:
        form.decks.validate(form)
    elif form.validate_on_submit():
        context().throttle.new_game()
        started = services().games.start(form.rule_set(), form.table(), group.key if group else None)
        phone.remember_group(started.group_key)
        return redirect(url_for("scoreboard.show", key=started.opened.key), 303)
    known = services().groups.players(group.key) if group else []
    page = render_template("new_game.html", form=form, known=known, first_game=not last, apart=apart)
    return page, 400 if form.errors else 200
