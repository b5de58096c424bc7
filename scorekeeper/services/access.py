"""The one permission check. A link is the key, and where a request came from grants nothing."""

from dataclasses import dataclass

from scorekeeper.ledger.refusals import NotFound, Refusal
from scorekeeper.rules.phrases import Phrase
from scorekeeper.storage import keys
from scorekeeper.storage.keys import Grant, Role
from scorekeeper.storage.store import Database


class Forbidden(Refusal):
    pass


@dataclass(frozen=True)
class GameAccess:
    role: Role
    game_id: int
    version: str


def to_game(db: Database, key: str, need: Role) -> GameAccess:
    grant = _grant(db, key, need)
    if grant.game_id is None or grant.version is None:
        raise _unknown()
    return GameAccess(grant.role, grant.game_id, grant.version)


def to_group(db: Database, key: str) -> int:
    return _grant(db, key, Role.GROUP).group_id


def to_game_of_group(db: Database, group_key: str, game_key: str) -> GameAccess:
    """For what only the group may do to one of its games. Either of the game's keys names it."""
    if to_group(db, group_key) != _grant(db, game_key, Role.WATCH).group_id:
        raise _unknown()
    return to_game(db, game_key, Role.WATCH)


def _grant(db: Database, key: str, need: Role) -> Grant:
    grant = keys.look_up(db, key) if key.isascii() else None
    if grant is None:
        raise _unknown()
    if grant.role >= need:
        return grant
    if need == Role.GROUP:
        raise Forbidden(Phrase("That takes the group’s link. This link is for one game."))
    raise Forbidden(Phrase("This link is for watching. Ask the scorekeeper for the link to score."))


def _unknown() -> NotFound:
    return NotFound(
        Phrase("This link is mistyped, or has been replaced. Ask the scorekeeper for the code, and scan it.")
    )
