"""One side's entry form, with all that its template says around the fields."""

from dataclasses import dataclass

from scorekeeper.ledger.scores import Round, SideScore, lines_of
from scorekeeper.rules.problems import Code, Problem
from scorekeeper.rules.scoring import ScoreLine, book_line, line_values
from scorekeeper.services.shelf import OpenGame
from scorekeeper.web.forms.entry import EntryForm
from scorekeeper.wording.answers import scene_for
from scorekeeper.wording.names import side_name, side_names
from scorekeeper.wording.problems import sentence

_FIRST_CARD_FIELD = {"totals": "total_table", "net": "net", "tally": "table_", "melds": "melds"}


@dataclass
class SideForm:
    opened: OpenGame
    played: Round
    side: int
    form: EntryForm
    #: Why the entry was questioned.
    problems: tuple[Problem, ...] = ()
    #: The game as it now is, where someone else changed this entry first.
    rival: OpenGame | None = None

    @property
    def name(self) -> str:
        return side_name(self.opened.game.table, self.side)

    @property
    def values(self) -> dict[str, int | None]:
        return line_values(self.played.rules)

    @property
    def sentences(self) -> list[str]:
        scene = scene_for(self.played.rules, self.played.number, side_names(self.opened.game.table))
        return [sentence(problem, scene) for problem in self.problems]

    @property
    def also_out(self) -> list[str]:
        """The other sides that are marked as out."""
        out = next((problem.sides for problem in self.problems if problem.code == Code.TWO_WENT_OUT), ())
        return [side_name(self.opened.game.table, side) for side in out if side != self.side]

    @property
    def field_to_fix(self) -> str:
        """The name of the field most likely to be behind the first problem."""
        first, way = self.problems[0], self.form.way.value
        facts = first.facts
        guesses = [
            *(book_line(kind) for kind in facts.get("missing", ()) if way != "melds"),
            "went_out"
            if first.code in (Code.TWO_WENT_OUT, Code.BOOKS_MISSING, Code.CARDS_LEFT_AFTER_OUT)
            else "",
            "red_threes" if facts.get("which") == "3R" else "",
            "total_left" if facts.get("line") == "left" else "",
            "perfect_deals" if facts.get("what") == "perfect_deals" else "",
            _FIRST_CARD_FIELD[way],
        ]
        return str(next(field.name for guess in guesses if guess for field in self.form.named(guess)))

    @property
    def own_lines(self) -> tuple[ScoreLine, ...]:
        return lines_of(self.form.entry(), self.played.rules)

    @property
    def rival_score(self) -> SideScore | None:
        played = self.rival.scores.round(self.played.number) if self.rival else None
        return played.sides[self.side] if played else None
