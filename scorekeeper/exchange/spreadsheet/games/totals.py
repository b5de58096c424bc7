"""Checking the totals that a sheet states, which also shows whether its scores are running totals."""

from collections import Counter

from scorekeeper.exchange.import_options import ScoreKind
from scorekeeper.exchange.spreadsheet.games.score_pad import ScorePad, wrong_total
from scorekeeper.exchange.spreadsheet.names import match_key

_KINDS = (ScoreKind.ROUNDS, ScoreKind.RUNNING)


class StatedTotals:
    """A total may be one game's, or that of every game so far."""

    def __init__(self) -> None:
        #: By a side's key, and under None for everyone.
        self._earlier: Counter[tuple[str | None, ScoreKind]] = Counter()
        self._not_counted: list[ScorePad] = []

    def game_over(self, pad: ScorePad) -> None:
        self._not_counted.append(pad)

    def check(self, pad: ScorePad, row: int, label: str | None, stated: int, called: str) -> None:
        """With None for `label`, the total is of all sides together."""
        self._count_earlier_games()
        wrong = []
        for kind in _KINDS:
            found = pad.total(label, kind)
            if stated not in (found, found + self._earlier[label and match_key(label), kind]):
                wrong.append(wrong_total(called, stated, found))
                pad.ruled_out.setdefault(kind, (row, wrong[-1]))
        pad.has_totals = True
        if len(pad.ruled_out) == len(_KINDS):
            raise wrong[0]

    def _count_earlier_games(self) -> None:
        while self._not_counted:
            for key, side in self._not_counted.pop().sides.items():
                for kind in _KINDS:
                    self._earlier[key, kind] += side.total(kind)
                    self._earlier[None, kind] += side.total(kind)
