"""The standings and records, on one page however large the group."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from scorekeeper.ledger.table import Table
from scorekeeper.sheets.layout import PrintOptions
from scorekeeper.sheets.sheet import Sheet, compose
from scorekeeper.stats.standings import Standings
from scorekeeper.wording.games import record_book
from scorekeeper.wording.language import _

#: The rows that the three tables share, on the shorter paper, beside the longest records and notes.
_ROWS = 28
_MOST_PLAYERS = 20


def standings_sheet(
    standings: Standings, games: Mapping[int, tuple[Table, date]], span: str, rules: str, paper: str
) -> Sheet:
    """`games` has the table and the day of each game in which a record was set."""
    players, partnerships, rivalries = standings.players(), standings.partnerships(), standings.rivalries()
    room = _ROWS - min(len(players), _MOST_PLAYERS)
    teams = partnerships[: max(room // 2, room - len(rivalries))]
    sheet = compose(
        "standings.html",
        _("Standings and records"),
        PrintOptions(paper),
        standings=standings,
        players=players[:_MOST_PLAYERS],
        partnerships=teams,
        rivalries=rivalries[: room - len(teams)],
        cut=len(players) > _MOST_PLAYERS or len(partnerships) + len(rivalries) > room,
        games=games,
        span=span,
        rules=rules,
        records=record_book,
    )
    return replace(sheet, stylesheets=(*sheet.stylesheets, "css/sheets/standings.css"))
