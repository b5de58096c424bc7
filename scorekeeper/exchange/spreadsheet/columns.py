"""Which column holds what: a row for each side, or a score pad with a column for each."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Self

from scorekeeper.exchange.import_options import AmbiguousFile
from scorekeeper.exchange.spreadsheet.figures import whole_number
from scorekeeper.exchange.spreadsheet.grid import Grid
from scorekeeper.exchange.spreadsheet.headings import columns_for, is_known_heading
from scorekeeper.exchange.spreadsheet.names import match_key
from scorekeeper.parsing.phrases import Phrase, excerpt

_ROWS_TO_LOOK_AT = 20_000


@dataclass(frozen=True)
class ColumnRoles:
    round: int
    #: Added up where there is a `side` column. On a score pad, each is a side.
    scores: tuple[int, ...]
    side: int | None
    players: int | None
    game: int | None
    date: int | None
    rules: int | None

    @classmethod
    def of(cls, grid: Grid, chosen: Sequence[str]) -> Self:
        header = grid.header.cells

        def first(*meanings: str) -> int | None:
            return next((place for meaning in meanings for place in columns_for(header, meaning)), None)

        side = first("side", "player", "players")
        scores = _named(header, chosen) or (_sides(grid) if side is None else _total(header))
        if side is None and len(scores) < 2:
            reason = Phrase("This file needs a “side” column, or a column of scores for each side.")
            raise AmbiguousFile(reason, "total")
        round_column = columns_for(header, "round")[0]
        players = first("players", "player")
        return cls(round_column, scores, side, players, first("game"), first("date"), first("rules"))

    def unused(self, header: Sequence[str]) -> list[str]:
        used = {self.round, *self.scores, self.side, self.players, self.game, self.date, self.rules}
        return [excerpt(name) for place, name in enumerate(header) if name and place not in used]


def score_columns(header: Sequence[str]) -> list[str]:
    """The columns that someone could choose as holding scores."""
    meanings = ("round", "side", "player", "players", "game", "date", "rules")
    taken = {place for meaning in meanings for place in columns_for(header, meaning)[:1]}
    return list(dict.fromkeys(name for place, name in enumerate(header) if name and place not in taken))


def _named(header: Sequence[str], chosen: Sequence[str]) -> tuple[int, ...]:
    names = [match_key(name) for name in header]
    for name in chosen:
        if names.count(match_key(name)) != 1:
            reason = Phrase("There must be exactly one column called “{name}”.", name=excerpt(name))
            raise AmbiguousFile(reason, "total")
    return tuple(sorted({names.index(match_key(name)) for name in chosen}))


def _total(header: Sequence[str]) -> tuple[int, ...]:
    """Beside a "score", a "total" may be a running one, so two such columns are never guessed between."""
    if len(found := columns_for(header, "total")) != 1:
        columns = ", ".join(map(excerpt, score_columns(header)))
        reason = Phrase(
            "It is not clear which columns make a round’s total: {columns}", columns=columns or "—"
        )
        raise AmbiguousFile(reason, "total")
    return tuple(found)


def _sides(grid: Grid) -> tuple[int, ...]:
    """The columns that are mostly numbers. One that starts late counts, and an empty one does no harm."""
    balance = {
        place: 0 for place, name in enumerate(grid.header.cells) if name and not is_known_heading(name)
    }
    for row in islice(grid.rows(), _ROWS_TO_LOOK_AT):
        for place in balance:
            if cell := row.at(place):
                balance[place] += -1 if whole_number(cell) is None else 3
    return tuple(place for place, numbers in balance.items() if numbers >= 0)
