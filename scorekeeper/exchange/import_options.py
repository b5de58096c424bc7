"""What the person importing a file can say about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from scorekeeper.parsing.phrases import InputError, Phrase
from scorekeeper.rules.settings.rule_sets import RuleSet

DAY_FIRST, MONTH_FIRST = "day-first", "month-first"
DECIMAL_MARKS = {"point": ".", "comma": ","}


class ColumnRole(StrEnum):
    DATE = auto()
    GAME = auto()
    ROUND = auto()
    SIDE = auto()
    PLAYERS = auto()
    #: Beside a side's name, these are added up. Otherwise each is a side, named by its heading.
    SCORE = auto()
    #: Each is one round, in order.
    ROUND_SCORE = "round-score"
    #: What the rounds in its row are checked against.
    TOTAL = auto()
    RULES = auto()
    IGNORED = auto()


class RowRole(StrEnum):
    HEADINGS = auto()
    SCORES = auto()
    #: Scores, and the first of a game.
    NEW_GAME = "new-game"
    TOTALS = auto()
    IGNORED = auto()


class ScoreKind(StrEnum):
    """What a cell's number is: a round's score, the total so far, or a whole game's."""

    ROUNDS = auto()
    RUNNING = auto()
    FINAL = auto()


@dataclass(frozen=True)
class ImportOptions:
    """Whatever is left unsaid is worked out from the file."""

    #: The columns that add up to a side's total or, on a score pad, the columns that are sides.
    total: tuple[str, ...] = ()
    dates: str | None = None
    decimal: str | None = None
    #: For every game, whatever the file says.
    rules: RuleSet | None = None
    #: Whether games and house rules that were deleted here come back.
    bring_back: bool = False
    #: Whether a game with the date and totals of one that is here is left out.
    skip_look_alikes: bool = False
    scores: str | None = None
    #: How many rounds make a game, where nothing in the file ends one. 0 for any number.
    rounds: int | None = None
    #: Whether names are those of "players" or of "teams".
    names: str | None = None
    #: By a column's heading or letter, in every sheet that has it.
    columns: Mapping[str, ColumnRole] = field(default_factory=dict)
    #: By a sheet's name, which is None for every sheet, and a row's number.
    rows: Mapping[tuple[str | None, int], RowRole] = field(default_factory=dict)
    #: 0 where there are no headings.
    heading_row: int | None = None
    #: Whether rows and columns change places.
    transpose: bool | None = None
    sheets: tuple[str, ...] = ()


class AmbiguousFile(InputError):
    """The file can be read in more than one way. `field` names the choice that settles it."""


class OpenQuestion(AmbiguousFile):
    """One that a command, which cannot ask, answers with `assumed` and a warning."""

    def __init__(self, reason: Phrase, field: str, assumed: ScoreKind | int) -> None:
        super().__init__(reason, field)
        self.assumed = assumed
