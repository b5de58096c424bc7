"""Club nights in exports, imports and backups."""

import json
import re
from contextlib import closing
from dataclasses import replace

import pytest

from scorekeeper.parsing.phrases import InputError
from scorekeeper.services import Services
from scorekeeper.storage.backup import backups
from scorekeeper.storage.backup.restore import restore_backup
from scorekeeper.web.app import create_app
from scorekeeper.web.host import Host
from tests.club_nights import ClubNight, people
from tests.exchange.copies import Device
from tests.exchange.test_undoing import undo


def on(device, night):
    """The same night, run from another device."""
    there = object.__new__(ClubNight)
    there.client, there.id = create_app(device.services, Host()).test_client(), night.id
    there.api = f"/api/v1/groups/{device.group}/nights/{night.id}"
    return there


def without_keys(night):
    return re.sub("[0-9a-f]{32}", "KEY", json.dumps(night.read()))


@pytest.fixture
def hall(services):
    return Device(services)


@pytest.fixture
def night(client, hall):
    """With one sitting played, and a bye."""
    made = ClubNight(client, hall.group, 7, together=[["Ana", "Bo"]], apart=[["Cy", "Di"]])
    made.play()
    return made


@pytest.fixture
def phone(new_device):
    return new_device("phone")


def test_a_night_arrives_whole_with_keys_of_its_own_and_only_once(hall, night, phone):
    night.play(), night.post("close")
    keys = set(re.findall("[0-9a-f]{32}", json.dumps(night.read())))
    assert not [key for key in keys if key.encode() in hall.export()]
    preview = phone.services.imports.run(phone.group, hall.export(), dry_run=True)
    assert "1 club night would be added." in preview.outcome(done=False)
    assert "nights" not in json.loads(phone.export())
    assert "Added 1 club night." in phone.take(hall).outcome(done=True)
    there = on(phone, night)
    assert without_keys(there) == without_keys(night)
    assert keys.isdisjoint(re.findall("[0-9a-f]{32}", json.dumps(there.read())))
    assert there.save(there.tables[0]["key"], 1, 0, 5, replaces=1).status_code == 403
    again = phone.take(hall)
    assert (again.changes_anything, again.all_remarks) == (False, [])
    assert phone.export() == hall.export()


def test_a_later_sitting_is_added_with_its_players_and_an_undo_takes_it_back(hall, night, phone):
    phone.take(hall)
    there, before = on(phone, night), without_keys(night)
    assert there.post("sittings", json={"players": people(9)}).status_code == 201
    report = hall.take(phone)
    assert without_keys(night) == without_keys(there)
    assert report.all_remarks[0].endswith("so it also decides who is there.")
    assert "1 club night is as it was." in undo(hall, report).counts.sentences(done=True)
    assert without_keys(night) == before
    hall.take(phone)
    assert without_keys(night) == without_keys(there)


def test_an_earlier_copy_takes_nothing_away_and_says_what_differs(hall, night):
    earlier = hall.export()
    hall.services.nights.change_plan(hall.group, night.id, lambda plan: replace(plan, name="Wednesday"))
    night.play(), night.post("close")
    before, report = night.read(), hall.take(earlier)
    assert night.read() == before
    assert report.all_remarks[0].endswith("differs in its name and whether it is closed. Yours stays.")


def test_where_each_copy_drew_its_own_sitting_ours_stays_and_no_game_is_lost(hall, night, phone):
    phone.take(hall)
    night.play(), on(phone, night).play(), on(phone, night).play()
    before, report = night.read(), hall.take(phone)
    assert (night.read(), report.new) == (before, 2)
    assert "another draw" in report.all_remarks[0]


def test_a_swap_with_the_bye_on_the_other_copy_leaves_everyone_in_one_place(hall, night, phone):
    night.draw(), phone.take(hall)
    earlier = hall.export()
    seating = phone.services.nights.open(phone.group, night.id).night.current.seating
    phone.services.nights.swap(phone.group, night.id, 2, (seating.byes[0], seating.seated[0]), "")
    hall.take(phone), hall.take(earlier)
    assert without_keys(night) == without_keys(on(phone, night))


def test_undoing_an_import_removes_its_nights_even_one_not_yet_drawn(client, hall, night, phone):
    ClubNight(client, hall.group)
    empty = phone.export()
    undone = undo(phone, phone.take(hall))
    assert "Removed 2 club nights." in undone.counts.sentences(done=True)
    assert phone.export() == empty


def test_an_undo_keeps_a_night_that_has_gone_on_since(hall, night, phone):
    report, there = phone.take(hall), on(phone, night)
    there.play()
    (kept,) = undo(phone, report).counts.nights_kept
    assert kept.startswith("Tuesday")
    assert [len(sitting["tables"]) for sitting in there.read()["sittings"]] == [0, 1]
    assert there.draw()


def test_games_that_came_first_join_their_night_and_outlast_its_undoing(hall, night, phone):
    phone.take(hall.services.exports.json(hall.group, night.tables[0]["key"]))
    before, report = phone.export(), phone.take(hall)
    assert without_keys(on(phone, night)) == without_keys(night)
    assert undo(phone, report).counts.nights_removed == 1
    assert phone.export() == before


def test_a_night_whose_games_were_deleted_here_is_left_out(hall, night, phone):
    phone.take(hall.services.exports.json(hall.group, night.tables[0]["key"]))
    phone.services.past_games.delete(phone.group, phone.key)
    report = phone.take(hall)
    assert not report.changes_anything
    assert "is left out" in report.all_remarks[0]


@pytest.mark.parametrize(
    ("edit", "field"),
    [
        ({"id": "../x"}, "id"),
        ({"rules": 9}, "rules"),
        ({"players": ["Ana", ""]}, "players"),
        ({"together": [["Ana", "ANA"]]}, "together"),
        ({"sittings": [{"tables": []}] * 21}, "sittings"),
        ({"sittings": [{"tables": [{"number": 0, "game": "a"}]}]}, "sittings.0.tables.0.number"),
        ({"sittings": [{"tables": [{"number": 1, "game": "a"}] * 2}]}, "sittings.0.tables.number"),
        ({"sittings": [{"tables": [{"number": 1, "game": "a"}]}] * 2}, "sittings.tables.game"),
    ],
)
def test_a_fault_in_a_night_is_named_and_nothing_is_added(hall, night, phone, edit, field):
    file, empty = json.loads(hall.export()), phone.export()
    file["nights"][0] |= edit
    with pytest.raises(InputError) as refusal:
        phone.take(json.dumps(file).encode())
    assert (refusal.value.field, phone.export()) == (f"nights.0.{field}", empty)


def test_a_backup_restores_a_night_with_its_printed_codes(hall, night, tmp_path):
    backup = backups.make(hall.services.store.path.parent, backups.BackupKind.RESTORE)
    (folder := tmp_path / "new laptop").mkdir()
    restore_backup(folder, backup)
    with closing((restored := Services(folder)).store):
        assert on(Device(restored), night).read() == night.read()
        assert on(Device(restored), night).draw()[0]["code"] == night.tables[0]["code"]
