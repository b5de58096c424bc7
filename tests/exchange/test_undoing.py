"""Undoing an import: the group is as it was, and whatever was changed since is kept and named."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date, datetime, timedelta

import pytest

from scorekeeper.exchange.import_report import GameStatus
from scorekeeper.exchange.undo_report import UndoCounts
from scorekeeper.ledger.refusals import NotFound
from scorekeeper.rules.settings.rule_sets import built_in
from scorekeeper.storage.tables.imports.recent_imports import IMPORTS_KEPT
from tests.exchange.spreadsheet.sheets import ROWS

SHEET = ROWS.encode()
HOUSE = replace(built_in("family"), name="Porch rules")


def undo(device, report, **choices):
    device.services.recent_imports.undo(device.group, report.id, **choices)
    return device.services.recent_imports.report(device.group, report.id)


def stored(device):
    with closing(sqlite3.connect(device.services.store.path)) as db:
        db.execute("UPDATE games SET version = '', deleted_at = deleted_at IS NOT NULL")
        tables = ("games", "seats", "changes", "keys", "purged_games")
        return {table: sorted(db.execute(f"SELECT * FROM {table}")) for table in tables}


def statuses(report):
    return [game.status for game in report.games]


def purge(device):
    device.services.past_games.clock = lambda: datetime.now() + timedelta(40)
    device.services.past_games.purge()


def house_rules(device):
    return [(house.rules, house.versions) for house in device.services.house_rules.of(device.group)]


@pytest.fixture
def empty(new_device):
    return new_device("empty")


def test_added_games_go_and_the_file_comes_in_again_as_new(home):
    before = stored(home)
    assert undo(home, home.take(SHEET)).counts == UndoCounts(removed=2)
    assert stored(home) == before
    assert statuses(home.take(SHEET)) == [GameStatus.NEW] * 2


def test_a_second_undo_leaves_the_same_file_imported_since(empty):
    undo(empty, first := empty.take(SHEET))
    empty.take(SHEET)
    before = stored(empty)
    assert undo(empty, first).counts == UndoCounts(removed=2)
    assert stored(empty) == before


@pytest.mark.parametrize(
    "change",
    [
        lambda device: device.put(1, 0, 5),
        lambda device: device.rename(0, "Zoe"),
        lambda device: device.services.past_games.describe(device.key, date(2026, 4, 3), "Snow"),
    ],
)
def test_a_game_changed_since_stays_and_is_named(empty, change):
    imported = empty.take(SHEET)
    change(empty)
    key = empty.key
    report = undo(empty, imported)
    assert (report.counts, [game.key for game in report.kept]) == (UndoCounts(removed=1, kept=1), [key])
    assert statuses(empty.take(SHEET)) == [GameStatus.NEW, GameStatus.ALREADY_HERE]


@pytest.mark.parametrize(
    "change", [lambda device: device.put(1, 0, 5), lambda device: device.rename(0, "Zoe")]
)
def test_a_changed_game_deleted_with_its_import_can_come_back_and_blocks_no_file(empty, change):
    imported = empty.take(SHEET)
    change(empty)
    changed = empty.opened
    assert undo(empty, imported, delete_changed=True).counts == UndoCounts(removed=1, deleted=1)
    assert statuses(empty.take(SHEET)) == [GameStatus.NEW] * 2
    (game_id,) = empty.services.past_games.deleted_ids(empty.group)
    assert empty.services.past_games.restore(empty.group, game_id).game == changed.game


def test_merging_two_names_does_not_keep_the_games(empty):
    imported = empty.take(SHEET)
    empty.services.players.rename(empty.group, "Ana", "Anna")
    assert undo(empty, imported).counts == UndoCounts(removed=2)


@pytest.mark.parametrize("for_good", [False, True])
def test_a_game_deleted_since_is_not_called_deleted_after_the_undo(empty, for_good):
    imported = empty.take(SHEET)
    empty.services.past_games.delete(empty.group, empty.key)
    if for_good:
        purge(empty)
    undo(empty, imported)
    assert statuses(empty.take(SHEET)) == [GameStatus.NEW] * 2


@pytest.mark.parametrize("for_good", [False, True])
def test_a_game_that_was_brought_back_is_deleted_again(empty, for_good):
    empty.take(SHEET)
    empty.services.past_games.delete(empty.group, empty.key)
    if for_good:
        purge(empty)
    before = stored(empty)
    undo(empty, empty.take(SHEET, bring_back=True))
    assert stored(empty) == before


def test_a_merge_is_taken_out_whole_and_can_be_made_again(home, cabin):
    cabin.put(1, 0, 120), cabin.put(2, 0, 300), cabin.rename(0, "Zoë"), home.put(1, 0, 110)
    before = stored(home)
    imported = home.take(cabin)
    merged = stored(home)
    assert undo(home, imported).counts == UndoCounts(put_back=1)
    assert (stored(home), home.rounds, home.questions()) == (before, [[110, 200]], {})
    home.take(cabin)
    assert stored(home) == merged


def test_an_undone_merge_takes_nothing_from_the_other_copy(home, cabin):
    cabin.put(2, 0, 300)
    undo(home, home.take(cabin))
    cabin.take(home)
    assert cabin.rounds == [[100, 200], [300, None]]


def test_a_merged_game_that_was_played_on_is_never_deleted(home, cabin):
    cabin.put(2, 0, 300)
    imported = home.take(cabin)
    home.put(2, 1, 400)
    assert undo(home, imported, delete_changed=True).counts == UndoCounts(kept=1)
    assert home.rounds == [[100, 200], [300, 400]]


def test_imports_are_undone_one_after_another(home, empty):
    house_id = home.services.house_rules.add(home.group, HOUSE).id
    first = empty.take(home)
    rules = house_rules(empty)
    home.put(2, 0, 300)
    home.services.house_rules.put(home.group, house_id, replace(built_in("classic"), name=HOUSE.name), 1)
    second = empty.take(home)
    assert undo(empty, second).counts == UndoCounts(put_back=1, rules_put_back=[HOUSE.name])
    assert house_rules(empty) == rules
    assert undo(empty, first).counts == UndoCounts(removed=1, rules_removed=[HOUSE.name])
    assert house_rules(empty) == []
    assert empty.take(home).rules.added == [HOUSE.name]


def test_house_rules_edited_since_stay(home, empty):
    home.services.house_rules.add(home.group, HOUSE)
    imported = empty.take(home)
    (house,) = empty.services.house_rules.of(empty.group)
    empty.services.house_rules.put(empty.group, house.id, replace(HOUSE, name="Ours"), 1)
    assert undo(empty, imported).counts == UndoCounts(removed=1, rules_kept=["Ours"])
    assert len(house_rules(empty)) == 1


def test_only_the_latest_imports_that_changed_something_are_listed(empty):
    sheets = [f"round,Us,Them\n1,{points},0".encode() for points in range(1, IMPORTS_KEPT + 2)]
    oldest, *others = map(empty.take, sheets)
    assert empty.take(sheets[0]).id is None
    assert [one.id for one in empty.services.recent_imports.of(empty.group)] == [r.id for r in others[::-1]]
    with pytest.raises(NotFound):
        undo(empty, oldest)


def test_another_group_cannot_undo_it(home, client):
    other = client.post("/api/v1/games", json={"sides": [{}, {}]}).json["group_key"]
    with pytest.raises(NotFound):
        home.services.recent_imports.undo(other, home.take(SHEET).id)
