"""Past games from a spreadsheet. Each round is its total alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from scorekeeper.exchange.game_record import FileContents, GameRecord
from scorekeeper.exchange.import_options import ImportOptions
from scorekeeper.exchange.spreadsheet.columns import ColumnRoles
from scorekeeper.exchange.spreadsheet.fingerprints import Fingerprints
from scorekeeper.exchange.spreadsheet.grid import Grid, in_row
from scorekeeper.exchange.spreadsheet.names import match_key, read_name
from scorekeeper.exchange.spreadsheet.rows import RowReader
from scorekeeper.exchange.spreadsheet.score_pad import ScorePad, save_changes
from scorekeeper.ledger.changes import Change, ChangeKind
from scorekeeper.ledger.game import Game
from scorekeeper.parsing.phrases import InputError, Phrase, excerpt
from scorekeeper.rules.settings.rule_sets import BUILT_IN, RuleSet, built_in
from scorekeeper.wording.language import _
from scorekeeper.wording.names import rules_name, rules_names

_MOST_LISTED = 10


class Spreadsheet:
    def __init__(
        self, text: str, options: ImportOptions, house_rules: Sequence[RuleSet], now: datetime
    ) -> None:
        self._grid = Grid.find(text)
        self._layout = ColumnRoles.of(self._grid, options.total)
        self._rows = RowReader(self._grid, self._layout, options)
        self._chosen_rules, self._now = options.rules, now
        self._known_rules = {
            match_key(name): rules
            for rules in (*map(built_in, BUILT_IN), *house_rules)
            for name in (rules.name, *rules_names(rules))
        }
        self._unknown_rules: dict[str, None] = {}
        self._fingerprints = Fingerprints()
        self._remarks: list[str] = []

    def contents(self) -> FileContents:
        return FileContents(self._games(), is_spreadsheet=True, remarks=self._remarks)

    def _games(self) -> Iterator[tuple[GameRecord, float]]:
        found = undated = False
        for pad in self._rows.games():
            if self._layout.side is None:
                # A score pad may have a column for everyone who ever plays.
                pad.sides = {key: side for key, side in pad.sides.items() if {*side.totals.values()} - {None}}
            try:
                if rounds := pad.rounds():
                    found, undated = True, undated or pad.day is None
                    yield self._record(pad, rounds), pad.first_row.number / self._rows.last
            except InputError as error:
                raise in_row(pad.first_row, error) from None
        if not found:
            raise InputError(Phrase("There are no scores below the headings."))
        self._add_remarks(undated)

    def _record(self, pad: ScorePad, rounds: list[list[int | None]]) -> GameRecord:
        table, at = pad.table(), self._now.isoformat(timespec="seconds")
        named = self._rules(pad.rules)
        game = Game(named or built_in(BUILT_IN[0]), table, save_changes(rounds, at))
        record = GameRecord(
            self._fingerprints.take(pad.day, table, rounds), pad.day or self._now.date(), "", game
        )
        # Where the file names rules known here, they say when a game is over. Otherwise its last round does.
        if (pad.rules and named) or any(None in totals for totals in rounds) or record.scores.finished:
            return record
        return replace(record, game=game.after(Change(ChangeKind.END, at=at, ended=True)))

    def _rules(self, cell: str) -> RuleSet | None:
        rules = self._chosen_rules or self._known_rules.get(match_key(cell))
        if cell and not rules and not (rules := self._known_rules.get(match_key(read_name(cell[:100])))):
            self._unknown_rules[excerpt(cell)] = None
        return rules

    def _add_remarks(self, undated: bool) -> None:
        if unused := self._layout.unused(self._grid.header.cells):
            self._remarks.append(_("Columns not used: {columns}", columns=", ".join(unused)))
        if skipped := self._rows.skipped:
            self._remarks.append(_("Rows with no scores, left out: {rows}", rows=_shortened_list(skipped)))
        if self._unknown_rules:
            self._remarks.append(
                _(
                    "Rules not known here, filed as “{rules}”: {names}",
                    rules=rules_name(built_in(BUILT_IN[0])),
                    names=_shortened_list(list(self._unknown_rules)),
                )
            )
        if undated:
            self._remarks.append(_("Games with no date are filed under today."))


def _shortened_list(items: Sequence[object]) -> str:
    return ", ".join(map(str, items[:_MOST_LISTED])) + ("…" if len(items) > _MOST_LISTED else "")
