"""A game as it is imported or exported, and the contents of an imported file."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from scorekeeper.exchange.night_record import NightRecord
from scorekeeper.ledger.merging.merge import GameCopy
from scorekeeper.ledger.scores import Scores, score_game
from scorekeeper.parsing.phrases import InputError, Phrase
from scorekeeper.rules.settings.rule_sets import RuleSet

#: A date outside these years is a slip of the finger.
YEARS = range(1900, 2200)

#: Other tables wait while an import is written, and give up after a few seconds.
_MOST_GAMES = 25_000
_MOST_CHANGES = 250_000


def check_size(games: int, changes: int = 0) -> None:
    if games > _MOST_GAMES or changes > _MOST_CHANGES:
        raise InputError(
            Phrase(
                "One import takes at most {games} games and {entries} entries. Split the file.",
                games=_MOST_GAMES,
                entries=_MOST_CHANGES,
            )
        )


@dataclass(frozen=True)
class GameRecord(GameCopy):
    @cached_property
    def scores(self) -> Scores:
        return score_game(self.game)


@dataclass(frozen=True)
class ParsedImport:
    #: Each game, read only when it is asked for, with the share of the file that has been read by then.
    games: Iterator[tuple[GameRecord, float]]
    #: Each with the ids of its versions, as far as the file gives them.
    house_rules: tuple[tuple[RuleSet, tuple[str, ...]], ...] = ()
    #: A spreadsheet has no ids, so its games are known by their `fingerprints`.
    is_spreadsheet: bool = False
    #: What the reader should be told, in their language. Complete once every game has been read.
    remarks: list[str] = field(default_factory=list)
    nights: tuple[NightRecord, ...] = ()
