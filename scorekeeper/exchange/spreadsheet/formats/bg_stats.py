"""The export of the BG Stats app, as a sheet of final scores for each game that it has plays of."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.alias_generators import to_camel

from scorekeeper.exchange.game_record import check_size
from scorekeeper.exchange.spreadsheet.grid import Worksheet, filled_rows
from scorekeeper.exchange.spreadsheet.names import join_players, match_key
from scorekeeper.parsing.numbers import read_number
from scorekeeper.parsing.phrases import InputError, Phrase, excerpt
from scorekeeper.wording.language import _, ngettext

_HAND_AND_FOOT = re.compile(r"hand.*f(oo|ee)t|^hn?f$|manos?.*pie|pies?ymano|maos?.*pe|pes?emao")


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)


class _Named(_Part):
    id: str
    name: str


class _PlayerScore(_Part):
    player_ref_id: str
    score: str | None = None
    team: str | None = None


class _Play(_Part):
    game_ref_id: str
    play_date: str = ""
    uses_teams: bool | None = None
    player_scores: list[_PlayerScore] = []


class _Collection(_Part):
    players: list[_Named]
    games: list[_Named]
    plays: list[_Play]

    @classmethod
    def read(cls, raw: object) -> Self:
        try:
            return cls.model_validate(raw)
        except ValidationError as failure:
            place = ".".join(map(excerpt, failure.errors()[0]["loc"]))
            raise InputError(Phrase("This BG Stats export cannot be read. Export it again."), place) from None


def is_bg_stats(raw: Any) -> bool:
    return isinstance(raw, Mapping) and "plays" in raw and "format" not in raw


def read_bg_stats(raw: object) -> tuple[list[Worksheet], list[str]]:
    """The sheets, of which only Hand and Foot is not hidden, and what the person should be told."""
    collection = _Collection.read(raw)
    players = {player.id: player.name for player in collection.players}
    games = {game.id: game.name for game in collection.games}
    plays: dict[str, list[_Play]] = defaultdict(list)
    for play in collection.plays:
        plays[games.get(play.game_ref_id) or f"#{play.game_ref_id}"].append(play)
    sheets, unscored = [], 0
    for name, played in plays.items():
        check_size(len(played))
        ours = bool(_HAND_AND_FOOT.search(match_key(name)))
        lines = [[_("Game"), _("Date"), _("Players"), _("Total")]]
        for number, play in enumerate(played, 1):
            sides = [[str(number), play.play_date, *side] for side in _sides(play, players)]
            if len(sides) > 1:
                lines += sides
            else:
                unscored += ours
        sheets.append(Worksheet(filled_rows(lines), name, hidden=not ours, exact_names=True))
    left_out = ngettext(
        "{n} play has no scores to compare, and is left out.",
        "{n} plays have no scores to compare, and are left out.",
        unscored,
    )
    return sheets, [left_out] if unscored else []


def _sides(play: _Play, players: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """The players and the score of each side that has one."""
    teams: dict[str | int, list[_PlayerScore]] = defaultdict(list)
    for place, seat in enumerate(play.player_scores):
        teams[seat.team if seat.team and play.uses_teams is not False else place].append(seat)
    seated: dict[str, int] = defaultdict(int)

    def name(seat: _PlayerScore) -> str:
        # The app's anonymous player can be in several seats.
        seated[seat.player_ref_id] += 1
        called, times = players.get(seat.player_ref_id, f"#{seat.player_ref_id}"), seated[seat.player_ref_id]
        return called if times == 1 else f"{called} {times}"

    # Partners each carry the team's score, or one of them does, or each has a share of it.
    for team in teams.values():
        if scores := [_figure(seat.score) for seat in team if seat.score]:
            yield (
                join_players(map(name, team)),
                scores[0] if len(set(scores)) == 1 else _figure("+".join(scores)),
            )


def _figure(score: str) -> str:
    """The app keeps a sum as it was typed."""
    with suppress(InputError):
        return str(read_number(score.replace("+-", "-")))
    return score
