"""A group's standings, for other programs."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from scorekeeper.parsing.constraints import OneOf, ParsedBy
from scorekeeper.parsing.numbers import read_number
from scorekeeper.stats.standings import RankedBy, StandingsRow
from scorekeeper.storage.tables.game_search import DateRange
from scorekeeper.web.api.requests import DAY
from scorekeeper.web.context import services
from scorekeeper.web.records.forms import FEWEST_GAMES

blueprint = Blueprint("standings", __name__, url_prefix="/groups/<key>")

ORDER = OneOf([order.value for order in RankedBy])
_FEWEST_GAMES = ParsedBy(lambda text: FEWEST_GAMES.read(read_number(str(text))))


@blueprint.get("/standings")
def read(key: str) -> ResponseReturnValue:
    services().groups.identify(key)
    asked = {name: text for name, text in request.args.items() if text}
    order = RankedBy(ORDER.read_at("order", asked.get("order", "wins")))
    fewest_games = _FEWEST_GAMES.read_at("fewest_games", asked.get("fewest_games", "0"))
    days = [DAY.read_at(name, asked[name]) if name in asked else None for name in ("from", "to")]
    span = DateRange(*(sorted(filter(None, days)) if all(days) else days))
    standings = services().record_book.read(key, span).standings
    return {
        "players": [standing_document(row) for row in standings.players(order, fewest_games)],
        "partnerships": [
            standing_document(row) | {"players": row.names if len(row.names) > 1 else []}
            for row in standings.partnerships(order=order, fewest_games=fewest_games)
        ],
    }


def standing_document(row: StandingsRow) -> dict[str, object]:
    return {
        "rank": row.place,
        "name": " & ".join(row.names),
        "games": row.games,
        "wins": row.wins,
        "ties": row.ties,
        "total": row.points,
        "average": row.average,
    }
