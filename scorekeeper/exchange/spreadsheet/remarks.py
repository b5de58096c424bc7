"""What the reader of a spreadsheet left out or took for granted, so that none of it is silent."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from scorekeeper.exchange.import_options import ScoreKind
from scorekeeper.exchange.spreadsheet.grid import Worksheet
from scorekeeper.parsing.phrases import excerpt
from scorekeeper.rules.settings.rule_sets import BUILT_IN, built_in
from scorekeeper.wording.language import _
from scorekeeper.wording.names import rules_name

_MOST_LISTED = 10


@dataclass
class Remarks:
    #: The names of those that were left out, or not known.
    sheets: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    #: Rows that were left out, that follow an empty row into a new game, or that have an empty cell.
    left_out: list[str] = field(default_factory=list)
    new_games: list[str] = field(default_factory=list)
    sat_out: list[str] = field(default_factory=list)
    kinds: set[ScoreKind] = field(default_factory=set)
    undated: bool = False

    def sentences(self) -> list[str]:
        usual_rules = rules_name(built_in(BUILT_IN[0]))
        said = [
            (self.sheets, _("Left out: {names}", names=_listed(self.sheets))),
            (self.columns, _("Columns not used: {columns}", columns=_listed(self.columns, 200))),
            (self.left_out, _("Rows with no scores, left out: {rows}", rows=_listed(self.left_out))),
            (self.new_games, _("A new game starts at these rows: {rows}", rows=_listed(self.new_games))),
            (
                self.sat_out,
                _("An empty cell counts as 0, a round sat out. Rows: {rows}", rows=_listed(self.sat_out)),
            ),
            (ScoreKind.RUNNING in self.kinds, _("Scores are read as running totals.")),
            (ScoreKind.FINAL in self.kinds, _("Final scores come in as whole games, with no rounds.")),
            (
                self.rules,
                _(
                    "Rules not known here, filed as “{rules}”: {names}",
                    rules=usual_rules,
                    names=_listed(self.rules),
                ),
            ),
            (self.undated, _("Games with no date are filed under today.")),
        ]
        return [sentence for applies, sentence in said if applies]


def row_label(sheet: Worksheet, number: int) -> str:
    return f"{sheet.row_name(number)} ({sheet.name})" if sheet.name else sheet.row_name(number)


def _listed(items: Iterable[str], most: int = _MOST_LISTED) -> str:
    distinct = list(dict.fromkeys(items))
    return ", ".join(map(excerpt, distinct[:most])) + ("…" if len(distinct) > most else "")
