"""What the person importing a file can say about it."""

from dataclasses import dataclass

from scorekeeper.parsing.phrases import InputError
from scorekeeper.rules.settings.rule_sets import RuleSet

DAY_FIRST, MONTH_FIRST = "day-first", "month-first"
DECIMAL_MARKS = {"point": ".", "comma": ","}


@dataclass(frozen=True)
class ImportOptions:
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


class AmbiguousFile(InputError):
    """The file can be read in more than one way. `field` names the choice that settles it."""
