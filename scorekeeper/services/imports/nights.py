"""A file's club nights: adding them or their later sittings, and taking that back. Inside a transaction."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.exchange.import_report import ImportedNights
from scorekeeper.exchange.night_record import NightRecord
from scorekeeper.stats.players import player_key
from scorekeeper.storage.store import Database
from scorekeeper.storage.tables.club import night_records, nights
from scorekeeper.storage.tables.club.night_records import TouchedNight
from scorekeeper.storage.tables.club.nights import NightRow
from scorekeeper.storage.tables.imports import bulk_import


def import_nights(
    db: Database, group_id: int, records: Sequence[NightRecord], games: set[str], import_id: int | None
) -> ImportedNights:
    """`games` are the file's games that the group has, or will have. With no import, nothing is written."""
    report = ImportedNights()
    if not records:
        return report
    free, ids = games - night_records.games_at_tables(db, group_id), bulk_import.ids_by_uid(db, group_id)
    if import_id is not None and not games <= ids.keys():
        raise bulk_import.ChangedMeanwhile
    for record in records:
        row = nights.find(db, group_id, record.uid)
        here = night_records.load(db, row) if row else None
        there = record.with_games(free.intersection(record.games).union(here.games if here else ()))
        if not here and record.games and not there.games:
            report.left_out.append(record.title)
            continue
        merged = here.merged(there) if here else there
        report.note(here, there, merged)
        if import_id is None:
            continue
        row = row or nights.add(db, group_id, merged.plan, merged.uid)
        if merged != here:
            _write(db, row, merged, set(here.games if here else ()), ids)
        if here:
            merged = _follow_swapped_byes(db, row, merged, there)
        if merged != here:
            night_records.note_imported(db, import_id, TouchedNight(row, here, merged))
    return report


def _write(db: Database, row: NightRow, night: NightRecord, had: set[str], ids: Mapping[str, int]) -> None:
    nights.put_plan(db, row, night.plan)
    for sitting, tables in enumerate(night.sittings, 1):
        for number, game in tables.items():
            if game not in had:
                nights.add_table(db, row, sitting, number, ids[game])
    nights.set_closed(db, row, night.closed)


def _follow_swapped_byes(db: Database, row: NightRow, night: NightRecord, there: NightRecord) -> NightRecord:
    """Seats arrive with the games. Where they seat someone who had a bye here, the file's byes are later."""
    attendance = night.plan.attendance
    byes = list(attendance.byes)
    if not any(byes):
        return night
    for sitting, theirs in zip(nights.load(db, row).sittings, there.plan.attendance.byes, strict=False):
        if set(map(player_key, sitting.byes)).intersection(map(player_key, sitting.seating.seated)):
            byes[sitting.number - 1] = theirs
    plan = replace(night.plan, attendance=replace(attendance, byes=tuple(byes)))
    nights.put_plan(db, row, plan)
    return replace(night, plan=plan)


@dataclass
class NightUndo:
    """An import's nights, by what an undo does with them."""

    remove: list[TouchedNight] = field(default_factory=list)
    put_back: list[TouchedNight] = field(default_factory=list)
    keep: list[TouchedNight] = field(default_factory=list)

    @classmethod
    def plan(cls, db: Database, group_id: int, import_id: int, games_kept: Collection[int]) -> "NightUndo":
        plan, ids, kept = cls(), bulk_import.ids_by_uid(db, group_id), set(games_kept)
        for night in night_records.imported(db, group_id, import_id):
            now = night_records.load(db, night.row)
            drawn_since = set(now.games) - set(night.after.games)
            scored_since = any(ids.get(game) in kept for game in _attached(night))
            if drawn_since or scored_since or (not now.sittings and now != night.after):
                plan.keep.append(night)
            else:
                (plan.put_back if night.before else plan.remove).append(night)
        return plan

    def apply(self, db: Database, group_id: int) -> None:
        ids = bulk_import.ids_by_uid(db, group_id)
        for night in (*self.remove, *self.put_back):
            now = night_records.load(db, night.row)
            for game in _attached(night).intersection(now.games):
                night_records.detach(db, night.row, ids[game])
            if night.before is None:
                nights.delete(db, night.row)
                continue
            # A plan that has been changed since stays, and loses only the sittings.
            here = now.plan.attendance
            shorter = replace(
                now.plan, attendance=replace(here, byes=here.byes[: len(night.before.sittings)])
            )
            nights.put_plan(db, night.row, night.before.plan if now.plan == night.after.plan else shorter)
            if now.closed == night.after.closed:
                nights.set_closed(db, night.row, night.before.closed)


def _attached(night: TouchedNight) -> set[str]:
    """The games that the import gave to its tables."""
    return set(night.after.games).difference(night.before.games if night.before else ())
