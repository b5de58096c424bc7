"""A saved entry as the values of the form that corrects it."""

from typing import Any

from scorekeeper.rules.cards import BLACK_THREE, THREES, write_cards
from scorekeeper.rules.scoring.counts import count_entry
from scorekeeper.rules.scoring.entries import Entry
from scorekeeper.rules.scoring.lines import book_line
from scorekeeper.rules.settings.schema import Settings
from scorekeeper.web.games.entry.extra_fields import extra_field

#: The ways to give the table and the cards left, each with the start of its fields' names.
#: A net count stands for both.
WAYS = {
    "way": {"totals": "total_table", "tally": "table_", "melds": "melds", "net": "net"},
    "way_left": {"totals": "total_left", "tally": "left_", "cards": "cards_left"},
}


def typed_values(entry: Entry, rules: Settings) -> dict[str, Any]:
    count = count_entry(entry, rules)
    values: dict[str, Any] = {book_line(kind): books for kind, books in entry.books.items()}
    values |= {
        name: getattr(entry, name)
        for name in ("red_threes", "perfect_deals", "wrong_openings", "concealed", "adjustment", "note")
    }
    values |= {"red_threes_held": count.red_threes_held, "went_out": entry.out}
    values |= {extra_field(label): times for label, times in entry.counted_extras(rules).items()}
    values["final_score"] = entry.final_score
    values["melds"] = "\n".join(map(write_cards, entry.melds))
    if isinstance(entry.left, tuple):
        values["cards_left"] = write_cards(count.left.named.elements())
    else:
        values["black_threes_held"] = count.left.named[BLACK_THREE]
    for area, given in (("table", entry.table), ("left", entry.left)):
        if isinstance(given, dict):
            values |= {f"{area}_{key}": cards for key, cards in given.items() if key not in THREES}
        elif isinstance(given, int):
            values[f"total_{area}"] = abs(given) if area == "left" else given
    shown = {name: value for name, value in values.items() if value}
    if not shown and entry.net is None:
        shown["total_table"] = 0
    return shown | {"net": entry.net, "way": "totals", "way_left": "totals"}
