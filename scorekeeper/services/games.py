"""Starting a game, reading it and changing it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, datetime

from scorekeeper.ledger import edits
from scorekeeper.ledger.changes import Change, Slot
from scorekeeper.ledger.game import Game
from scorekeeper.ledger.refusals import OutOfTurn
from scorekeeper.ledger.scores import Scores, score_after, score_game
from scorekeeper.ledger.table import Table
from scorekeeper.rules.phrases import Phrase
from scorekeeper.rules.rule_sets import RuleSet
from scorekeeper.services import access
from scorekeeper.services.quotas import Quotas
from scorekeeper.services.shelf import OpenGame, Scored, Shelf
from scorekeeper.storage import games, groups, keys
from scorekeeper.storage.keys import Role
from scorekeeper.storage.store import Store

MOST_CHANGES = 3000


@dataclass(frozen=True)
class Started:
    opened: OpenGame
    group_key: str


@dataclass(frozen=True)
class Changed:
    opened: OpenGame
    #: The number of the change that was made; None where the game already stood as asked.
    number: int | None


class Games:
    def __init__(self, store: Store, shelf: Shelf, quotas: Quotas) -> None:
        self._store = store
        self._quotas = quotas
        self._shelf = shelf

    def start(self, rules: RuleSet, table: Table, group_key: str | None, note: str = "") -> Started:
        """Start a game in a group or, with no key, in a new group of its own."""
        self._quotas.check_new_game(new_group=group_key is None)
        with self._store.writing() as db:
            group_id = groups.add(db) if group_key is None else access.to_group(db, group_key)
            game = Game(rules, table)
            game_id = games.add(db, group_id, date.today(), game, score_game(game), note)
            return Started(
                self._shelf.get(db, game_id).seen_as(Role.SCORE), keys.owned_by(db, group_id)[Role.GROUP]
            )

    def open(self, key: str, need: Role = Role.WATCH) -> OpenGame:
        # Nearly every request finds the game unchanged, which one query and no transaction can tell.
        with self._store.glancing() as db:
            allowed = access.to_game(db, key, need)
        if kept := self._shelf.kept(allowed.game_id, allowed.version):
            return kept.seen_as(allowed.role)
        with self._store.reading() as db:
            allowed = access.to_game(db, key, need)
            return self._shelf.get(db, allowed.game_id, allowed.version).seen_as(allowed.role)

    def save(self, key: str, offer: edits.Offer) -> Changed:
        return self._change(key, lambda game, scores: edits.save(game, scores, offer))

    def withdraw(self, key: str, slot: Slot, replaces: int | None) -> Changed:
        return self._change(key, lambda game, _: edits.withdraw(game, slot, replaces))

    def swap(self, key: str, seen: dict[Slot, int | None]) -> Changed:
        return self._change(key, lambda game, _: edits.swap(game, seen))

    def change_rules(self, key: str, rules: RuleSet) -> Changed:
        return self._change(key, lambda game, _: edits.change_rules(game, rules))

    def end_early(self, key: str) -> Changed:
        return self._change(key, lambda _, scores: edits.end_early(scores))

    def undo(self, key: str, number: int) -> Changed:
        return self._change(key, lambda game, _: edits.undo(game, number))

    def reseat(self, key: str, table: Table) -> None:
        """Change names, seats and the first dealer. Scores depend on the size of each side, so that stays."""
        with self._store.writing() as db:
            allowed = access.to_game(db, key, Role.SCORE)
            now = self._shelf.get(db, allowed.game_id, allowed.version).stored.game.table
            if sorted(seat.side for seat in now.seats) != sorted(seat.side for seat in table.seats):
                raise OutOfTurn(Phrase("Each side keeps its number of players for the whole game."))
            games.reseat(db, allowed.game_id, table)

    def _change(self, key: str, decide: Callable[[Game, Scores], Change | None]) -> Changed:
        with self._store.writing() as db:
            allowed = access.to_game(db, key, Role.SCORE)
            now = self._shelf.get(db, allowed.game_id, allowed.version)
            change = decide(now.stored.game, now.scores)
            if change is None:
                return Changed(now.seen_as(allowed.role), None)
            if len(now.stored.game.changes) >= MOST_CHANGES:
                raise OutOfTurn(Phrase("A game takes at most {most} changes.", most=MOST_CHANGES))
            game = now.stored.game.after(
                replace(change, at=datetime.now().astimezone().isoformat(timespec="seconds"))
            )
            scores = score_after(game, now.scores)
            version = games.append(db, allowed.game_id, game, scores, stored=len(game.changes) - 1)
        scored = self._shelf.put(Scored(replace(now.stored, game=game, version=version), scores))
        return Changed(scored.seen_as(allowed.role), len(game.changes))
