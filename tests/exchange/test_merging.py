import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date, datetime, timedelta

import pytest

from scorekeeper.exchange.import_report import GameStatus
from scorekeeper.ledger.changes import Slot
from scorekeeper.ledger.edits import SaveRequest
from scorekeeper.ledger.refusals import Conflict
from scorekeeper.ledger.table import Seat
from scorekeeper.parsing.phrases import InputError
from scorekeeper.rules.scoring.entries import Entry
from scorekeeper.rules.settings.rule_sets import built_in
from scorekeeper.services.imports import games as imported_games
from scorekeeper.storage.tables.game_search import DateRange, results
from scorekeeper.wording.language import describe_error
from tests.exchange.test_exports_read import VERSION_1
from tests.storage.write_kept_database import KEPT

GRANS = replace(built_in("family"), name="Gran’s")


def join(device, name, side):
    opened = device.opened
    table = opened.game.table
    device.games.resize(opened.key, table.joined(Seat(side, name), len(table.seats) - 1), opened.version)


def test_different_entries_are_both_kept_and_a_file_changes_nothing_twice(home, cabin):
    older = cabin.export()
    home.put(1, 0, 110)
    cabin.put(1, 1, 210)
    cabin.put(2, 0, 300)
    (found,) = home.take(cabin).games
    assert found.status_labels(True, False) == ["Not finished", "2 changes added"]
    assert found.remarks == ("Round 1 for Them: 210, instead of 200",)
    assert (home.rounds, home.questions()) == ([[110, 210], [300, None]], {})
    version = home.opened.version
    assert [home.take(file).games[0].status for file in (cabin, older, home)] == [GameStatus.ALREADY_HERE] * 3
    assert home.opened.version == version


def test_the_same_entry_typed_on_both_is_no_clash_and_can_be_corrected_on_either(home, cabin):
    for device in (home, cabin):
        device.put(2, 0, 300)
    home.take(cabin)
    home.put(2, 0, 305)
    cabin.take(home)
    assert (cabin.rounds[1], cabin.questions(), home.questions()) == ([305, None], {}, {})


@pytest.mark.parametrize(("place", "total"), [(0, 110), (1, 120)])
def test_each_copys_own_stands_until_an_answer_travels(home, cabin, place, total):
    home.put(1, 0, 110)
    cabin.put(1, 0, 120)
    home.take(cabin), cabin.take(home)
    assert (home.rounds, home.questions()) == ([[110, 200]], {"Round 1 for Us": ["110", "120"]})
    assert (cabin.rounds, cabin.questions()) == ([[120, 200]], {"Round 1 for Us": ["120", "110"]})
    answer = home.choose(place).number
    cabin.take(home)
    assert (home.rounds, cabin.rounds, cabin.questions()) == ([[total, 200]], [[total, 200]], {})
    home.games.undo(home.key, answer)
    assert home.rounds == [[230 - total, 200]]


def test_two_answers_that_differ_are_asked_about_again(home, cabin):
    for device, rules in ((home, "arena"), (cabin, "classic")):
        device.games.change_rules(device.key, built_in(rules))
    home.take(cabin), cabin.take(home)
    home.choose(0), cabin.choose(0)
    home.take(cabin)
    assert home.questions() == {"This game’s rules": ["Arena", "Classic"]}


def test_a_correction_does_not_bury_the_other_copys_entry_nor_does_a_form_left_open(home, cabin):
    slot = Slot(1, 0)
    home.put(1, 0, 110)
    seen = home.opened.game.revision(slot)
    cabin.games.withdraw(cabin.key, slot, 1)
    home.take(cabin)
    with pytest.raises(Conflict):
        home.games.save(home.key, SaveRequest(slot, Entry(adjustment=115), seen))
    home.put(1, 0, 115)
    assert home.questions() == {"Round 1 for Us": ["115", "No score"]}


