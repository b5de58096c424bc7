"""The pages. The server renders all of them; scripts only add to what is there."""

from flask import Flask
from flask_wtf.csrf import generate_csrf

from scorekeeper.rules.scoring import CARD_LINES
from scorekeeper.web.links import qr_code
from scorekeeper.web.pages import (
    entry,
    exports,
    game_details,
    home,
    house_rules,
    imports,
    installing,
    links,
    new_game,
    paper,
    past_games,
    players,
    referee,
    reference,
    rounds,
    sample,
    scoreboard,
    share,
    standings,
)
from scorekeeper.wording.changes import headline, round_title


def install(app: Flask) -> None:
    for module in (
        home,
        house_rules,
        installing,
        links,
        referee,
        reference,
        new_game,
        scoreboard,
        entry,
        rounds,
        sample,
        share,
        paper,
        imports,
        exports,
        game_details,
        past_games,
        players,
        standings,
    ):
        app.register_blueprint(module.pages)
    app.jinja_env.globals.update(
        CARD_LINES=CARD_LINES,
        csrf_token=generate_csrf,
        headline=headline,
        qr_code=qr_code,
        round_title=round_title,
    )
