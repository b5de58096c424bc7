"""Downloading a group's games, or one of them."""

from datetime import date

from flask import Blueprint, Response, render_template

from scorekeeper.web.context import services

blueprint = Blueprint("exports", __name__, url_prefix="/h/<key>")


@blueprint.get("/export")
def choose(key: str) -> str:
    return render_template("exchange/export.html", key=key, has_games=bool(services().groups.games(key, 1)))


@blueprint.get("/export.json")
@blueprint.get("/games/<game_key>/export.json")
def as_json(key: str, game_key: str | None = None) -> Response:
    return _download(services().exports.json(key, game_key), "application/json", game_key)


@blueprint.get("/export.csv")
@blueprint.get("/games/<game_key>/export.csv")
def as_csv(key: str, game_key: str | None = None) -> Response:
    return _download(services().exports.csv(key, game_key), "text/csv", game_key)


def _download(content: bytes, mimetype: str, game_key: str | None) -> Response:
    stem = f"game-{services().games.open(game_key).played_on}" if game_key else date.today()
    disposition = f'attachment; filename="scorekeeper-{stem}.{mimetype.partition("/")[2]}"'
    return Response(content, mimetype=mimetype, headers={"Content-Disposition": disposition})
