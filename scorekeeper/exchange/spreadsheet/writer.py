"""The CSV export: one row for each side in each round."""

import csv
from collections.abc import Iterable, Iterator
from io import StringIO

from scorekeeper.exchange.game_record import GameRecord
from scorekeeper.exchange.spreadsheet.names import escape_formula, join_players, side_labels
from scorekeeper.rules.scoring.lines import ScoreLine, line_values
from scorekeeper.wording.names import rules_name

_COLUMNS = ("game", "date", "rules", "round", "side", "players", "total")


def write_csv(records: Iterable[GameRecord]) -> bytes:
    lines: dict[str, None] = {}
    rows = [row for number, record in enumerate(records, 1) for row in _rows(number, record, lines)]
    text = StringIO()
    csv.writer(text).writerow([*_COLUMNS, *lines])
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for start, scored in rows:
        points = {line.line: line.points for line in scored or ()}
        writer.writerow([*start, *(None if scored is None else points.get(line, 0) for line in lines)])
    # Without the byte-order mark, Excel shows Inês as InÃªs.
    return text.getvalue().encode("utf-8-sig")


def _rows(
    number: int, record: GameRecord, lines: dict[str, None]
) -> Iterator[tuple[tuple[object, ...], tuple[ScoreLine, ...] | None]]:
    """Each row's first cells and its score lines, whose names are added to `lines`."""
    game, table = record.game, record.game.table
    about = (number, record.played_on.isoformat(), escape_formula(rules_name(game.rules)))
    names = [
        (
            escape_formula(label),
            escape_formula(join_players(table.players(side))) if any(table.players(side)) else "",
        )
        for side, label in enumerate(side_labels(table))
    ]
    for played in record.scores.rounds:
        lines.update(dict.fromkeys(line_values(played.rules)))
        for side, score in enumerate(played.sides):
            lines.update((line.line, None) for line in (score.lines if score else ()))
            yield (*about, played.number, *names[side], score and score.total), score.lines if score else None
