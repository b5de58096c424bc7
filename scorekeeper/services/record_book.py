"""A group's standings and records."""

from dataclasses import dataclass

from scorekeeper.rules.settings.rule_sets import RuleSet
from scorekeeper.services import access
from scorekeeper.services.game_cache import OpenGame, Shelf
from scorekeeper.services.past_games import open_game
from scorekeeper.stats.standings import Standings
from scorekeeper.storage.store import Store
from scorekeeper.storage.tables import game_search
from scorekeeper.storage.tables.game_search import Span

_RULE_SETS_OFFERED = 20


@dataclass(frozen=True)
class Choices:
    """What the standings can be narrowed to."""

    years: list[int]
    #: By fingerprint, each rule set with its number of games.
    rules: dict[str, tuple[RuleSet, int]]


@dataclass(frozen=True)
class Book:
    standings: Standings
    #: The games in which the records were set, by id.
    games: dict[int, OpenGame]


class RecordBook:
    def __init__(self, store: Store, shelf: Shelf) -> None:
        self._store = store
        self._shelf = shelf

    def choices(self, key: str) -> Choices:
        with self._store.reading() as db:
            group_id = access.to_group(db, key)
            rules = {
                played.fingerprint: (open_game(self._shelf, db, played.game_id).game.rules, played.games)
                for played in game_search.rules_played(db, group_id, _RULE_SETS_OFFERED)
            }
            return Choices(game_search.years(db, group_id), rules)

    def read(self, key: str, span: Span, rules: str = "") -> Book:
        with self._store.reading() as db:
            standings = Standings(game_search.results(db, access.to_group(db, key), span, rules))
            ids = {
                holder.game_id for record in standings.records.held().values() for holder in record.holders
            }
            return Book(standings, {game_id: open_game(self._shelf, db, game_id) for game_id in ids})
