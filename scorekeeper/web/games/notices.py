"""What a page says after a change: what was done, and how to take it back."""

from dataclasses import dataclass

from flask import redirect, url_for
from werkzeug import Response

from scorekeeper.ledger.edits import is_current, origin
from scorekeeper.services.game_cache import OpenGame
from scorekeeper.services.games import ChangeResult
from scorekeeper.wording.games.changes import what_changed


@dataclass(frozen=True)
class Notice:
    number: int
    text: str
    #: Whether the change left something undone, so that taking it back is a "redo".
    undoing: bool


def notice_of(opened: OpenGame, number: int | None) -> Notice | None:
    """None unless the change still stands and this phone may undo it."""
    game = opened.game
    if not (number and opened.may_score and 0 < number <= len(game.changes)):
        return None
    if not is_current(game, game.changes[number - 1]):
        return None
    return Notice(number, what_changed(game, number), undoing=origin(game, number)[1])


def scoreboard_url(changed: ChangeResult) -> str:
    return url_for("scoreboard.show", key=changed.opened.key, did=changed.number)


def back_to_scoreboard(changed: ChangeResult) -> Response:
    return redirect(scoreboard_url(changed), 303)
