"""A saved entry as the values of the form that corrects it."""

from typing import Any

from scorekeeper.rules.cards import RED_THREE, write_cards
from scorekeeper.rules.counts import count_entry
from scorekeeper.rules.entries import Entry
from scorekeeper.rules.scoring import book_line
from scorekeeper.rules.settings import Settings

#: How the cards are given. A net count is totals with the subtraction already done.
WAYS = ("totals", "net", "tally", "melds")


def typed_values(entry: Entry, rules: Settings) -> dict[str, Any]:
    count, way = count_entry(entry, rules), _way_of(entry)
    values: dict[str, Any] = {book_line(kind): books for kind, books in count.books.items()}
    values |= {
        name: getattr(entry, name) for name in ("red_threes", "perfect_deals", "wrong_openings", "concealed")
    }
    values |= {"red_threes_held": count.red_threes_held, "went_out": entry.out}
    values |= {"adjustment": entry.adjustment, "note": entry.note}
    if way == "totals":
        values |= {"total_table": count.table.points, "total_left": count.left.points}
    elif way == "melds":
        values["melds"] = "\n".join(map(write_cards, entry.melds))
        values["cards_left"] = write_cards(count.left.named.elements())
    for heap, tally in (("table", entry.table), ("left", entry.left)):
        if way == "tally" and isinstance(tally, dict):
            values |= {f"{heap}_{key}": cards for key, cards in tally.items() if key != RED_THREE}
    shown = {name: value for name, value in values.items() if value}
    if not shown and entry.net is None:
        return {"way": "totals", "total_table": 0}
    return shown | {"way": way, "net": entry.net}


def _way_of(entry: Entry) -> str:
    """The API lets an entry mix ways and the form does not, so a mixed one is shown as totals."""
    if entry.net is not None:
        return "net"
    kinds = {type(heap) for heap in (entry.melds, entry.table, entry.left) if heap}
    if kinds == {tuple} and not any(entry.books.values()):
        return "melds"
    return "tally" if kinds == {dict} else "totals"
