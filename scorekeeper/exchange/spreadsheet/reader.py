"""Past games from a spreadsheet. Each round is its total alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cache, partial

from scorekeeper.exchange.game_record import GameRecord, ParsedImport, check_size
from scorekeeper.exchange.import_options import ColumnRole, ImportOptions, RowRole, ScoreKind
from scorekeeper.exchange.spreadsheet.dates import DateColumn
from scorekeeper.exchange.spreadsheet.fingerprints import Fingerprints
from scorekeeper.exchange.spreadsheet.games.rows import RowReader
from scorekeeper.exchange.spreadsheet.games.score_kinds import with_score_kinds
from scorekeeper.exchange.spreadsheet.games.score_pad import ScorePad
from scorekeeper.exchange.spreadsheet.games.seating import table_as_written, table_of
from scorekeeper.exchange.spreadsheet.grid import Worksheet
from scorekeeper.exchange.spreadsheet.layout.sheet_layout import (
    Layout,
    layouts_to_read,
    require_named_columns,
)
from scorekeeper.exchange.spreadsheet.names import match_key, read_name
from scorekeeper.exchange.spreadsheet.remarks import Remarks, row_label
from scorekeeper.ledger.changes import Change, ChangeKind, SavedEntry, Slot
from scorekeeper.ledger.game import Game
from scorekeeper.parsing.phrases import InputError, Phrase, excerpt
from scorekeeper.rules.scoring.entries import GAME_POINTS, SIGNED_POINTS, Entry
from scorekeeper.rules.settings.rule_sets import BUILT_IN, RuleSet, built_in
from scorekeeper.rules.settings.schema import MOST_ROUNDS
from scorekeeper.wording.language import LANGUAGES, using_language
from scorekeeper.wording.names import rules_name

Rounds = list[list[int | None]]


class Spreadsheet:
    def __init__(
        self,
        sheets: Sequence[Worksheet],
        options: ImportOptions,
        house_rules: Sequence[RuleSet],
        now: datetime,
    ) -> None:
        self._sheets, self._options, self._now = sheets, options, now
        self._rules_by_name = cache(partial(_rules_by_name, [*map(built_in, BUILT_IN), *house_rules]))
        self._fingerprints = Fingerprints()
        self._noted = Remarks()
        self._remarks: list[str] = []

    def contents(self) -> ParsedImport:
        return ParsedImport(self._games(), is_spreadsheet=True, remarks=self._remarks)

    def _games(self) -> Iterator[tuple[GameRecord, float]]:
        pads = self._pads()
        check_size(count := len(pads))
        if not pads:
            raise InputError(Phrase("There are no scores below the headings."))
        # Each is let go of once it is a game.
        pads.reverse()
        while pads:
            layout, pad = pads.pop()
            yield self._record(layout, pad), 1 - len(pads) / count
        self._remarks += self._noted.sentences()

    def _pads(self) -> list[tuple[Layout, ScorePad]]:
        layouts = layouts_to_read(self._sheets, self._options)
        if not layouts:
            names = ", ".join(excerpt(sheet.name) for sheet in self._sheets[:10])
            raise InputError(
                Phrase("No games of Hand and Foot were found. The file has: {names}", names=names or "—")
            )
        require_named_columns(layouts, self._options)
        read = {layout.sheet.name for layout in layouts}
        self._noted.sheets += [sheet.name for sheet in self._sheets if sheet.name not in read]
        readers = [RowReader(layout, self._options) for layout in layouts]
        dates = [
            DateColumn(reader.typed_dates(), self._options.dates, _year_in(layout.sheet.name))
            for layout, reader in zip(layouts, readers, strict=True)
        ]
        DateColumn.share_order(dates)
        found = []
        for layout, reader, days in zip(layouts, readers, dates, strict=True):
            found += [(layout, pad) for pad in with_score_kinds(reader.pads(days), layout, self._options)]
            self._noted.columns += layout.unused_columns()
            listed = {RowRole.IGNORED: self._noted.left_out, RowRole.NEW_GAME: self._noted.new_games}
            for number, role in reader.roles.items():
                if role in listed:
                    listed[role].append(row_label(layout.sheet, number))
        return found

    def _record(self, layout: Layout, pad: ScorePad) -> GameRecord:
        named_in_rows = bool(layout.columns(ColumnRole.SIDE, ColumnRole.PLAYERS))
        if not (named_in_rows and layout.columns(ColumnRole.ROUND)):
            # A sheet may have a place for everyone who ever plays.
            pad.sides = {key: side for key, side in pad.sides.items() if side.figures}
        sides = list(pad.sides.values())
        try:
            if pad.last_round > MOST_ROUNDS:
                raise InputError(
                    Phrase(
                        "“{typed}” is not a round from 1 to {most}.", typed=pad.last_round, most=MOST_ROUNDS
                    )
                )
            rounds = pad.rounds()
            table = written = table_as_written(sides)
            if not (layout.is_export or layout.sheet.exact_names):
                table = table_of(sides, self._options.names, bool(layout.columns(ColumnRole.SIDE)))
            named = self._rules(pad.rules)
        except InputError as error:
            raise layout.sheet.row_error(pad.first_row, error) from None
        uid = self._fingerprints.next_id(pad.day if layout.dates_are_in_ids else None, written, rounds)
        if not layout.is_export:
            rounds = self._with_rounds_sat_out(layout, pad, rounds)
        self._noted.kinds.add(pad.kind)
        self._noted.undated |= pad.day is None
        at = self._now.isoformat(timespec="seconds")
        game = Game(named or built_in(BUILT_IN[0]), table, tuple(_saves(layout, pad, rounds, at)))
        record = GameRecord(uid, pad.day or self._now.date(), "", game)
        # Where the file names rules known here, they say when a game is over. Otherwise its last round does.
        by_its_rules = pad.rules and named and pad.kind != ScoreKind.FINAL
        if by_its_rules or any(None in totals for totals in rounds) or record.scores.finished:
            return record
        return replace(record, game=game.after(Change(ChangeKind.END, at=at, ended=True)))

    def _with_rounds_sat_out(self, layout: Layout, pad: ScorePad, rounds: Rounds) -> Rounds:
        """An empty cell scores 0. A last round with only one score, though, was never finished."""
        filled: Rounds = []
        for number, scores in enumerate(rounds, 1):
            unfinished = number == len(rounds) and len(scores) - scores.count(None) < 2 and not pad.has_totals
            if None in scores and not unfinished:
                self._noted.sat_out.append(row_label(layout.sheet, pad.rows.get(number, pad.first_row)))
                scores = [score or 0 for score in scores]
            filled.append(scores)
        return filled

    def _rules(self, cell: str) -> RuleSet | None:
        if self._options.rules or not cell:
            return self._options.rules
        if not (rules := self._rules_called(cell) or self._rules_called(read_name(cell[:100]))):
            self._noted.rules.append(cell)
        return rules

    def _rules_called(self, name: str) -> RuleSet | None:
        """A file may have been exported in any language. A translation is loaded only once it is needed."""
        for code in LANGUAGES:
            if found := self._rules_by_name(code).get(match_key(name)):
                return found
        return None


def _rules_by_name(rule_sets: Sequence[RuleSet], code: str) -> dict[str, RuleSet]:
    with using_language(code):
        return {match_key(name): rules for rules in rule_sets for name in (rules.name, rules_name(rules))}


def _saves(layout: Layout, pad: ScorePad, rounds: Rounds, at: str) -> Iterator[Change]:
    for number, scores in enumerate(rounds, 1):
        for side, score in enumerate(scores):
            if score is not None:
                try:
                    entry = _entry(score, pad.kind)
                except InputError as error:
                    raise layout.sheet.row_error(pad.outsize_row or pad.first_row, error) from None
                yield Change(ChangeKind.SAVE, {Slot(number, side): SavedEntry(entry)}, at=at)


def _entry(score: int, kind: ScoreKind) -> Entry:
    if kind == ScoreKind.FINAL:
        return Entry(final_score=GAME_POINTS.read(score))
    return Entry(adjustment=SIGNED_POINTS.read(score))


def _year_in(name: str) -> str:
    found = re.search(r"\b(19|20)\d\d\b", name)
    return found[0] if found else ""
