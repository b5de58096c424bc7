"""A game as it travels, and what a file turns out to hold."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

from scorekeeper.ledger.game import Game
from scorekeeper.rules.rule_sets import RuleSet

#: A date outside these years is a slip of the finger.
YEARS = range(1900, 2200)


@dataclass(frozen=True)
class Record:
    uid: str
    played_on: date
    note: str
    game: Game


@dataclass(frozen=True)
class Contents:
    #: Each game, read only when it is asked for, with the share of the file that has been read by then.
    games: Iterator[tuple[Record, float]]
    house_rules: tuple[RuleSet, ...] = ()
    #: A spreadsheet has no ids, so its games are known by their `fingerprints`.
    is_spreadsheet: bool = False
    #: What the reader should be told, in their language. Complete once every game has been read.
    remarks: list[str] = field(default_factory=list)
