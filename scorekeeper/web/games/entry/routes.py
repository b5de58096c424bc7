"""Entering and correcting a round."""

from typing import Any

from flask import Blueprint, Response, jsonify, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf
from werkzeug.datastructures import MultiDict

from scorekeeper.ledger.changes import Slot
from scorekeeper.ledger.edits import SaveRequest, open_round
from scorekeeper.ledger.refusals import Conflict, EntryHasProblems
from scorekeeper.ledger.scores import lines_of
from scorekeeper.rules.play.melds import judge_meld
from scorekeeper.rules.scoring.lines import CARD_LINES
from scorekeeper.services.game_cache import OpenGame
from scorekeeper.services.games import ChangeResult
from scorekeeper.storage.tables.keys import Role
from scorekeeper.web import browser_session
from scorekeeper.web.context import services, wants_json
from scorekeeper.web.forms.card_fields import parsed_cards
from scorekeeper.web.games.entry.form import EntryForm
from scorekeeper.web.games.entry.view import EntryView
from scorekeeper.web.games.notices import notice_of, scoreboard_url
from scorekeeper.web.middleware.polling import conditional_response, etag_of
from scorekeeper.wording.language import _
from scorekeeper.wording.names import side_name
from scorekeeper.wording.verdicts.meld_captions import meld_caption

blueprint = Blueprint("entry", __name__, url_prefix="/g/<key>/rounds/<int:number>")
_SIDE = "/sides/<int:side>"


@blueprint.get(_SIDE)
def show(key: str, number: int, side: int) -> str:
    return entry_page(side_form(services().games.open(key, Role.SCORE), Slot(number, side)))


@blueprint.post(_SIDE)
def save(key: str, number: int, side: int) -> ResponseReturnValue:
    slot = Slot(number, side)
    sent = side_form(services().games.open(key, Role.SCORE), slot, _with_choices_made(request.form))
    form = sent.form
    if "moved" in request.form:
        return entry_page(sent)
    if not form.validate():
        return _refused(sent, 400)
    override = _("Kept by the table") if "keep" in request.form else None
    save_request = SaveRequest(
        slot, sent.entry, form.replaces.value, override, form.only_one_out.data, form.token.value
    )
    try:
        changed = services().games.save(key, save_request)
    except EntryHasProblems as doubt:
        sent.problems = doubt.problems
        return _refused(sent, 422)
    except Conflict:
        sent.rival = services().games.open(key)
        return _refused(sent, 409)
    if form.replaces.value is None:
        for name, way in form.ways_used().items():
            browser_session.remember(name, way)
    return _saved(changed, save_request)


@blueprint.post(f"{_SIDE}/preview")
def preview(key: str, number: int, side: int) -> dict[str, Any]:
    """The score and the verdict on each meld, as the melds grow. Nothing is saved."""
    sent = side_form(services().games.open(key, Role.SCORE), Slot(number, side), request.form)
    form, rules = sent.form, sent.played.rules
    form.validate()
    entry = form.entry()
    lines = lines_of(entry, rules)
    return {
        "base": sum(line.points for line in lines if line.line not in CARD_LINES),
        "count": sum(line.points for line in lines if line.line in CARD_LINES),
        "cards": {
            "melds": parsed_cards(
                form.melds, lambda cards: meld_caption(judge_meld(cards, rules, entry.out))
            ),
            "cards_left": parsed_cards(form.cards_left),
        },
    }


@blueprint.get("/entered")
def entered(key: str, number: int) -> Response:
    """What an open form polls, to learn that another phone has entered its side."""

    def sentences(opened: OpenGame) -> Response:
        played = opened.scores.round(number)
        said = {
            side: _(
                "Another phone entered round {round} for {side}: {total}.",
                round=number,
                side=side_name(opened.game.table, side),
                total=score.total,
            )
            for side, score in enumerate(played.sides if played else ())
            if score
        }
        return jsonify(said)

    return conditional_response(key, sentences)


def _with_choices_made(posted: MultiDict[str, str]) -> MultiDict[str, str]:
    """Fold the button that was pressed into the fields, so that the choice lasts if the form comes back."""
    values = MultiDict(posted)
    # Its name in a save that has waited on a phone since an earlier release.
    if black := posted.get("left_3B"):
        values["black_threes_held"] = black
    if "overwrite" in posted:
        values["replaces"] = posted["overwrite"]
    if "moved" in posted:
        values.poplist("replaces")
    if posted.get("out") == "this":
        values["only_one_out"] = "y"
    elif posted.get("out") == "other":
        for name in ("went_out", "concealed", "total_shown"):
            values.poplist(name)
    return values


def side_form(opened: OpenGame, slot: Slot, posted: MultiDict[str, str] | None = None) -> EntryView:
    played = open_round(opened.game, opened.scores, slot)
    saved = played.sides[slot.side]
    start = {name: session.get(name, "totals") for name in ("way", "way_left")} | (
        {"replaces": saved.revision} if saved and posted is None else {}
    )
    return EntryView(
        opened,
        played,
        slot.side,
        EntryForm.build(played.rules, saved.entry if saved else None, posted, **start),
    )


def entry_page(shown: EntryView) -> str:
    """The page holds the forms of the sides still to come, so that a save leads on even with no signal."""
    opened, played = shown.opened, shown.played
    to_come = played.missing_sides if shown.side in played.missing_sides else [shown.side]
    sides = [
        shown if side == shown.side else side_form(opened, Slot(played.number, side)) for side in to_come
    ]
    notice = notice_of(opened, request.args.get("did", 0, type=int))
    return render_template(
        "games/entry/page.html", opened=opened, shown=shown, sides=sides, notice=notice, tag=etag_of(opened)
    )


def _refused(sent: EntryView, status: int) -> ResponseReturnValue:
    if wants_json():
        return {
            "form": render_template("games/entry/side.html", opened=sent.opened, view=sent, shown=sent),
            "csrf": sent.form.expired and generate_csrf(),
        }, status
    return entry_page(sent), status


def _saved(changed: ChangeResult, save_request: SaveRequest) -> ResponseReturnValue:
    opened, upcoming, slot = changed.opened, changed.opened.scores.next, save_request.slot
    missing = upcoming.missing_sides if upcoming and upcoming.number == slot.round else []
    if wants_json():
        notice = render_template("games/notice.html", opened=opened, notice=notice_of(opened, changed.number))
        now = opened.game.saved.get(slot)
        # A late second copy may find that someone has corrected the first, and its sender has not seen that.
        seen = now and now.entry.normalized() == save_request.entry.normalized()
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
