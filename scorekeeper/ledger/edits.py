"""The changes that people ask for.

Each function returns the change to append, or None where the game already stands as asked, which is
what makes a retry or a second tap harmless.
"""

from dataclasses import dataclass
from typing import Any

from scorekeeper.ledger.changes import ENDED, RULES, Change, ChangeKind, SavedEntry, Slot
from scorekeeper.ledger.game import Game
from scorekeeper.ledger.refusals import Conflict, EntryHasProblems, NotFound, WrongGameState
from scorekeeper.ledger.scores import Round, Scores, judge_entries, score_game
from scorekeeper.ledger.versions import same
from scorekeeper.parsing.phrases import Phrase
from scorekeeper.rules.scoring.entries import Entry
from scorekeeper.rules.settings.rule_sets import RuleSet


@dataclass(frozen=True)
class SaveRequest:
    """An entry that someone wants saved."""

    slot: Slot
    entry: Entry
    #: The revision that the sender saw in the slot; None if it was empty.
    replaces: int | None = None
    #: A note that keeps the entry in spite of its problems.
    override: str | None = None
    #: This is the side that went out, so any other that is marked as out was marked by mistake.
    only_one_out: bool = False
    token: str | None = None


def open_round(game: Game, scores: Scores, slot: Slot) -> Round:
    """The round of a slot that may be written now."""
    _require_slot(game, slot)
    found = scores.round(slot.round)
    if found and (slot in game.saved or found is scores.next):
        return found
    if scores.next is None:
        raise WrongGameState(Phrase("This game is over, so it has no round {round}.", round=slot.round))
    raise WrongGameState(Phrase("Round {round} has to be finished first.", round=scores.next.number))


def save(game: Game, scores: Scores, save_request: SaveRequest) -> Change | None:
    slot, entry = save_request.slot, save_request.entry
    if same(game.saved.get(slot), SavedEntry(entry)) or _is_duplicate_request(game, save_request):
        return None
    played = open_round(game, scores, slot)
    if save_request.replaces != game.revision(slot):
        raise Conflict(slot)
    others = {at: saved for at, saved in game.saved.items() if at.round == slot.round and at != slot}
    stood_down = {
        at: _without_going_out(saved)
        for at, saved in others.items()
        if save_request.only_one_out and entry.out and saved.entry.out
    }
    entries = {at.side: saved.entry for at, saved in (others | stood_down).items()} | {slot.side: entry}
    verdict = judge_entries(game, slot.round, played.minimums, entries)
    problems = tuple(problem for problem in verdict.problems if slot.side in problem.sides)
    if problems and not save_request.override:
        raise EntryHasProblems(problems)
    kind = ChangeKind.CORRECT if slot in game.saved else ChangeKind.SAVE
    return Change(
        kind,
        {slot: SavedEntry(entry, save_request.override if problems else None), **stood_down},
        token=save_request.token,
    )


def withdraw(game: Game, slot: Slot, replaces: int | None) -> Change | None:
    _require_slot(game, slot)
    if slot not in game.saved:
        return None
    if replaces != game.revision(slot):
        raise Conflict(slot)
    return Change(ChangeKind.WITHDRAW, {slot: None})


def swap(game: Game, seen: dict[Slot, int | None]) -> Change | None:
    """Exchange the entries of two slots in one round. `seen` has the revision last seen in each."""
    if len(seen) != 2 or len({slot.round for slot in seen}) != 1:
        raise WrongGameState(Phrase("Choose two different sides to swap."))
    for slot, revision in seen.items():
        _require_slot(game, slot)
        if revision != game.revision(slot):
            if (
                game.changes
                and (last := game.changes[-1]).kind == ChangeKind.SWAP
                and last.slots.keys() == seen.keys()
            ):
                return None
            raise Conflict(slot)
    one, other = seen
    if same(game.saved.get(one), game.saved.get(other)):
        return None
    return Change(ChangeKind.SWAP, {one: game.saved.get(other), other: game.saved.get(one)})


def change_rules(game: Game, rules: RuleSet) -> Change | None:
    return None if rules == game.rules else Change(ChangeKind.RULES, rules=rules)


def end_early(scores: Scores) -> Change | None:
    if scores.next is None:
        return None
    if not scores.rounds:
        raise WrongGameState(Phrase("No round has been played, so there is no result to keep."))
    if scores.next.number <= len(scores.rounds):
        raise WrongGameState(Phrase("Round {round} has to be finished first.", round=scores.next.number))
    return Change(ChangeKind.END, ended=True)


def undo(game: Game, number: int) -> Change | None:
    if not 1 <= number <= len(game.changes):
        raise NotFound(Phrase("This game has no such change."))
    change, before = game.changes[number - 1], game.before(number)
    old: dict[Any, Any] = {part: game.versions.previous(part, number) for part in change.writes}
    rules, ended = old.pop(RULES, None), old.pop(ENDED, None)
    reverse = Change(ChangeKind.UNDO, old, rules, undoes=number, ended=ended)
    if is_current(game, reverse):
        return None
    if not is_current(game, change):
        raise WrongGameState(Phrase("That has been changed again since. Undo the later change first."))
    # Rounds may have begun since the end was taken back, so ending again passes the same checks.
    if ended and game.saved.keys() != before.saved.keys() and end_early(score_game(game)) is None:
        raise WrongGameState(Phrase("This game is over already."))
    return reverse


def origin(game: Game, number: int) -> tuple[int, bool]:
    """The change at the start of a chain of undos, and whether this link of the chain leaves it undone."""
    undone = False
    while earlier := game.changes[number - 1].undoes:
        number, undone = earlier, not undone
    return number, undone


def latest_of_chain(game: Game, number: int) -> int:
    """The last change that undid or redid the same thing as this one, which may be itself."""
    chain = {origin(game, number)[0]}
    for later, change in enumerate(game.changes, 1):
        if change.undoes in chain:
            chain.add(later)
    return max(chain)


def is_current(game: Game, change: Change) -> bool:
    """Whether the game is still as this change left it, wherever the change touched it."""
    return all(same(game.versions.current_value(part), value) for part, value in change.writes.items())


def _require_slot(game: Game, slot: Slot) -> None:
    if slot.side not in game.table.sides:
        raise NotFound(Phrase("This game has no such side."))
    if slot.round < 1:
        raise NotFound(Phrase("Rounds count from 1."))


def _is_duplicate_request(game: Game, save_request: SaveRequest) -> bool:
    return bool(save_request.token) and any(
        change.token == save_request.token
        and same(change.slots.get(save_request.slot), SavedEntry(save_request.entry))
        for change in game.changes
    )


def _without_going_out(saved: SavedEntry) -> SavedEntry:
    fields = {
        name: value for name, value in saved.entry.document().items() if name not in ("went_out", "concealed")
    }
    return SavedEntry(Entry.read(fields), saved.kept)
