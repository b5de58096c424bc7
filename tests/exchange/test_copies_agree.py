"""However edits are split between copies and exchanged, none is lost, and the copies come to agree."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import count, permutations
from random import Random

import pytest

from scorekeeper.exchange.game_record import GameRecord
from scorekeeper.exchange.json.reader import read_export
from scorekeeper.exchange.json.writer import write_json
from scorekeeper.ledger import edits
from scorekeeper.ledger.changes import SavedEntry, Slot
from scorekeeper.ledger.merging.clashes import Clash, ClashAnswer, clashes, settle, settle_detail
from scorekeeper.ledger.merging.merge import merge
from scorekeeper.ledger.refusals import Refusal
from scorekeeper.ledger.table import Seat
from scorekeeper.ledger.versions import same
from scorekeeper.rules.scoring.entries import Entry
from scorekeeper.rules.settings.rule_sets import built_in
from scorekeeper.wording.games.clashes import clash_question
from scorekeeper.wording.games.history import history
from tests.ledger.playing import new_game

RUNS = 30
MOVES = ["save"] * 5 + ["correct"] * 2 + ["withdraw", "swap", "swap", "rules", "end", "undo", "undo"]
DETAILS = ["date", "note", "name", "team", "join", "leave", "dealer"]
_numbers = count()


def new_id():
    return f"id{next(_numbers)}"


def after(copy, change):
    stamped = change and replace(change, id=new_id(), at="2026-03-14T20:00:00+00:00")
    return replace(copy, game=copy.game.after(stamped)) if change else copy


def played(copy, dice):
    game, upcoming = copy.game, copy.scores.next
    old = dice.choice(sorted(game.saved) or [Slot(1, 0)])
    match dice.choice(MOVES):
        case "save" | "correct" as move:
            at = (
                Slot(upcoming.number, dice.choice(upcoming.missing_sides))
                if upcoming and move == "save"
                else old
            )
            entry = Entry(adjustment=dice.choice([100, 200, 300]))
            return edits.save(game, copy.scores, edits.SaveRequest(at, entry, game.revision(at)))
        case "withdraw":
            return edits.withdraw(game, old, game.revision(old))
        case "swap":
            beside = Slot(old.round, (old.side + 1) % len(game.table.sides))
            return edits.swap(game, {at: game.revision(at) for at in (old, beside)})
        case "rules":
            return edits.change_rules(game, built_in(dice.choice(["family", "classic", "arena"])))
        case "end":
            return edits.end_early(copy.scores)
    return edits.undo(game, len(game.changes) - dice.choice([0, 0, 1, 2]))


def described(copy, dice):
    table, word, changed = copy.game.table, dice.choice(["", "Ed", "Flo", "Gus"]), {}
    seat = dice.randrange(len(table.seats))
    match dice.choice(DETAILS):
        case "date":
            changed = {"played_on": date(2026, 3, dice.randint(13, 15))}
        case "note":
            changed = {"note": word}
        case "name":
            seats = [replace(one, name=word) if n == seat else one for n, one in enumerate(table.seats)]
            table = replace(table, seats=tuple(seats))
        case "team":
            table = replace(table, side_names=(*table.side_names[:-1], word))
        case "join" if len(table.seats) < 6:
            table = table.joined(Seat(dice.randint(0, len(table.sides)), word), seat)
        case "leave" if copy.game.may_leave():
            table = table.without(dice.choice(copy.game.may_leave()))
        case "dealer":
            table = replace(table, first_dealer=seat)
    return copy.with_details(copy.details.edited(replace(copy.details, table=table, **changed), new_id))


def answered(copy, dice):
    clash = dice.choice(clashes(copy))
    question = clash_question(copy.game, clash)
    answer = ClashAnswer(question.about, tuple(question.options), dice.choice(list(question.options)))
    if isinstance(clash, Clash):
        return after(copy, settle(copy.game, answer))
    return settle_detail(copy, answer, new_id())


def through_a_file(copy):
    file = write_json([copy]).decode()
    ((read, _),) = read_export(file).games
    assert read == copy
    # A program written for the first exports knows no ids, and takes the last change of an entry to stand.
    changes = json.loads(file)["games"][0]["changes"]
    last = {
        Slot(s["round"], s["side"]): s.get("entry") for change in changes for s in change.get("slots", ())
    }
    assert {slot: SavedEntry(Entry.read(entry)) for slot, entry in last.items() if entry} == copy.game.saved
    return read


def carried(here, there):
    merged = merge(here, there)
    assert merge(merged, there) is merged
    assert merged.game.changes[: len(here.game.changes)] == here.game.changes
    theirs = {change.id: change for change in there.game.changes}
    assert theirs.keys() <= {change.id for change in merged.game.changes}
    assert set(there.details.current) <= set(merged.details.current)
    assert merged.game.sides_entered <= len(merged.game.table.sides)
    for copy in (here, there):
        for part, (standing, *_) in copy.game.versions.current.items():
            assert not standing or is_accounted_for(merged.game, part, copy.game.changes[standing - 1])
    return merged


def is_accounted_for(game, part, change):
    """What stood in a copy stands here, or is asked about, or was replaced by someone who saw it."""
    number = [known.id for known in game.changes].index(change.id) + 1
    versions = game.versions
    offered = any(same(change.writes[part], versions.value(part, n)) for n in versions.current[part])
    return offered or any(number in replaced.get(part, ()) for replaced in versions.replaced.values())


def standing(copy):
    return copy.details, copy.game.rules, copy.game.saved, copy.game.ended_after, copy.scores


@pytest.mark.slow
@pytest.mark.slow
def test_none_is_lost_and_once_clashes_are_answered_all_copies_agree():
    asked = Counter()
    for seed in range(RUNS):
        dice = Random(seed)
        copies = [GameRecord("game", date(2026, 3, 14), "", new_game())] * dice.choice([2, 3])
        files = []
        for _ in range(45):
            at, luck = dice.randrange(len(copies)), dice.random()
            if luck < 0.2:
                files.append(through_a_file(dice.choice(copies)))
                copies[at] = carried(copies[at], dice.choice(files[-2:]))
            elif luck < 0.35 and clashes(copies[at]):
                copies[at] = answered(copies[at], dice)
            elif luck > 0.8:
                copies[at] = described(copies[at], dice)
            else:
                with suppress(Refusal):
                    copies[at] = after(copies[at], played(copies[at], dice))
        for _ in range(2 * len(copies)):
            for to, source in permutations(range(len(copies)), 2):
                copies[to] = carried(copies[to], copies[source])
            if not (unsure := [at for at, copy in enumerate(copies) if clashes(copy)]):
                break
            while clashes(copies[unsure[0]]):
                asked[type(clashes(copies[unsure[0]])[0])] += 1
                copies[unsure[0]] = answered(copies[unsure[0]], dice)
        assert not any(map(clashes, copies)), seed
        for copy in copies:
            assert standing(through_a_file(copy)) == standing(copies[0]), seed
            assert all(merge(copy, older) is copy for older in files), seed
            assert len(history(copy.game, 999)) == len(copy.game.changes)
    assert len(asked) == 2
    assert min(asked.values()) > RUNS / 3
