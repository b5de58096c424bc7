"""Renaming a player in all of a group's games. Giving one another's name merges the two."""

from scorekeeper.ledger.refusals import NotFound, OutOfTurn, Refusal
from scorekeeper.ledger.table import Table
from scorekeeper.parsing.phrases import Phrase
from scorekeeper.services import access
from scorekeeper.stats.players import player_key, renamed, roster
from scorekeeper.storage.store import Database, Store
from scorekeeper.storage.tables import game_search, games, renamings
from scorekeeper.storage.tables.renamings import Renaming


class SatTogether(Refusal):
    """Two names at one table are probably two people."""

    def __init__(self, old: str, new: str, games: int) -> None:
        super().__init__(Phrase("These two may be different people"))
        self.old, self.new, self.games = old, new, games


class Players:
    def __init__(self, store: Store) -> None:
        self._store = store

    def of(self, key: str) -> list[str]:
        with self._store.reading() as db:
            return [
                player.name for player in roster(game_search.names(db, access.to_group(db, key))).values()
            ]

    def rename(self, key: str, old: str, new: str, anyway: bool = False) -> None:
        with self._store.writing() as db:
            group_id = access.to_group(db, key)
            players = roster(game_search.names(db, group_id))
            if player_key(old) not in players:
                raise NotFound(Phrase("This group has no such player."))
            tables = _tables_with(db, group_id, old)
            if merged := player_key(new) != player_key(old) and player_key(new) in players:
                new = players[player_key(new)].name
                together = sum(_seats(table, new) for table in tables.values())
                if together and not anyway:
                    raise SatTogether(old, new, together)
            if all(renamed(table, old, new) == table for table in tables.values()):
                # Nothing changes, so the last real change can still be undone.
                return
            renamings.begin(db, group_id, old, new, merged, list(tables))
            for game_id, table in tables.items():
                games.reseat(db, game_id, renamed(table, old, new))

    def latest_renaming(self, key: str) -> Renaming | None:
        with self._store.reading() as db:
            return renamings.latest(db, access.to_group(db, key))

    def undo(self, key: str, renaming_id: int) -> None:
        """A game whose names or seats have been changed since is left as it is."""
        with self._store.writing() as db:
            group_id = access.to_group(db, key)
            last = renamings.latest(db, group_id)
            if not last or last.id != renaming_id:
                raise OutOfTurn(Phrase("Only the latest change of name can be undone."))
            if last.undone:
                return
            now = _tables_with(db, group_id, last.new)
            untouched = {
                game_id: table
                for game_id, table in renamings.tables_before(db, last.id).items()
                if now.get(game_id) == renamed(table, last.old, last.new)
            }
            for game_id, table in untouched.items():
                games.reseat(db, game_id, table)
            renamings.mark_undone(db, last.id, list(untouched))


def _tables_with(db: Database, group_id: int, player: str) -> dict[int, Table]:
    spellings = [name for name in renamings.spellings(db, group_id) if player_key(name) == player_key(player)]
    return renamings.tables_with(db, group_id, spellings)


def _seats(table: Table, player: str) -> bool:
    return any(player_key(seat.name) == player_key(player) for seat in table.seats)
