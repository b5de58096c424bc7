"""One side's entry form, with all that its template says around the fields."""

from dataclasses import dataclass

from scorekeeper.ledger.scores import Round, SideScore, lines_of
from scorekeeper.rules.play.meld_limits import TAKES_WILDS, MeldCounts, book_growth_rule, fits, most_wilds
from scorekeeper.rules.problems import Problem, ProblemCode
from scorekeeper.rules.scoring.deck_limits import cards_in
from scorekeeper.rules.scoring.entries import Entry
from scorekeeper.rules.scoring.lines import ScoreLine, book_line, is_round_score, line_values
from scorekeeper.services.game_cache import OpenGame
from scorekeeper.web.games.entry.extra_fields import extra_field
from scorekeeper.web.games.entry.form import EntryForm, as_typed
from scorekeeper.wording.names import side_name, side_names
from scorekeeper.wording.verdicts.json_answers import problem_context
from scorekeeper.wording.verdicts.problems import sentence

_FIRST_CARD_FIELD = {"totals": "total_table", "net": "net", "tally": "table_", "melds": "melds"}
_FIRST_LEFT_FIELD = {"totals": "total_left", "tally": "left_", "cards": "cards_left"}
#: How many rows of counts fit a phone's screen with the cards and the pad.
_ROWS_THAT_FIT = 5


@dataclass
class EntryView:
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
        """What each one counts for, by the name of its field."""
        rules = self.played.rules
        return line_values(rules) | {extra_field(label): points for label, points in rules.extras.items()}

    @property
    def paired_books(self) -> list[str]:
        """The fields of the rarer books, where they have to stand two to a row for the form to fit."""
        books = [field.name for field in self.form.fields_with_prefix("books_")]
        rare = [name for name in books if name not in (book_line("clean"), book_line("dirty"))]
        crowded = len(books) + len(self.form.fields_with_prefix("red_threes")) > _ROWS_THAT_FIT
        return rare if crowded else []

    @property
    def entry(self) -> Entry:
        """A saved entry that comes back untouched stays as it is, however a program first spelt it."""
        typed, saved = self.form.entry(), self.played.sides[self.side]
        untouched = saved and typed.normalized() == as_typed(saved.entry, self.played.rules).normalized()
        return saved.entry if saved and untouched else typed

    @property
    def live_total_data(self) -> dict[str, object]:
        """What totals.js needs beside the worth of each field."""
        rules = self.played.rules
        # Past this size no ratio stands in the way of the most wilds allowed.
        book = rules.books.size
        sizes = range(book, max(book + 1, 3 * rules.melds.max_wilds) + 1)
        grows = {
            "clean": rules.melds.past_seven,
            "dirty": book_growth_rule(MeldCounts(None, book, 1, True), rules),
        }
        return {
            "redSets": rules.threes.red_sets,
            "redUnless": rules.threes.red_unless,
            "redNeedsMeld": rules.threes.red_needs_meld,
            "table": {card: rules.face_value((card,)) for card in rules.held_costs},
            "left": rules.held_costs,
            "bonuses": rules.book_bonuses,
            "bookSize": book,
            "naturals": rules.naturals,
            "specialWilds": rules.books.special_wilds,
            "tucked": rules.melds.past_seven == "tucked",
            "cleanTakesWilds": rules.melds.past_seven in TAKES_WILDS,
            # By size from a book's own up. The last holds for all larger ones.
            "mostWilds": {
                made: [
                    most_wilds(size, rules, how) if size == book or how != "closed" else -1 for size in sizes
                ]
                for made, how in grows.items()
            },
            "wildBooks": [fits(MeldCounts(None, 0, size, True), rules) for size in sizes[:2]],
        }

    def most_cards(self, value: int) -> int:
        """How many cards of one value the decks hold."""
        rules = self.played.rules
        cards = cards_in(rules.decks(len(self.opened.game.table.seats)), rules)
        return sum(count for card, count in cards.items() if rules.held_costs[card] == value)

    @property
    def later_round(self) -> int | None:
        """The round now being played, where a form left open was probably meant for that one."""
        now = self.rival.scores.next if self.rival else None
        moved_on = now and now.number > self.played.number and self.side in now.missing_sides
        return now.number if now and moved_on else None

    @property
    def sentences(self) -> list[str]:
        context = problem_context(self.played.rules, self.played.number, side_names(self.opened.game.table))
        return [sentence(problem, context) for problem in self.problems]

    @property
    def other_sides_out(self) -> list[str]:
        """The other sides that are marked as out."""
        out = next(
            (problem.sides for problem in self.problems if problem.code == ProblemCode.TWO_WENT_OUT), ()
        )
        return [side_name(self.opened.game.table, side) for side in out if side != self.side]

    @property
    def field_to_fix(self) -> str:
        """The name of the field most likely to be behind the first problem."""
        first, ways = self.problems[0], self.form.ways_used()
        way = ways["way"]
        facts = first.facts
        if facts.get("what") == "extra" and (name := extra_field(facts["label"])) in self.form:
            return name
        guesses = [
            *(book_line(kind) for kind in facts.get("missing", ()) if way != "melds"),
            "went_out"
            if first.code
            in (ProblemCode.TWO_WENT_OUT, ProblemCode.BOOKS_MISSING, ProblemCode.CARDS_LEFT_AFTER_OUT)
            else "",
            "red_threes" if facts.get("which") == "3R" else "",
            _FIRST_LEFT_FIELD[ways["way_left"]] if facts.get("line") == "left" else "",
            "perfect_deals" if facts.get("what") == "perfect_deals" else "",
            _FIRST_CARD_FIELD[way],
        ]
        return str(
            next(field.name for guess in guesses if guess for field in self.form.fields_with_prefix(guess))
        )

    @property
    def corrects_a_round_score(self) -> bool:
        """Whether the saved entry is one figure, which then comes first on the form."""
        saved = self.played.sides[self.side]
        return bool(saved and is_round_score(saved.lines))

    @property
    def own_lines(self) -> tuple[ScoreLine, ...]:
        return lines_of(self.form.entry(), self.played.rules)

    @property
    def rival_score(self) -> SideScore | None:
        played = self.rival.scores.round(self.played.number) if self.rival else None
        return played.sides[self.side] if played else None