def test_a_swap_that_meets_a_correction_is_never_taken_by_halves(home, cabin):
    home.games.swap(home.key, {Slot(1, 0): 1, Slot(1, 1): 1})
    cabin.put(1, 0, 120)
    home.take(cabin), cabin.take(home)
    assert (home.rounds, cabin.rounds) == ([[200, 100]], [[120, 200]])
    assert home.questions() == {"Round 1 for Us": ["200", "120"], "Round 1 for Them": ["100", "200"]}
    home.choose(1), home.choose(1)
    cabin.take(home)
    assert (home.rounds, cabin.rounds, cabin.questions()) == ([[120, 200]], [[120, 200]], {})


def test_an_undo_names_its_change_wherever_that_lands(home, cabin):
    home.put(1, 1, 210)
    cabin.put(2, 0, 300)
    cabin.games.undo(cabin.key, 3)
    home.take(cabin)
    *_, saved, undone = json.loads(home.export())["games"][0]["changes"]
    assert (undone["undoes_id"], undone["undoes"]) == (saved["id"], 4)
    home.games.undo(home.key, 5)
    assert home.rounds == [[100, 210], [300, None]]


def test_standings_follow_a_merge(home, cabin):
    cabin.games.end_early(cabin.key)
    assert home.take(cabin).games[0].remarks == ("This ends the game.",)
    group_id = home.opened.group_id
    with home.services.store.reading() as db:
        assert [game.summary["winners"] for game in results(db, group_id, DateRange())] == [[1]]


def test_names_date_and_note_travel_and_an_older_file_takes_none_back(home, cabin):
    older, day = home.export(), home.opened.played_on
    home.rename(0, "Anna")
    cabin.rename(1, "Cyrus")
    cabin.services.past_games.describe(cabin.key, day, "Rain")
    assert home.take(cabin).games[0].remarks == (
        "Note: “Rain”, instead of no note",
        "Players: Them (Cyrus and Di), instead of Them (Cy and Di)",
    )
    assert not home.take(older).changes_anything
    assert [seat.name for seat in home.opened.game.table.seats] == ["Anna", "Cyrus", "Bo", "Di"]
    for device, number in ((home, 1), (cabin, 2)):
        device.services.past_games.describe(device.key, date(2020, 3, number), "Rain")
    home.take(cabin)
    assert home.questions() == {"Date": ["March 1, 2020", "March 2, 2020"]}
    home.choose(0)
    cabin.take(home)
    assert (cabin.opened.played_on, cabin.questions()) == (date(2020, 3, 1), {})


def test_a_side_with_entries_stays_though_the_other_copy_took_it_out(home, cabin):
    join(cabin, "Ed", 2)
    home.take(cabin)
    cabin.put(1, 2, 50)
    home.games.resize(home.key, home.opened.game.table.without(4), home.opened.version)
    home.take(cabin), cabin.take(home)
    assert home.opened.game.table == cabin.opened.game.table
    assert (home.opened.game.table.players(2), home.rounds) == (["Ed"], [[100, 200, 50]])


def test_past_a_limit_nothing_of_the_file_is_taken(home, cabin):
    cabin.services.house_rules.add(cabin.group, GRANS)
    for number in range(5):
        join(home, f"Ed {number}", 0), join(cabin, f"Flo {number}", 1)
    before = home.export()
    with pytest.raises(InputError) as caught:
        home.take(cabin)
    assert "“Us · Them” cannot be put together. A game takes at most 12" in describe_error(caught.value)
    assert home.export() == before


def test_a_merge_keeps_to_the_limit_on_changes(home, cabin, monkeypatch):
    monkeypatch.setattr(imported_games, "MOST_CHANGES", 3)
    home.put(2, 0, 1), cabin.put(2, 1, 2)
    with pytest.raises(InputError, match="cannot be put together"):
        home.take(cabin)


def test_a_save_made_while_the_file_is_read_is_kept(home, cabin):
    cabin.put(2, 0, 300)
    cabin.games.start(GRANS, cabin.opened.game.table, cabin.group)
    key = home.key

    def meanwhile(share):
        if share == 1:
            elsewhere.submit(home.put, 2, 1, 400).result()

    with ThreadPoolExecutor(1) as elsewhere:
        home.services.imports.run(home.group, cabin.export(), progress=meanwhile)
    assert home.games.open(key).scores.totals == (400, 600)


