"""Entering and correcting a round."""

from typing import Any

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf
from werkzeug.datastructures import MultiDict

from scorekeeper.ledger.changes import Slot
from scorekeeper.ledger.edits import Offer, open_round
from scorekeeper.ledger.refusals import Conflict, Questioned
from scorekeeper.ledger.scores import lines_of
from scorekeeper.rules.melds import judge_meld
from scorekeeper.rules.scoring import CARD_LINES
from scorekeeper.services.games import Changed
from scorekeeper.services.shelf import OpenGame
from scorekeeper.storage.keys import Role
from scorekeeper.web import phone
from scorekeeper.web.card_fields import spelled_out
from scorekeeper.web.context import services, wants_json
from scorekeeper.web.forms.entry import EntryForm
from scorekeeper.web.notices import notice_of, scoreboard_url
from scorekeeper.web.side_form import SideForm
from scorekeeper.wording.language import _
from scorekeeper.wording.verdicts import meld_caption

pages = Blueprint("entry", __name__, url_prefix="/g/<key>/rounds/<int:number>/sides/<int:side>")


@pages.get("")
def show(key: str, number: int, side: int) -> str:
    return _page(_side_form(services().games.open(key, Role.SCORE), Slot(number, side)))


@pages.post("")
def save(key: str, number: int, side: int) -> ResponseReturnValue:
    slot = Slot(number, side)
    sent = _side_form(services().games.open(key, Role.SCORE), slot, _with_choices_made(request.form))
    form = sent.form
    if "switch" in request.form:
        return _page(sent)
    if not form.validate():
        return _refused(sent, 400)
    override = _("Kept by the table") if "keep" in request.form else None
    offer = Offer(slot, form.entry(), form.replaces.value, override, form.only_one_out.data, form.token.value)
    try:
        changed = services().games.save(key, offer)
    except Questioned as doubt:
        sent.problems = doubt.problems
        return _refused(sent, 422)
    except Conflict:
        sent.rival = services().games.open(key)
        return _refused(sent, 409)
    if form.replaces.value is None:
        phone.remember("way", form.way.value)
    return _saved(changed, offer)


@pages.post("/preview")
def preview(key: str, number: int, side: int) -> dict[str, Any]:
    """The score and the verdict on each meld, as the melds grow. Nothing is saved."""
    sent = _side_form(services().games.open(key, Role.SCORE), Slot(number, side), request.form)
    form, rules = sent.form, sent.played.rules
    form.validate()
    entry = form.entry()
    lines = lines_of(entry, rules)
    return {
        "base": sum(line.points for line in lines if line.line not in CARD_LINES),
        "count": sum(line.points for line in lines if line.line in CARD_LINES),
        "cards": {
            "melds": spelled_out(form.melds, lambda cards: meld_caption(judge_meld(cards, rules, entry.out))),
            "cards_left": spelled_out(form.cards_left),
        },
    }


def _with_choices_made(posted: MultiDict[str, str]) -> MultiDict[str, str]:
    """Fold the button that was pressed into the fields, so that the choice lasts if the form comes back."""
    values = MultiDict(posted)
    for button, field in (("switch", "way"), ("overwrite", "replaces")):
        if button in posted:
            values[field] = posted[button]
    if posted.get("out") == "this":
        values["only_one_out"] = "y"
    elif posted.get("out") == "other":
        values.poplist("went_out")
        values.poplist("concealed")
    return values


def _side_form(opened: OpenGame, slot: Slot, posted: MultiDict[str, str] | None = None) -> SideForm:
    played = open_round(opened.game, opened.scores, slot)
    saved = played.sides[slot.side]
    start = {"way": session.get("way", "totals")} | (
        {"replaces": saved.revision} if saved and posted is None else {}
    )
    return SideForm(
        opened,
        played,
        slot.side,
        EntryForm.build(played.rules, saved.entry if saved else None, posted, **start),
    )


def _page(shown: SideForm) -> str:
    """The page holds the forms of the sides still to come, so that a save leads on even with no signal."""
    opened, played = shown.opened, shown.played
    to_come = played.missing if shown.side in played.missing else [shown.side]
    sides = [
        shown if side == shown.side else _side_form(opened, Slot(played.number, side)) for side in to_come
    ]
    notice = notice_of(opened, request.args.get("did", 0, type=int))
    return render_template("entry.html", opened=opened, shown=shown, sides=sides, notice=notice)


def _refused(sent: SideForm, status: int) -> ResponseReturnValue:
    if wants_json():
        return {
            "form": render_template("entry/side.html", opened=sent.opened, it=sent, shown=sent),
            "csrf": sent.form.expired and generate_csrf(),
        }, status
    return _page(sent), status


def _saved(changed: Changed, offer: Offer) -> ResponseReturnValue:
    opened, upcoming, slot = changed.opened, changed.opened.scores.next, offer.slot
    missing = upcoming.missing if upcoming and upcoming.number == slot.round else []
    if wants_json():
        notice = render_template("parts/notice.html", opened=opened, notice=notice_of(opened, changed.number))
        now = opened.game.saved.get(slot)
        # A late second copy may find that someone has corrected the first, and its sender has not seen that.
        seen = now and now.entry.meaning() == offer.entry.meaning()
        return {
            "missing": missing,
            "notice": notice,
            "revision": opened.game.revision(slot) if seen else None,
            "scoreboard": scoreboard_url(changed),
        }
    if not missing:
        return redirect(scoreboard_url(changed), 303)
    side = next((side for side in missing if side > slot.side), missing[0])
    return redirect(url_for(".show", key=opened.key, number=slot.round, side=side, did=changed.number), 303)
