"""Making and keeping house rules, and changing the rules of a game in play."""

from dataclasses import replace
from pathlib import PurePath

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.file import FileField

from scorekeeper.ledger.changes import Change, Kind
from scorekeeper.ledger.scores import score_game
from scorekeeper.rules.phrases import Phrase, Unreadable
from scorekeeper.rules.rule_files import LARGEST_FILE, read_rule_file
from scorekeeper.rules.rule_sets import BUILT_IN, NAME, RuleSet
from scorekeeper.rules.settings import SECTIONS
from scorekeeper.storage.keys import Role
from scorekeeper.web import phone
from scorekeeper.web.context import services
from scorekeeper.web.forms.actions import pressed
from scorekeeper.web.forms.fields import Form, posted
from scorekeeper.web.forms.house_rules import RulesForm
from scorekeeper.web.notices import back_to_scoreboard
from scorekeeper.web.rule_choices import LAST, house_choice, offered_rules
from scorekeeper.wording.language import _, explain, say
from scorekeeper.wording.values import differences

pages = Blueprint("house_rules", __name__)


@pages.route("/h/<key>/rules", methods=["GET", "POST"])
def index(key: str) -> ResponseReturnValue:
    houses = services().house_rules.of(key)
    phone.remember_group(key)
    upload = Form.having({"file": FileField(_("A rules file (.toml)"))})()
    if upload.validate_on_submit():
        try:
            return _done(key, services().house_rules.add(key, _uploaded(upload)))
        except Unreadable as fault:
            upload.refuse("file", explain(fault))
    did = request.args.get("did", type=int)
    page = render_template(
        "house_rules/index.html",
        key=key,
        houses={house_choice(house.id): house for house in houses},
        starts={name: rules for name, rules in offered_rules().items() if name in (*BUILT_IN, LAST)},
        upload=upload,
        changed=did and services().house_rules.record(key, did),
    )
    return page, 400 if upload.errors else 200


@pages.route("/h/<key>/rules/new", methods=["GET", "POST"])
@pages.route("/h/<key>/rules/<int:house_id>", methods=["GET", "POST"])
def edit(key: str, house_id: int | None = None) -> ResponseReturnValue:
    houses = services().house_rules
    services().groups.identify(key)
    if house_id is None:
        start = replace(offered_rules().get(request.args.get("from", BUILT_IN[0])) or abort(404), name="")
    else:
        start = houses.record(key, house_id).rules or abort(404)
    form = RulesForm.build(start, posted())
    if _ready(form):
        try:
            if house_id is None:
                return _done(key, houses.add(key, form.rule_set))
            houses.put(key, house_id, form.rule_set)
            return _done(key, house_id)
        except Unreadable as fault:
            form.refuse("title", say(fault.reason))
    return _form_page(form, key=key, house_id=house_id, opened=None)


@pages.post("/h/<key>/rules/<int:house_id>/delete")
def delete(key: str, house_id: int) -> ResponseReturnValue:
    services().groups.identify(key)
    pressed()
    services().house_rules.put(key, house_id, None)
    return _done(key, house_id)


@pages.post("/h/<key>/rules/<int:house_id>/undo")
def undo(key: str, house_id: int) -> ResponseReturnValue:
    services().groups.identify(key)
    services().house_rules.undo(key, house_id, pressed("revision")["revision"])
    return _done(key, house_id)


@pages.route("/g/<key>/rules/change", methods=["GET", "POST"])
def change_game(key: str) -> ResponseReturnValue:
    opened = services().games.open(key, Role.SCORE)
    game, offered = opened.game, offered_rules(opened.game, as_played=True)
    form = RulesForm.build(offered.get(request.args.get("from", ""), game.rules), posted())
    if not _ready(form):
        return _form_page(form, opened=opened, offered=offered)
    # Confirming is only for a preview of the rules as they still are.
    moved = request.form.get("seen", type=int) != game.rules_revision
    if "confirm" in request.form and not moved:
        return back_to_scoreboard(services().games.change_rules(key, form.rule_set))
    after = score_game(game.after(Change(Kind.RULES, rules=form.rule_set)))
    return render_template(
        "house_rules/preview.html",
        opened=opened,
        after=after,
        moved=moved,
        revalued=game.rules.base["values"] != form.rule_set.base["values"],
        differences=differences(game.rules, form.rule_set),
    )


def _ready(form: RulesForm) -> bool:
    """Whether the form was sent to be used, and can be. Its other buttons only redraw it."""
    return not {"add", "edit"} & set(request.form) and form.validate_on_submit()


def _form_page(form: RulesForm, **place: object) -> ResponseReturnValue:
    return render_template(
        "house_rules/edit.html", form=form, sections=SECTIONS, **place
    ), 400 if form.errors else 200


def _uploaded(upload: Form) -> RuleSet:
    file = upload.file.data
    if not file:
        raise Unreadable(Phrase("Choose a file first."))
    rules = read_rule_file(file.read(LARGEST_FILE + 1))
    return (
        rules if rules.name else replace(rules, name=NAME.read(PurePath(file.filename).stem[: NAME.longest]))
    )


def _done(key: str, house_id: int) -> ResponseReturnValue:
    return redirect(url_for(".index", key=key, did=house_id), 303)
