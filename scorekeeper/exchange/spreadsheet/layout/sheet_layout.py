"""A sheet's headings and roles: the proposal, and over it whatever the person has said."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from scorekeeper.exchange.import_options import AmbiguousFile, ColumnRole, ImportOptions
from scorekeeper.exchange.spreadsheet.grid import Row, Worksheet
from scorekeeper.exchange.spreadsheet.layout.heading_row import NO_HEADINGS, heading_row, is_transposed
from scorekeeper.exchange.spreadsheet.layout.headings import columns_for, has_known_word, is_heading_for
from scorekeeper.exchange.spreadsheet.layout.proposal import propose_roles
from scorekeeper.exchange.spreadsheet.names import match_key
from scorekeeper.parsing.phrases import InputError, Phrase, excerpt

_MOST_COLUMNS = 500
_TOO_WIDE = Phrase("A sheet can have at most {most} columns.", most=_MOST_COLUMNS)


@dataclass(frozen=True)
class Layout:
    sheet: Worksheet
    heading: Row
    roles: tuple[ColumnRole, ...]

    @classmethod
    def of(cls, sheet: Worksheet, options: ImportOptions) -> Self:
        transpose = options.transpose
        if transpose is None:
            transpose = is_transposed(sheet.rows, heading_row(sheet.rows))
        if transpose:
            sheet = sheet.transposed()
        if any(any(row.cells[_MOST_COLUMNS:]) for row in sheet.rows):
            raise InputError(sheet.in_sheet(_TOO_WIDE))
        if options.heading_row is None:
            heading = heading_row(sheet.rows)
        else:
            heading = next((row for row in sheet.rows if row.number == options.heading_row), NO_HEADINGS)
        roles = propose_roles([row for row in sheet.rows if row.number > heading.number], heading)
        return cls(sheet, heading, tuple(roles))._as_chosen(options)

    def _as_chosen(self, options: ImportOptions) -> Self:
        roles = list(self.roles)
        if scores := [place for name in options.total for place in self.columns_named(name)]:
            roles = [ColumnRole.IGNORED if role in _SCORES else role for role in roles]
            for place in scores:
                roles[place] = ColumnRole.SCORE
        for name, role in options.columns.items():
            for place in self.columns_named(name):
                if role in (ColumnRole.DATE, ColumnRole.ROUND, ColumnRole.RULES):
                    roles = [ColumnRole.IGNORED if other == role else other for other in roles]
                roles[place] = role
        return type(self)(self.sheet, self.heading, tuple(roles))

    @cached_property
    def body(self) -> list[Row]:
        return [row for row in self.sheet.rows if row.number > self.heading.number]

    @cached_property
    def filled_columns(self) -> list[int]:
        rows = (self.heading, *self.body)
        return [place for place in range(len(self.roles)) if any(row.at(place) for row in rows)]

    @property
    def is_export(self) -> bool:
        """Scorekeeper's own, in which nothing needs guessing."""
        return {ColumnRole.RULES, ColumnRole.ROUND, ColumnRole.SIDE, ColumnRole.PLAYERS} <= set(self.roles)

    @cached_property
    def dates_are_in_ids(self) -> bool:
        """Version 0.1.0 read a sheet with a "round" heading, and found dates only under "date"."""
        return bool(columns_for(self.heading.cells, "date") or not columns_for(self.heading.cells, "round"))

    @property
    def has_scores(self) -> bool:
        return bool(self.columns(*_SCORES))

    def columns(self, *roles: ColumnRole) -> list[int]:
        return [place for place, role in enumerate(self.roles) if role in roles]

    def column(self, role: ColumnRole) -> int | None:
        return next(iter(self.columns(role)), None)

    def columns_named(self, name: str) -> list[int]:
        """The columns with this heading or, where there is none, this letter. `@B` is always the letter."""
        places = range(len(self.roles))
        letter = [at for at in places if self.sheet.column_name(at) == name.upper().removeprefix("@")]
        headed = [
            at for at in places if self.heading.at(at) and match_key(self.heading.at(at)) == match_key(name)
        ]
        return letter if letter and name.startswith("@") else headed or letter

    def name_of(self, place: int) -> str:
        """What `columns_named` finds it by. A heading finds it in other sheets too, wherever they have it."""
        heading = self.heading.at(place)
        return (
            heading
            if heading and self.columns_named(heading) == [place]
            else f"@{self.sheet.column_name(place)}"
        )

    def unused_columns(self) -> list[str]:
        return [
            excerpt(self.heading.at(place)) or self.sheet.column_name(place)
            for place in self.filled_columns
            if self.roles[place] == ColumnRole.IGNORED
        ]


_SCORES = (ColumnRole.SCORE, ColumnRole.ROUND_SCORE)


def layouts_to_read(sheets: Sequence[Worksheet], options: ImportOptions) -> list[Layout]:
    """Unless sheets are asked for by name, those that only sum up the others are left out."""
    if options.sheets:
        known = {match_key(sheet.name) for sheet in sheets}
        if missing := [name for name in options.sheets if match_key(name) not in known]:
            raise InputError(Phrase("There is no sheet called “{name}”.", name=excerpt(missing[0])))
        wanted = set(map(match_key, options.sheets))
        return [Layout.of(sheet, options) for sheet in sheets if match_key(sheet.name) in wanted]
    layouts = [Layout.of(sheet, options) for sheet in sheets if not sheet.hidden]
    of_games = [layout for layout in layouts if layout.has_scores and not _sums_up(layout)]
    return of_games or layouts[:1]


def _sums_up(layout: Layout) -> bool:
    if layout.columns(ColumnRole.ROUND, ColumnRole.ROUND_SCORE):
        return False
    tallies = any(is_heading_for(cell, "tally") for cell in layout.heading.cells)
    return has_known_word(layout.sheet.name, "summary") or (tallies and not layout.columns(ColumnRole.DATE))


def require_named_columns(layouts: Sequence[Layout], options: ImportOptions) -> None:
    for name in (*options.total, *options.columns):
        found = max(len(layout.columns_named(name)) for layout in layouts)
        if not found or (found > 1 and name in options.total):
            reason = Phrase("There must be exactly one column called “{name}”.", name=excerpt(name))
            raise AmbiguousFile(reason, "total")
