"""Undoing an import. Whatever has been changed here since stays, and is named."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from scorekeeper.exchange.undo_report import KeptGame, RecentImport, UndoCounts, UndoReport
from scorekeeper.ledger.refusals import NotFound
from scorekeeper.parsing.phrases import Phrase
from scorekeeper.services import access
from scorekeeper.services.imports.nights import NightUndo
from scorekeeper.storage.store import Database, Store
from scorekeeper.storage.tables import deleted_games, game_outlines, house_rules
from scorekeeper.storage.tables.imports import recent_imports
from scorekeeper.storage.tables.imports.recent_imports import (
    IMPORTS_KEPT,
    StateBeforeImport,
    TouchedGame,
    TouchedRules,
)
from scorekeeper.wording.names import side_names

_GAMES_NAMED = 50


@dataclass
class _GamePlan:
    """The ids of an import's games, by what an undo does with them."""

    remove: list[int] = field(default_factory=list)
    put_back: list[int] = field(default_factory=list)
    delete_again: list[int] = field(default_factory=list)
    #: Added by the import and changed since: they can be found under "Deleted games".
    set_aside: list[int] = field(default_factory=list)
    keep: list[int] = field(default_factory=list)
    may_delete: int = 0

    def add(self, game: TouchedGame, delete_changed: bool) -> None:
        added = game.was in (StateBeforeImport.ABSENT, StateBeforeImport.PURGED)
        if not game.changed_since:
            (self.remove if added else self.put_back).append(game.id)
            if game.was == StateBeforeImport.DELETED:
                self.delete_again.append(game.id)
        elif added and (delete_changed or game.deleted):
            self.set_aside.append(game.id)
        else:
            self.keep.append(game.id)
            self.may_delete += added


@dataclass
class _RulesPlan:
    remove: list[TouchedRules] = field(default_factory=list)
    put_back: list[TouchedRules] = field(default_factory=list)
    keep: list[str] = field(default_factory=list)


class RecentImports:
    def __init__(self, store: Store) -> None:
        self._store = store

    def of(self, key: str) -> list[RecentImport]:
        with self._store.reading() as db:
            return list(recent_imports.of_group(db, access.to_group(db, key)).values())

    def report(self, key: str, import_id: int, delete_changed: bool = False) -> UndoReport:
        with self._store.reading() as db:
            group_id = access.to_group(db, key)
            recent = _find(db, group_id, import_id)
            if recent.undone:
                kept = [game.id for game in recent_imports.touched_games(db, import_id)]
                return UndoReport(recent, recent.undone, _named(db, kept))
            games, rules = _plan_games(db, import_id, delete_changed), _plan_rules(db, group_id, import_id)
            nights = NightUndo.plan(db, group_id, import_id, games.keep)
            return UndoReport(recent, _counts(games, rules, nights), _named(db, games.keep), games.may_delete)

    def undo(self, key: str, import_id: int, delete_changed: bool = False) -> None:
        """Asked a second time, it does nothing."""
        with self._store.writing() as db:
            group_id = access.to_group(db, key)
            if _find(db, group_id, import_id).undone:
                return
            games, rules = _plan_games(db, import_id, delete_changed), _plan_rules(db, group_id, import_id)
            nights = NightUndo.plan(db, group_id, import_id, games.keep)
            nights.apply(db, group_id)
            recent_imports.revert_merges(db, import_id, games.put_back)
            recent_imports.remove(db, import_id, games.remove)
            recent_imports.assign_new_uids(db, games.set_aside)
            now = datetime.now()
            for game_id in (*games.delete_again, *games.set_aside):
                deleted_games.delete(db, game_id, now)
            for touched in rules.remove:
                house_rules.forget(db, touched.id)
            for touched in rules.put_back:
                house_rules.put(db, touched.id, touched.before, touched.versions_before)
            recent_imports.mark_undone(db, import_id, _counts(games, rules, nights), games.keep)


def _find(db: Database, group_id: int, import_id: int) -> RecentImport:
    if found := recent_imports.of_group(db, group_id).get(import_id):
        return found
    raise NotFound(Phrase("There is no such import. Only the last {most} can be undone.", most=IMPORTS_KEPT))


def _plan_games(db: Database, import_id: int, delete_changed: bool) -> _GamePlan:
    plan = _GamePlan()
    for game in recent_imports.touched_games(db, import_id):
        plan.add(game, delete_changed)
    return plan


def _plan_rules(db: Database, group_id: int, import_id: int) -> _RulesPlan:
    plan, rows = _RulesPlan(), house_rules.of_group(db, group_id)
    holders = {row.rules.name.casefold(): row.id for row in rows.values() if row.rules}
    for touched in recent_imports.touched_rules(db, import_id):
        if touched.id not in rows:
            continue
        now, before = rows[touched.id].rules, touched.before
        name_taken = before and holders.get(before.name.casefold(), touched.id) != touched.id
        if now and (now != touched.after or name_taken):
            plan.keep.append(now.name)
        elif not before:
            plan.remove.append(touched)
        elif now:
            plan.put_back.append(touched)
    return plan


def _counts(games: _GamePlan, rules: _RulesPlan, nights: NightUndo) -> UndoCounts:
    return UndoCounts(
        removed=len(games.remove),
        put_back=len(games.put_back) - len(games.delete_again),
        deleted=len(games.delete_again) + len(games.set_aside),
        kept=len(games.keep),
        rules_removed=[touched.after.name for touched in rules.remove],
        rules_put_back=[touched.after.name for touched in rules.put_back],
        rules_kept=rules.keep,
        nights_removed=len(nights.remove),
        nights_put_back=len(nights.put_back),
        nights_kept=[night.after.title for night in nights.keep],
    )


def _named(db: Database, game_ids: Sequence[int]) -> list[KeptGame]:
    return [
        KeptGame(game.played_on, tuple(zip(side_names(game.table), game.totals, strict=True)), game.key)
        for game in game_outlines.with_ids(db, game_ids[:_GAMES_NAMED])
    ]