@pytest.mark.parametrize("days", [0, 40])
def test_a_deleted_game_stays_deleted_until_it_is_asked_for(home, cabin, days):
    past = home.services.past_games
    past.delete(home.group, home.key)
    past.clock = lambda: datetime.now() + timedelta(days)
    past.purge()
    cabin.put(2, 0, 300)
    assert "1 game was deleted here, and stays deleted." in home.take(cabin).outcome(done=True)
    assert home.services.groups.games(home.group, 1) == []
    assert home.take(cabin, bring_back=True).new == 1
    assert (home.rounds, home.take(cabin).games[0].status) == (cabin.rounds, GameStatus.ALREADY_HERE)


def test_a_file_edited_by_hand_may_change_a_note_but_not_rewrite_a_change(home, cabin):
    home.services.past_games.describe(home.key, home.opened.played_on, "Rain")
    home.take(home.export().replace(b'"note":"Rain"', b'"note":"Snow"'))
    assert (home.opened.note, home.questions()) == ("Snow", {})
    with pytest.raises(InputError) as caught:
        home.take(home.export().replace(b'"adjustment":200', b'"adjustment":900'))
    assert describe_error(caught.value).startswith("games.0.changes.1: This change was edited")


def test_a_released_database_and_its_export_are_one_past(new_device, tmp_path):
    (tmp_path / "upgraded").mkdir()
    shutil.copyfile(KEPT / "0.1.0.db", tmp_path / "upgraded" / "scorekeeper.db")
    upgraded, fresh = new_device("upgraded"), new_device("fresh")
    released = (KEPT / "0.1.0" / "export.json").read_bytes()
    fresh.take(released)
    assert not any(upgraded.take(source).changes_anything for source in (released, fresh))
    assert not fresh.take(upgraded).changes_anything


def test_released_copies_that_went_on_apart_clash_only_where_they_differ(new_device):
    def went_on(points, note):
        document = json.loads(VERSION_1)
        slots = [{"round": 1, "side": 0, "entry": {"adjustment": points}}]
        document["games"][0]["changes"].append(
            {"kind": "correct", "at": "2026-03-15T10:00:00", "slots": slots}
        )
        document["games"][0]["note"] = note
        return json.dumps(document).encode()

    device = new_device("one")
    device.take(went_on(10, ""))
    assert device.take(went_on(20, "Rain")).games[0].changes_added == 2
    assert (device.questions(), device.opened.note) == ({"Round 1 for Porch": ["10", "20"]}, "Rain")
    older = device.take(VERSION_1)
    assert not older.changes_anything
    assert older.games[0].remarks == ("Note: “Rain” stays. The file has “Bo’s birthday”.",)


def houses(device):
    return {
        house.rules.name: house.rules.base["books.clean"]
        for house in device.services.house_rules.of(device.group)
    }


def edit_house(device, clean):
    saved = device.services.house_rules
    house = saved.record(device.group, saved.of(device.group)[0].id)
    saved.put(device.group, house.id, clean and house.rules.changed({"books.clean": clean}), house.revision)


def test_house_rules_move_forward_and_never_back(home, cabin):
    home.services.house_rules.add(home.group, GRANS)
    cabin.take(older := home.export())
    for clean in (600, 700):
        edit_house(cabin, clean)
    assert "700, instead of 500" in home.take(cabin).rules.remarks()[0]
    assert (home.take(older).rules.older, houses(home)) == (["Gran’s"], {"Gran’s": 700})
    edit_house(home, None)
    assert (home.take(cabin).rules.deleted, houses(home)) == (["Gran’s"], {})
    home.take(cabin, bring_back=True)
    assert houses(home) == {"Gran’s": 700}


def test_house_rules_edited_on_both_are_both_kept_and_do_not_multiply(home, cabin):
    home.services.house_rules.add(home.group, GRANS)
    cabin.take(home)
    edit_house(home, 600), edit_house(cabin, 700)
    for _ in range(2):
        home.take(cabin), cabin.take(home)
    assert houses(home) == {"Gran’s": 600, "Gran’s (2)": 700}
    assert houses(cabin) == {"Gran’s": 700, "Gran’s (2)": 600}
